import { type CancellationToken, CancellationTokenSource, type Event, ProgressLocation, window } from 'vscode';
import type { ReadProgress } from '../../server/src/protocol/editor';

const PATIENCE_MS = 700;

/** Runs work that is mostly quick. If it is not, a notification says so and offers to cancel. */
export async function withNoticeIfSlow<T>(title: string, work: (token: CancellationToken) => Promise<T>): Promise<T> {
  const source = new CancellationTokenSource();
  const result = work(source.token);
  const notice = setTimeout(() => {
    void window.withProgress({ title, location: ProgressLocation.Notification, cancellable: true }, (_, token) => {
      token.onCancellationRequested(() => source.cancel());
      return Promise.allSettled([result]);
    });
  }, PATIENCE_MS);
  try {
    return await result;
  } finally {
    clearTimeout(notice);
    source.dispose();
  }
}

/** Runs a reading in a notification that counts its bytes and offers to cancel. */
export function withReadProgress<T>(
  title: string,
  onProgress: Event<Omit<ReadProgress, 'uri'>>,
  read: (token: CancellationToken) => Promise<T>,
): Thenable<T> {
  return window.withProgress(
    { title, location: ProgressLocation.Notification, cancellable: true },
    (progress, token) => {
      let percent = 0;
      const listener = onProgress(({ bytesRead, bytesInAll }) => {
        const before = percent;
        percent = bytesInAll ? (100 * bytesRead) / bytesInAll : 0;
        progress.report({ increment: percent - before || undefined, message: `${Math.round(bytesRead / 2 ** 20)} MB` });
      });
      return read(token).finally(() => listener.dispose());
    },
  );
}

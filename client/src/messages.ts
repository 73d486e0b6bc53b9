// Notifications, progress and icons.
import { posix } from 'node:path';
import {
  CancellationError,
  type CancellationToken,
  CancellationTokenSource,
  commands,
  type Disposable,
  ProgressLocation,
  ThemeColor,
  ThemeIcon,
  type Uri,
  window,
} from 'vscode';
import type { Badge, Verdict } from '../../server/src/protocol/editor';
import { plainText } from '../../server/src/protocol/plain-text';

export const OPEN_A_LOG = 'Open a log first. If this is one, change its language mode to Log.';
const FLASH_MS = 5000;

/** A file's base name, safe to put in a notification. */
export function nameOf(uri: Uri): string {
  return plainText(posix.basename(uri.path));
}

export function tell(text: string): void {
  void window.showInformationMessage(plainText(text));
}

/** A passing word in the status bar, for what needs no notification. */
export function flash(text: string): void {
  window.setStatusBarMessage(plainText(text), FLASH_MS);
}

/** For work that no command waits for. A cancellation is the user's own doing. */
export function reportError(error: unknown): void {
  if (error instanceof Error && !(error instanceof CancellationError)) void window.showErrorMessage(error.message);
}

/** For every command. One that was run from the palette and then cancelled would otherwise end in a modal error. */
export function registerCommand(id: string, run: Parameters<typeof commands.registerCommand>[1]): Disposable {
  return commands.registerCommand(id, async (...args) => {
    try {
      return await run(...args);
    } catch (error) {
      if (!(error instanceof CancellationError)) throw error;
    }
  });
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** `2 errors, 1 warning` */
export function problemCounts({ problems: { error, warning } }: Verdict): string {
  const counts = [error > 0 && plural(error, 'error'), warning > 0 && plural(warning, 'warning')];
  return counts.filter(Boolean).join(', ') || 'no errors';
}

export const CANCELLABLE = { location: ProgressLocation.Notification, cancellable: true };
const PATIENCE_MS = 700;

/** Runs work that is mostly quick. If it is not, a notification says so and offers to cancel. */
export async function withNoticeIfSlow<T>(title: string, work: (token: CancellationToken) => Promise<T>): Promise<T> {
  const source = new CancellationTokenSource();
  const result = work(source.token);
  const notice = setTimeout(() => {
    void window.withProgress({ title, ...CANCELLABLE }, (_, token) => {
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

/** Each has a shape of its own, so that none depends on colour alone. */
const ICONS: Readonly<Record<Badge, readonly [codicon: string, colour: string]>> = {
  error: ['error', 'problemsErrorIcon.foreground'],
  warning: ['warning', 'problemsWarningIcon.foreground'],
  info: ['info', 'problemsInfoIcon.foreground'],
  succeeded: ['check', 'testing.iconPassed'],
  changed: ['diff-modified', 'testing.iconPassed'],
  recovered: ['pass', 'testing.iconPassed'],
  blocked: ['circle-slash', 'problemsWarningIcon.foreground'],
  unfinished: ['circle-large-outline', 'descriptionForeground'],
  neutral: ['circle-small-filled', 'descriptionForeground'],
};

export function iconOf(badge: Badge): ThemeIcon {
  const [codicon, colour] = ICONS[badge];
  return new ThemeIcon(codicon, new ThemeColor(colour));
}

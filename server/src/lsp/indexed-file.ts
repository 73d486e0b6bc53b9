import { open } from 'node:fs/promises';
import type { Analysis } from '../analysis/analysis';
import { findJids } from '../domains/salt/jid';
import { looksLikeLog } from '../domains/sniff';
import { LogFile } from '../host/log-file';

const HEAD_BYTES = 256 * 1024;
/** A larger log keeps its pass, so that its growth costs only what was appended. */
const LEAST_BYTES_TO_RESUME = 16 * 1024 * 1024;

// minion  minion.1  master.log  master.log.2  master.log-20260105  deploy.txt
const LOG_NAME = /(?:^|[/\\])[^./\\]+(?:\.\d+)?$|\.(?:log|txt|out|ndjson|jsonl)(?:[.-][\d-]+)?$/i;

export function mayBeLog(path: string): boolean {
  return LOG_NAME.test(path);
}

/** A file of the workspace, of which only the jobs are kept. */
export class IndexedFile {
  private resumable: LogFile | undefined;
  stamp: string | undefined;
  /** Absent unless it is a log of Salt. */
  found: Pick<Analysis, 'jobs' | 'jidMentions'> | undefined;

  constructor(private readonly path: string) {}

  async isFromSalt(): Promise<boolean> {
    const file = await open(this.path);
    try {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(HEAD_BYTES), 0, HEAD_BYTES, 0);
      // Without its NULs, UTF-16 reads as ASCII. Nothing but NULs is what copytruncate leaves before a log.
      const head = buffer.toString('utf8', 0, bytesRead).replaceAll('\0', '');
      if (head === '') return bytesRead > 0;
      return (/salt/i.test(head) || findJids(head).length > 0) && looksLikeLog(head);
    } finally {
      await file.close();
    }
  }

  async read(size: number, signal: AbortSignal): Promise<void> {
    this.resumable ??= new LogFile(this.path, { keep: 'lists' });
    try {
      const { jobs, jidMentions } = (await this.resumable.update({ signal })).analysis;
      this.found = { jobs, jidMentions };
    } finally {
      if (size < LEAST_BYTES_TO_RESUME || signal.aborted) this.close();
    }
  }

  close(): void {
    this.resumable?.close();
    this.resumable = undefined;
  }
}

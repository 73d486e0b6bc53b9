import { stat } from 'node:fs/promises';
import { type CancellationToken, ResponseError } from 'vscode-languageserver';
import type { Log } from '../analysis/log';
import { LogFile } from '../host/log-file';
import { nativePath } from '../host/stored';
import type { Settings } from '../problems/settings';
import { cancelled, failed, unlessCancelled } from './handlers';
import type { Notifier } from './notifier';
import { pathOf } from './uris';

interface DiskListener {
  analysed(log: Log): void;
  progressed(bytesRead: number, bytesInAll: number | null): void;
}

/** Changes whenever a file is written or replaced. Null where there is no file. */
export async function stampOf(path: string): Promise<{ size: number; id: string } | null> {
  const stats = await stat(nativePath(path)).catch(() => null);
  return stats && { size: stats.size, id: `${stats.ino} ${stats.size} ${stats.mtimeMs}` };
}

/** A file that the editor does not have as a document, read again as far as it has changed whenever it is asked for. */
class DiskLog {
  private file: LogFile;
  private readonly closing = new AbortController();
  private reading: Promise<Log> | undefined;
  private stamp: string | undefined;
  private isStale = false;
  latest: Log | undefined;

  constructor(
    private readonly path: string,
    private settings: Settings,
    private readonly listener: DiskListener,
  ) {
    this.file = new LogFile(path, { settings, profiles: true });
  }

  current(): Promise<Log> {
    this.reading ??= this.read().finally(() => {
      this.reading = undefined;
    });
    return this.reading;
  }

  /** Takes effect at the next read. */
  configure(settings: Settings): void {
    this.settings = settings;
    this.isStale = true;
  }

  close(): void {
    this.closing.abort();
    const release = (): void => this.file.close();
    if (this.reading) this.reading.then(release, release);
    else release();
  }

  private async read(): Promise<Log> {
    const stamp = await stampOf(this.path);
    this.closing.signal.throwIfAborted();
    // Between a rotation's rename and the new file there is none, and the old analysis stands.
    if (this.latest && !this.isStale && (stamp === null || stamp.id === this.stamp)) return this.latest;
    if (this.isStale) {
      this.isStale = false;
      this.latest = undefined;
      this.file.close();
      this.file = new LogFile(this.path, { settings: this.settings, profiles: true });
    }
    const log = await this.file.update({ signal: this.closing.signal, onProgress: this.listener.progressed });
    this.closing.signal.throwIfAborted();
    this.latest = log;
    this.stamp = stamp?.id;
    this.listener.analysed(log);
    return log;
  }
}

/** Polling works where watching does not: on network drives, and across a rotation. */
const POLL_MS = 500;
/** How long a file that was read for a single request is kept for the next. */
const IDLE_MS = 60_000;

interface Entry {
  readonly log: DiskLog;
  /** Set while the file is shown to the user: its diagnostics are published and kept up to date. */
  poll?: NodeJS.Timeout;
  expiry?: NodeJS.Timeout;
  waiting: number;
}

/** The logs that are read from disk: those past 50 MB, those analysed unopened, and those that a request names. */
export class DiskLogs {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private settings: Settings,
    private readonly notifier: Notifier,
  ) {}

  async get(uri: string, token?: CancellationToken): Promise<Log | undefined> {
    const entry = this.entryOf(uri);
    if (!entry) return undefined;
    clearTimeout(entry.expiry);
    entry.waiting++;
    try {
      return await unlessCancelled(entry.log.current(), token);
    } catch (error) {
      if (error instanceof ResponseError || this.entries.get(uri) !== entry) throw cancelled();
      throw failed(error instanceof Error ? error.message : String(error));
    } finally {
      entry.waiting--;
      this.retire(uri, entry);
    }
  }

  /** Until it is closed. A first read that fails or is cancelled closes it. */
  async show(uri: string, token?: CancellationToken): Promise<Log | undefined> {
    const entry = this.entryOf(uri);
    if (!entry) return undefined;
    entry.poll ??= setInterval(() => entry.log.current().catch(() => undefined), POLL_MS).unref();
    if (entry.log.latest) this.notifier.analysed(uri, entry.log.latest);
    try {
      return await this.get(uri, token);
    } catch (error) {
      if (this.entries.get(uri) === entry) this.close(uri);
      throw error;
    }
  }

  /** No longer shown, but kept for a while: a change of language closes a document and opens it again at once. */
  release(uri: string): void {
    const entry = this.entries.get(uri);
    if (!entry?.poll) return;
    clearInterval(entry.poll);
    entry.poll = undefined;
    this.notifier.closed(uri);
    this.retire(uri, entry);
  }

  close(uri: string): void {
    const entry = this.entries.get(uri);
    if (!entry) return;
    this.entries.delete(uri);
    clearInterval(entry.poll);
    clearTimeout(entry.expiry);
    entry.log.close();
    if (entry.poll) this.notifier.closed(uri);
  }

  closeAll(): void {
    for (const uri of this.entries.keys()) this.close(uri);
  }

  configure(settings: Settings): void {
    this.settings = settings;
    for (const { log } of this.entries.values()) log.configure(settings);
  }

  *shown(): Generator<[uri: string, latest: Log | undefined]> {
    for (const [uri, { log, poll }] of this.entries) if (poll) yield [uri, log.latest];
  }

  private entryOf(uri: string): Entry | undefined {
    const path = pathOf(uri);
    if (path === undefined || this.entries.has(uri)) return this.entries.get(uri);
    const entry: Entry = {
      waiting: 0,
      log: new DiskLog(path, this.settings, {
        analysed: (log) => entry.poll && this.notifier.analysed(uri, log),
        progressed: (bytesRead, bytesInAll) => entry.poll && this.notifier.progressed({ uri, bytesRead, bytesInAll }),
      }),
    };
    this.entries.set(uri, entry);
    return entry;
  }

  /** A read that nobody waits for any more stops at once. */
  private retire(uri: string, entry: Entry): void {
    if (entry.poll || entry.waiting > 0 || this.entries.get(uri) !== entry) return;
    if (entry.log.latest) entry.expiry = setTimeout(() => this.close(uri), IDLE_MS).unref();
    else this.close(uri);
  }
}

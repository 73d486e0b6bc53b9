import { open } from 'node:fs/promises';
import type { WorkDoneProgressReporter } from 'vscode-languageserver';
import type { Analysis } from '../analysis/analysis';
import { plural } from '../core/text/phrases';
import { findJids } from '../domains/salt/jid';
import { looksLikeLog } from '../domains/sniff';
import type { LogJobs } from '../features/jobs/salt-logs';
import { StateTree } from '../features/jobs/state-links';
import { walk } from '../host/list-paths';
import { LogFile } from '../host/log-file';
import { stampOf } from './disk-logs';
import { nameOf, uriOf } from './uris';

const HEAD_BYTES = 256 * 1024;
/** A larger log keeps its pass, so that its growth costs only what was appended. */
const LEAST_BYTES_TO_RESUME = 16 * 1024 * 1024;

// minion  minion.1  master.log  master.log.2  master.log-20260105  deploy.txt
const LOG_NAME = /(?:^|[/\\])[^./\\]+(?:\.\d+)?$|\.(?:log|txt|out|ndjson|jsonl)(?:[.-][\d-]+)?$/i;

/** A file of the workspace, of which only the jobs are kept. */
class IndexedFile {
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

interface IndexBounds {
  readonly files: number;
  readonly logs: number;
  readonly bytes: number;
}

const BOUNDS: IndexBounds = { files: 50_000, logs: 2000, bytes: 2 ** 30 };
/** How old the index may be for a feature that asks all the time, such as hover. */
const FRESH_MS = 30_000;

interface IndexHost {
  /** An open log has an analysis already, and is not read until it is closed. */
  isOpen(path: string): boolean;
  progress(): Promise<WorkDoneProgressReporter>;
  /** A bound was hit. */
  limited(note: string): void;
  failed(error: unknown): void;
}

interface Candidate {
  readonly path: string;
  readonly file: IndexedFile;
  readonly stamp: { readonly id: string; readonly size: number };
}

/** The Salt logs and the state tree of the workspace. It is built when a Salt log first needs it, in the background. */
export class WorkspaceIndex {
  private files = new Map<string, IndexedFile>();
  private readonly closing = new AbortController();
  private listing: Promise<unknown> = Promise.resolve();
  private running: Promise<void> | undefined;
  private refreshedAt = Number.NEGATIVE_INFINITY;
  /** Logs that have been found and are still to be read. */
  unread = 0;
  private tree = new StateTree([]);

  constructor(
    public folders: readonly string[],
    private readonly host: IndexHost,
    private readonly bounds: IndexBounds = BOUNDS,
  ) {}

  /** As far as it has got. */
  logs(): LogJobs[] {
    return [...this.files].flatMap(([path, { found }]) => {
      const uri = uriOf(path);
      return found ? [{ ...found, uri, name: nameOf(uri, this.folders) }] : [];
    });
  }

  /** Waits for the names of the files, but not for any to be read. */
  async stateTree(): Promise<StateTree> {
    void this.freshen();
    await this.listing;
    return this.tree;
  }

  /** Refreshes, unless that was done lately. */
  async freshen(): Promise<void> {
    await (performance.now() - this.refreshedAt > FRESH_MS ? this.refresh() : this.running);
  }

  expire(): void {
    this.refreshedAt = Number.NEGATIVE_INFINITY;
  }

  /** Reads what is new or changed. Never rejects. */
  refresh(): Promise<void> {
    this.running ??= this.run()
      .catch(this.host.failed)
      .finally(() => {
        this.running = undefined;
        this.refreshedAt = performance.now();
      });
    return this.running;
  }

  dispose(): void {
    this.closing.abort();
    for (const file of this.files.values()) file.close();
  }

  private async run(): Promise<void> {
    const listing = this.list();
    this.listing = listing.catch(() => undefined);
    const changed = await this.choose((await listing).filter((path) => LOG_NAME.test(path)));
    if (changed.length === 0) return;

    const progress = await this.host.progress();
    progress.begin('Indexing Salt logs', 0);
    for (const [done, { file, stamp }] of changed.entries()) {
      if (this.closing.signal.aborted) break;
      this.unread = changed.length - done;
      progress.report(Math.round((100 * done) / changed.length), `${done + 1} of ${changed.length}`);
      // A file that cannot be read holds no jobs, and opening it will say why.
      await file.read(stamp.size, this.closing.signal).catch(() => undefined);
      file.stamp = stamp.id;
    }
    this.unread = 0;
    progress.done();
  }

  private async list(): Promise<string[]> {
    const paths: string[] = [];
    for (const folder of this.folders) {
      for await (const path of walk(folder)) {
        if (paths.length === this.bounds.files) {
          this.host.limited(`Only the first ${plural(paths.length, 'file')} of the workspace are searched for jids.`);
          break;
        }
        paths.push(path);
      }
    }
    this.tree = new StateTree(paths.map(uriOf));
    return paths;
  }

  /** Settles which files the index holds, and returns those that have to be read. */
  private async choose(paths: readonly string[]): Promise<Candidate[]> {
    const kept = new Map<string, IndexedFile>();
    const logs: Candidate[] = [];
    for (const path of paths) {
      const file = this.files.get(path) ?? new IndexedFile(path);
      const stamp = await stampOf(path);
      if (!stamp || this.closing.signal.aborted) continue;
      kept.set(path, file);
      const isLog = file.found || (file.stamp !== stamp.id && (await file.isFromSalt().catch(() => false)));
      if (isLog) logs.push({ path, file, stamp });
      else file.stamp = stamp.id;
    }

    const fitting = this.withinBounds(logs);
    for (const { path } of logs.slice(fitting)) kept.delete(path);
    for (const [path, file] of this.files) if (!kept.has(path)) file.close();
    this.files = kept;
    return logs.slice(0, fitting).filter(({ path, file, stamp }) => file.stamp !== stamp.id && !this.host.isOpen(path));
  }

  /** Puts the smallest first, so that one huge log cannot crowd out a fleet's, and says how many fit. */
  private withinBounds(logs: Candidate[]): number {
    logs.sort((a, b) => a.stamp.size - b.stamp.size);
    let bytes = 0;
    const fitting = logs.findIndex(({ stamp }, count) => {
      bytes += stamp.size;
      return count === this.bounds.logs || bytes > this.bounds.bytes;
    });
    if (fitting < 0) return logs.length;
    const left = plural(logs.length - fitting, 'Salt log');
    this.host.limited(
      `The index of jids is full, and leaves out the workspace's largest: ${left}. Open one to include it.`,
    );
    return fitting;
  }
}

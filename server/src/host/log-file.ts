import { fstatSync, statSync } from 'node:fs';
import type { Log } from '../analysis/log';
import { Pass, type PassOptions } from '../analysis/pass';
import type { ByteSource } from '../core/text/byte-source';
import { DOMAINS } from '../domains/registry';
import { ChangedLog } from '../features/redaction/redact';
import { packingOf } from './archives/packing';
import { unpack } from './archives/unpack';
import { type Chunks, HEAD_BYTES } from './chunks';
import { type FileBytes, Spool } from './file-bytes';
import { nativePath, openStored, type Place, placeOf, storedChunks, watchTruncation } from './stored';
import { explained, NotOneFile, UnreadableFile } from './unreadable-file';

export interface ReadOptions {
  readonly signal?: AbortSignal | undefined;
  /** In bytes as stored, so compressed for what is packed. The whole is unknown for a pipe. */
  onProgress?(bytesRead: number, bytesInAll: number | null): void;
}

/** For a caller that needs a log's records, requests and jobs, and none of its problems. */
export const WITHOUT_RULES: PassOptions = {
  needs: 'records',
  domains: DOMAINS.map((domain) => ({ ...domain, rules: [], messages: [], changes: undefined })),
};

/** The bytes just before the end of what was read. If they change, the file was truncated and has grown again. */
const TAIL_BYTES = 256;

/** A file from when it is opened until it is truncated or rotated. */
interface OpenFile {
  readonly pass: Pass;
  readonly place: Place;
  readonly file: FileBytes | undefined;
  /** The text of a pipe or of what is packed, if it is wanted again. */
  readonly spool: Spool | undefined;
  /** Only a plain, regular file can be read on from where it ended. */
  readonly resumable: boolean;
  wasTruncated(): boolean;
  tail: Uint8Array;
  log: Log | undefined;
}

/**
 * A log on disk, compressed or not, in an archive (`ARCHIVE/MEMBER`), or on standard input (`-`). Its text can be read
 * back only if the pass keeps `lines`.
 */
export class LogFile {
  private current: OpenFile | undefined;
  private updates: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    readonly path: string,
    private readonly options: PassOptions = {},
  ) {}

  /** The text that was analysed. */
  get bytes(): ByteSource & { readonly length: number } {
    return this.current?.spool ?? this.current?.file ?? { length: 0, read: () => new Uint8Array() };
  }

  /** Reads what is new, or all of it again after truncation or rotation. Rejects with `UnreadableFile`, or on abort. */
  update(watch: ReadOptions = {}): Promise<Log> {
    const update = this.updates.then(async () => {
      const current = await this.read(watch);
      current.log ??= current.pass.log(this.bytes);
      return current.log;
    });
    this.updates = update.catch(() => {});
    return update;
  }

  /** For a caller that will not update. Rejects as `update` does, and the log throws rather than read back other text. */
  async readOnce(watch: ReadOptions = {}): Promise<Log> {
    const { pass, wasTruncated, spool } = await this.read(watch);
    const check = (): void => {
      if (wasTruncated()) throw new UnreadableFile(this.path, 'it was truncated while it was being read');
    };
    check();
    const read = (start: number, end: number): Uint8Array => {
      const bytes = this.bytes.read(start, end);
      check();
      return bytes;
    };
    return pass.log(spool ?? { read });
  }

  close(): void {
    this.closed = true;
    this.discard();
  }

  private async read(watch: ReadOptions): Promise<OpenFile> {
    try {
      this.checkWanted(watch);
      if (this.current && !this.goesOn(this.current)) this.discard();
      this.current ??= this.open();
      const current = this.current;
      if (current.resumable || !current.log) await this.feed(current, watch);
      return current;
    } catch (error) {
      if (!this.current?.resumable) this.discard();
      throw explained(this.path, error);
    }
  }

  private open(): OpenFile {
    const place = placeOf(this.path);
    const file = openStored(place.file);
    const stats = file && fstatSync(file.descriptor);
    if (stats?.isDirectory()) {
      file?.close();
      throw new NotOneFile(this.path, 'a folder');
    }
    const resumable =
      stats?.isFile() === true && file !== undefined && !place.member && !packingOf(file.read(0, HEAD_BYTES));
    const spool = resumable || (this.options.keep ?? 'lines') !== 'lines' ? undefined : new Spool();
    const pass = new Pass({ needs: 'records', ...this.options });
    return {
      pass,
      place,
      file,
      spool,
      resumable,
      wasTruncated: watchTruncation(file),
      tail: new Uint8Array(),
      log: undefined,
    };
  }

  private goesOn({ place, file, resumable, tail }: OpenFile): boolean {
    const opened = file && fstatSync(file.descriptor);
    if (!file || !opened?.isFile()) return true;
    // Between a rotation's two steps there is no file of that name.
    const named = statSync(nativePath(place.file), { throwIfNoEntry: false }) ?? opened;
    if (named.ino !== opened.ino) return false;
    return resumable
      ? Buffer.from(tail).equals(file.read(file.length - tail.length, file.length))
      : opened.size === file.length;
  }

  private async feed(current: OpenFile, watch: ReadOptions): Promise<void> {
    const { pass, file, spool, resumable } = current;
    const stored = storedChunks(file, () => this.checkWanted(watch), watch.onProgress);
    for await (const chunk of resumable ? stored : this.unpacked(stored, current, watch)) {
      pass.push(chunk);
      current.log = undefined;
      if (resumable) current.tail = Buffer.from(chunk.subarray(-TAIL_BYTES));
      if (!spool) continue;
      this.checkWanted(watch);
      spool.append(chunk);
    }
  }

  /** The text of the log, out of whatever it is packed in. */
  private async *unpacked(stored: Chunks, { pass, place }: OpenFile, { signal }: ReadOptions): Chunks {
    const wanted = place.member ?? place.file;
    const onDamage = (path: string, sentence: string): void =>
      pass.noteDamage(path === wanted ? sentence : `${path}: ${sentence}`);
    for await (const { path, chunks } of unpack(place.file, stored, { only: place.member, signal, onDamage })) {
      if (path !== wanted)
        throw new NotOneFile(this.path, place.member ? 'a folder or an archive' : 'an archive', path);
      yield* chunks;
      return;
    }
    throw new UnreadableFile(this.path, 'it is an archive, and holds no file');
  }

  private checkWanted({ signal }: ReadOptions): void {
    signal?.throwIfAborted();
    if (this.closed) throw new UnreadableFile(this.path, 'it was closed');
  }

  private discard(): void {
    this.current?.file?.close();
    this.current?.spool?.close();
    this.current = undefined;
  }
}

/** Reads a log once, without the rules, and keeps its text at hand while `use` runs. Of a damaged log, `use` gets what could be read. */
export async function withLog<T>(
  path: string,
  watch: ReadOptions,
  use: (log: Log, bytes: LogFile['bytes']) => Promise<T>,
): Promise<T> {
  const file = new LogFile(path, WITHOUT_RULES);
  try {
    return await use(await file.readOnce(watch), file.bytes);
  } catch (error) {
    throw error instanceof ChangedLog ? new UnreadableFile(path, error.message) : error;
  } finally {
    file.close();
  }
}

import { fstatSync } from 'node:fs';
import type { ArchiveLimits } from './archives/allowance';
import { isBinary, isLoneFile } from './archives/packing';
import { type Unpacked, unpack } from './archives/unpack';
import { HEAD_BYTES } from './chunks';
import { FileBytes } from './file-bytes';
import { byPath } from './folders';
import { openStored, type Place, storedChunks } from './stored';
import type { Pool } from './threads/pool';
import { analyseText, type Outcome, type TaskOptions } from './threads/task';
import { refusalOrThrow } from './unreadable-file';
import { isSkipped } from './walk';

/** A larger member waits for its thread in a temporary file. */
const MEMBER_BYTES_IN_MEMORY = 8e6;

export interface FileOutcome extends Outcome {
  readonly path: string;
  /** It is an archive, which has an outcome of its own only to tell of damage or of a refusal. */
  readonly isArchive?: boolean;
}

export interface FileReaderOptions extends TaskOptions {
  readonly limits?: ArchiveLimits | undefined;
  readonly signal: AbortSignal;
  /** Of bytes as they are stored. */
  onRead(bytes: number): void;
}

/** Work that the threads have been given. In an object, so that to await its start is not to await its end. */
export interface Started {
  readonly outcomes: Promise<FileOutcome[]>;
}

/** A rejection is heard when its turn comes, and must not count as unhandled until then. */
function inTurn<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** Turns a file on disk, or a pipe, into tasks for the threads: itself, or each member that it holds. */
export class FileReader {
  constructor(
    private readonly pool: Pool,
    private readonly options: FileReaderOptions,
  ) {}

  async start(place: Place, isNamed: boolean): Promise<Started> {
    const path = place.member ?? place.file;
    const outcomes: (FileOutcome | Promise<FileOutcome>)[] = [];
    let file: FileBytes | undefined;
    await this.pool.room();
    try {
      file = openStored(place.file);
      const stats = file && fstatSync(file.descriptor);
      if (file && stats?.isFile() && !place.member && isLoneFile(file.read(0, HEAD_BYTES))) {
        const outcome = this.pool.run({ path, text: undefined, bytes: stats.size, isNamed }, this.options.onRead);
        outcomes.push(outcome.then((own) => ({ path, ...own })));
      } else await this.unpack(place, file, isNamed, outcomes);
    } catch (error) {
      outcomes.push({ path, refusal: refusalOrThrow(error) });
    } finally {
      file?.close();
    }
    return { outcomes: inTurn(Promise.all(outcomes).then((all) => all.sort(byPath))) };
  }

  private async unpack(
    place: Place,
    file: FileBytes | undefined,
    isNamed: boolean,
    outcomes: (FileOutcome | Promise<FileOutcome>)[],
  ): Promise<void> {
    const { signal, limits, onRead } = this.options;
    const wanted = place.member ?? place.file;
    const damages = new Map<string, string>();
    const archives = new Set<string>();
    let told = 0;
    const onProgress = (done: number): void => {
      onRead(done - told);
      told = done;
    };
    const files = unpack(
      place.file,
      storedChunks(file, () => signal.throwIfAborted(), onProgress),
      {
        only: place.member,
        limits,
        signal,
        onDamage: (path, sentence) => damages.set(path, sentence),
        onArchive: (path) => archives.add(path),
      },
    );
    for await (const member of files) {
      const { path, head, chunks } = member;
      const damage = (): string | undefined => damages.get(path);
      if (path === wanted && (isNamed || !isBinary(head))) {
        outcomes.push({ path, ...(await analyseText({ path, isNamed }, chunks, this.options, damage)) });
      } else if (!isSkipped(path, wanted)) {
        const { outcome } = head.length === 0 || isBinary(head) ? { outcome: undefined } : await this.handOver(member);
        outcomes.push(inTurn(Promise.resolve(outcome).then((own) => ({ path, ...own, damage: damage() }))));
      }
    }
    for (const path of archives) outcomes.push({ path, isArchive: true, damage: damages.get(path) });
  }

  private async handOver({ path, chunks }: Unpacked): Promise<{ outcome: Promise<Outcome> }> {
    const held: Uint8Array[] = [];
    let spool: FileBytes | undefined;
    let bytes = 0;
    try {
      for await (const chunk of chunks) {
        bytes += chunk.length;
        held.push(Buffer.from(chunk));
        if (bytes <= MEMBER_BYTES_IN_MEMORY) continue;
        spool ??= FileBytes.spool();
        for (const piece of held.splice(0)) spool.append(piece);
      }
      await this.pool.room();
    } catch (error) {
      spool?.close();
      throw error;
    }
    const text = spool ? { descriptor: spool.descriptor } : Buffer.concat(held);
    return { outcome: this.pool.run({ path, text, bytes, isNamed: false }, () => {}).finally(() => spool?.close()) };
  }
}

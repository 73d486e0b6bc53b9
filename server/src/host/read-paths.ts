import { Readable } from 'node:stream';
import type { Analysis } from '../analysis/analysis';
import { plural } from '../core/text/phrases';
import type { ArchiveLimits } from './archives/allowance';
import { type FileOutcome, FileReader } from './file-reader';
import { type Listing, listFolders } from './folders';
import { placeOf, statsOf } from './stored';
import { Pool, type PoolOptions } from './threads/pool';

export interface PathOptions extends PoolOptions {
  readonly limits?: ArchiveLimits | undefined;
  readonly signal?: AbortSignal | undefined;
  /** In bytes as they are stored, over all the paths. The whole is unknown with a pipe among them. */
  onProgress?(bytesRead: number, bytesInAll: number | null): void;
}

/** Something that was not read, or not whole. */
export interface Gap {
  readonly path: string;
  /** A sentence. */
  readonly reason: string;
}

export type Reading =
  /** A file that was named, or a log that was found in a folder or an archive. */
  | { readonly kind: 'log'; readonly path: string; readonly analysis: Analysis }
  /** `damage` gave what came before it. A `refusal`, by the system or at a limit, has only a clause for its reason. */
  | ({ readonly kind: 'damage' | 'refusal' } & Gap)
  /** Of a folder or an archive as a whole, after its logs. */
  | { readonly kind: 'note'; readonly path: string; readonly text: string };

/** The outcomes of one file on disk, or the end of a path. */
type Queued = { readonly path: string } & ({ readonly outcomes: Promise<FileOutcome[]> } | { readonly end: true });

/** Results come in order, so a slow file holds back those after it. No more than this many are started meanwhile. */
const FILES_AHEAD = 4096;

async function* queueOf(
  paths: readonly string[],
  listings: ReadonlyMap<string, Listing>,
  reader: FileReader,
): AsyncIterable<Queued> {
  for (const path of paths) {
    const listing = listings.get(path);
    if (!listing) yield { path, ...(await reader.start(placeOf(path), true)) };
    for (const { path: file, reason } of listing?.unreadable ?? [])
      yield { path, outcomes: Promise.resolve([{ path: file, refusal: reason }]) };
    for (const { path: file, bytes } of listing?.files ?? []) {
      if (bytes === 0) yield { path, outcomes: Promise.resolve([{ path: file }]) };
      else yield { path, ...(await reader.start({ file, member: undefined }, false)) };
    }
    yield { path, end: true };
  }
}

function notesOn(listing: Listing | undefined, files: number, logs: number): string[] {
  const { brokenLinks = 0, repeated = 0 } = listing ?? {};
  return [
    files + repeated === 0 && `this ${listing ? 'folder' : 'archive'} holds no files`,
    logs < files && `${logs} of ${files} files hold Salt, klog or kubectl output; the rest were not checked`,
    brokenLinks > 0 && `${plural(brokenLinks, 'link')} ${brokenLinks === 1 ? 'leads' : 'lead'} nowhere`,
  ].filter((text) => text !== false);
}

async function* readingsOf(
  queue: AsyncIterable<Queued>,
  listings: ReadonlyMap<string, Listing>,
): AsyncIterable<Reading> {
  let [files, logs, holdsFiles] = [0, 0, false];
  for await (const queued of queue) {
    if ('end' in queued) {
      const listing = listings.get(queued.path);
      if (listing || holdsFiles)
        for (const text of notesOn(listing, files, logs)) yield { kind: 'note', path: queued.path, text };
      [files, logs, holdsFiles] = [0, 0, false];
      continue;
    }
    for (const { path, analysis, damage, refusal, isArchive } of await queued.outcomes) {
      const isNamed = path === queued.path;
      const isFile = !isArchive && !refusal;
      if (isFile) files++;
      // Its files are counted in a note, unless damage has already said why there are none.
      if (isArchive ? isNamed && !damage : isFile && !isNamed) holdsFiles = true;
      if (analysis) logs++;
      if (analysis) yield { kind: 'log', path, analysis };
      if (damage) yield { kind: 'damage', path, reason: damage };
      if (refusal) yield { kind: 'refusal', path, reason: refusal };
    }
  }
}

/**
 * Analyses files, and the logs in folders and archives, on all cores. They come in the order of the paths, and within
 * one by name. What cannot be read is told, and the rest is still read. Rejects only on abort.
 */
export async function* readPaths(paths: readonly string[], options: PathOptions): AsyncIterable<Reading> {
  const stats = new Map(paths.map((path) => [path, statsOf(placeOf(path).file)]));
  const listings = await listFolders(
    paths.filter((path) => stats.get(path)?.isDirectory()),
    options.signal,
  );
  const sizes = paths.flatMap(
    (path) => listings.get(path)?.files.map(({ bytes }) => bytes) ?? stats.get(path)?.size ?? 0,
  );
  const hasPipe = paths.some((path) => path === '-' || stats.get(path)?.isFIFO());
  const bytesInAll = sizes.reduce((sum, bytes) => sum + bytes, 0);
  let bytesRead = 0;
  const onRead = (bytes: number): void => {
    bytesRead += bytes;
    options.onProgress?.(bytesRead, hasPipe ? null : Math.max(bytesInAll, bytesRead));
  };
  const leaving = new AbortController();
  const signal = AbortSignal.any([leaving.signal, ...(options.signal ? [options.signal] : [])]);
  const pool = new Pool(options);
  signal.addEventListener('abort', () => void pool.close(signal.reason));
  const queue = queueOf(paths, listings, new FileReader(pool, { ...options, signal, onRead }));
  try {
    signal.throwIfAborted();
    yield* readingsOf(Readable.from(queue, { highWaterMark: FILES_AHEAD }), listings);
    signal.throwIfAborted();
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    leaving.abort();
  }
}

import { Readable } from 'node:stream';
import { type Analysis, BINARY_NOTE } from '../analysis/analysis';
import { plural } from '../core/text/phrases';
import { seriesOf } from '../domains/file-names';
import type { Gap } from '../features/incident/gaps';
import type { ArchiveLimits } from './archives/packing';
import { type Listing, type ListOptions, listPaths } from './list-paths';
import { Pool, type PoolOptions } from './threads/pool';
import { type Started, type StartOptions, startFile } from './threads/start-file';
import type { FileReading, LogReading } from './threads/task';

export interface PathOptions extends PoolOptions, ListOptions {
  readonly limits?: ArchiveLimits | undefined;
  /** In bytes as they are stored, over all the paths. The whole is unknown with a pipe among them. */
  onProgress?(bytesRead: number, bytesInAll: number | null): void;
}

/** A `log` was named, or found in a folder or an archive. A `note` is on a folder or an archive as a whole. */
export type Reading = LogReading | Gap | { readonly kind: 'note'; readonly path: string; readonly text: string };

/** Results come in order, so a slow file holds back those after it. No more than this many are started meanwhile. */
const FILES_AHEAD = 4096;

/** The damage of a file is also a note of its log. */
function withDamage(readings: readonly FileReading[]): FileReading[] {
  const damages = new Map(readings.flatMap((gap) => (gap.kind === 'damage' ? [[gap.path, gap.reason]] : [])));
  return readings.map((reading) => {
    const damage = damages.get(reading.path);
    if (reading.kind !== 'log' || damage === undefined) return reading;
    return { ...reading, analysis: { ...reading.analysis, notes: [...reading.analysis.notes, damage] } };
  });
}

function whyUnrecognised({ content, notes }: Analysis): string {
  if (notes.includes(BINARY_NOTE)) return BINARY_NOTE;
  return content === 'none' ? 'It is empty.' : 'It holds no records in a format that Infralog reads.';
}

/** Chooses the logs among the files of one named path, and says what was left out. */
class Selection {
  private readonly chosenSeries = new Set<string>();
  /** By series, the logs that show no sign of Salt or Kubernetes. They count once another part of their series does. */
  private readonly waiting = new Map<string, LogReading[]>();
  private files: number;
  private logs = 0;
  private hasGap = false;
  private unrecognised: Analysis | undefined;

  constructor(private readonly listing: Listing) {
    this.files = listing.empty;
  }

  *add(reading: FileReading): Iterable<Reading> {
    if (reading.kind === 'log' || reading.kind === 'skipped') this.files++;
    else this.hasGap = true;
    if (reading.kind === 'skipped') return;
    if (reading.kind !== 'log') return yield reading;
    const series = seriesOf(reading.path);
    const parts = this.waiting.get(series) ?? [];
    parts.push(reading);
    this.waiting.set(series, parts);
    const { content, recognised } = reading.analysis;
    // One that is not recognised has come for what it adds to an overview.
    if (reading.isNamed || content === 'domain' || !recognised) this.chosenSeries.add(series);
    if (this.chosenSeries.has(series)) for (const log of parts.splice(0)) yield* this.choose(log);
  }

  *end(): Iterable<Reading> {
    const { files, logs, unrecognised } = this;
    const { path, repeated } = this.listing;
    if (logs > 0 && logs < files) {
      const text = `${logs} of ${files} files hold Salt or Kubernetes logs; the rest were not checked`;
      yield { kind: 'note', path, text };
    }
    if (logs > 0 || repeated > 0 || this.hasGap) return;
    const held = `It holds ${plural(files, 'file')}, but no Salt or Kubernetes log. To check another log, name its file.`;
    const reason = unrecognised ? whyUnrecognised(unrecognised) : files === 0 ? 'It holds no files.' : held;
    yield { kind: 'no-log', path, reason };
  }

  private *choose(log: LogReading): Iterable<Reading> {
    const { path, analysis } = log;
    if (analysis.recognised) this.logs++;
    else if (log.isNamed) this.unrecognised = analysis;
    yield log;
    if (analysis.damage === undefined) return;
    this.hasGap = true;
    yield { kind: 'damage', path, reason: analysis.damage };
  }
}

/** Each file's work as it is started, and a step without work at the end of each path. */
async function* startAll(
  listings: readonly Listing[],
  pool: Pool,
  options: StartOptions,
): AsyncIterable<{ selection: Selection } & Partial<Started>> {
  for (const listing of listings) {
    const selection = new Selection(listing);
    yield { selection, readings: Promise.resolve(listing.gaps) };
    for (const file of listing.files) yield { selection, ...(await startFile(pool, file, options)) };
    yield { selection };
  }
}

/**
 * Analyses files, and the logs in folders and archives, on all cores. They come in the order of the paths, and within
 * one by name. Whatever is not read, and a path without any log, is a gap. Rejects only on abort.
 */
export async function* readPaths(paths: readonly string[], options: PathOptions): AsyncIterable<Reading> {
  const listings = await listPaths(paths, options);
  const sizes = listings.flatMap(({ files }) => files.map(({ bytes }) => bytes));
  const bytesInAll = sizes.reduce((sum, bytes) => (sum === null || bytes === null ? null : sum + bytes), 0);
  let bytesRead = 0;
  const onRead = (bytes: number): void => {
    bytesRead += bytes;
    options.onProgress?.(bytesRead, bytesInAll === null ? null : Math.max(bytesInAll, bytesRead));
  };
  const leaving = new AbortController();
  const signal = AbortSignal.any([leaving.signal, ...(options.signal ? [options.signal] : [])]);
  const pool = new Pool(options);
  signal.addEventListener('abort', () => void pool.close(signal.reason));
  const steps = startAll(listings, pool, { ...options, signal, onRead });
  try {
    signal.throwIfAborted();
    const ahead: typeof steps = Readable.from(steps, { highWaterMark: FILES_AHEAD });
    for await (const { selection, readings } of ahead) {
      if (!readings) yield* selection.end();
      else for (const reading of withDamage(await readings)) yield* selection.add(reading);
    }
    signal.throwIfAborted();
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    leaving.abort();
  }
}

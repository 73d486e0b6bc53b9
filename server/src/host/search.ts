// What `infralog filter` does, for every front end: find the records that match a query in some paths.

import type { Log } from '../analysis/log';
import { Pass, type PassOptions } from '../analysis/pass';
import { type Entry, EntryStream } from '../features/filter/entry';
import { entriesOf, marksOf } from '../features/filter/log-entries';
import { listFilterOf, readsProblems } from '../features/filter/mentions';
import { type Hit, logTermsOf, matches, namesOfFile, type Query, Selector } from '../features/filter/query';
import { type Count, Tally } from '../features/filter/tally';
import type { Gap } from '../features/incident/gaps';
import { UNPACED } from '../features/pace';
import type { Settings } from '../problems/settings';
import { type Chunks, withFirstPause } from './chunks';
import { Spool } from './file-bytes';
import type { ListOptions } from './list-paths';
import { WITHOUT_RULES } from './log-file';
import { readTexts } from './read-texts';
import { chunksOfCopy, redactionOf } from './redaction';
import { TimeMerge } from './time-merge';

export interface Search extends ListOptions {
  readonly query: Query;
  readonly settings: Settings;
  readonly context?: number | undefined;
  /** Gives counts by this field in place of records. */
  readonly countBy?: string | undefined;
  /** The most records or counts. */
  readonly limit?: number | undefined;
  /** Searches the redacted copy, so that no record, field or count shows a secret. */
  readonly mask?: boolean | undefined;
  /** With `mask`: a log whose matches all come after the limit is not redacted, and so is missing from `omitted`. */
  readonly stopsAtLimit?: boolean;
}

/** Where the records go. One log is written as it is read, and several are merged by time when all have been. */
export interface SearchOutput {
  /** `isAlone` where there is no other log. */
  textOf(hit: Hit, path: string, isAlone: boolean): string;
  write(texts: Iterable<string>): Promise<void> | void;
  onNote?(path: string, text: string): void;
  onGap(gap: Gap): void;
}

export interface Found {
  readonly counts: readonly Count[];
  /** How many records or counts the limit has left out. */
  readonly omitted: number;
  readonly hasRead: boolean;
  readonly hasMatch: boolean;
}

/** The search of one log. */
interface LogSearch extends Search {
  readonly path: string;
  readonly tally: Tally | undefined;
  onNote(text: string): void;
  isWanted(firstHits: readonly Hit[]): boolean;
}

/** Records that are handed on at a time. */
const BATCH = 200;
/** A pipe that is silent for this long is being followed. */
const PAUSE_MS = 500;

export async function searchPaths(paths: readonly string[], search: Search, output: SearchOutput): Promise<Found> {
  const { countBy, limit = Infinity, signal, roots } = search;
  const tally = countBy === undefined ? undefined : new Tally(countBy);
  const merge = new TimeMerge();
  const isWanted = (hits: readonly Hit[]): boolean => !search.stopsAtLimit || merge.countBefore(hits) < limit;
  let [found, hasRead] = [0, false];
  async function read(path: string, chunks: Chunks): Promise<void> {
    const isAlone = paths.length === 1 && path === paths[0];
    const textOf = (hit: Hit): string => output.textOf(hit, path, isAlone);
    const own = { ...search, path, tally, isWanted, onNote: (text: string) => output.onNote?.(path, text) };
    const before = found;
    hasRead = true;
    for await (const hits of (search.mask ? masked : hitsIn)(chunks, own)) {
      // A log keeps its order in the merge, so no more than the limit can come from one.
      const wanted = hits.slice(0, Math.max(0, limit - (found - before)));
      if (tally) for (const { entry } of hits) tally.add(entry, path);
      else if (isAlone) await output.write(wanted.map(textOf));
      else if (wanted.length > 0) merge.add(path, wanted, textOf);
      found += hits.length;
    }
  }
  try {
    await readTexts(paths, { signal, roots, read, onGap: output.onGap });
    await output.write(merge.first(limit));
  } finally {
    merge.close();
  }
  const counts = tally?.result() ?? [];
  const omitted = Math.max(0, (tally ? counts.length : found) - limit);
  return { counts: counts.slice(0, limit), omitted, hasRead, hasMatch: found > 0 };
}

/** In batches: as the log arrives, unless only the whole of it decides. */
function hitsIn(chunks: Chunks, search: LogSearch): AsyncIterable<Hit[]> {
  return (logTermsOf(search.query).length > 0 || search.tally?.term ? analysed : streamed)(chunks, search);
}

function* selected(entries: Iterable<Entry>, selector: Selector): Iterable<Hit[]> {
  let hits: Hit[] = [];
  for (const entry of entries) {
    for (const hit of selector.add(entry)) hits.push(hit);
    if (hits.length < BATCH) continue;
    yield hits;
    hits = [];
  }
  if (hits.length > 0) yield hits;
}

async function* streamed(chunks: Chunks, { path, query, context = 0, onNote }: LogSearch): AsyncIterable<Hit[]> {
  const stream = new EntryStream(onNote);
  const selector = new Selector(query, context, new Map(), namesOfFile(path));
  for await (const chunk of withFirstPause(chunks, PAUSE_MS))
    yield* selected(chunk ? stream.push(chunk) : stream.pause(), selector);
  yield* selected(stream.end(), selector);
}

async function* withSpooled(chunks: Chunks, find: (spool: Spool) => AsyncIterable<Hit[]>): AsyncIterable<Hit[]> {
  const spool = await Spool.of(chunks);
  try {
    yield* find(spool);
  } finally {
    spool.close();
  }
}

async function logIn(spool: Spool, options: PassOptions, signal: AbortSignal | undefined): Promise<Log> {
  const pass = new Pass(options);
  for await (const chunk of spool.chunks()) {
    signal?.throwIfAborted();
    pass.push(chunk);
  }
  return pass.log(spool);
}

function analysed(chunks: Chunks, search: LogSearch): AsyncIterable<Hit[]> {
  const { path, query, context = 0, settings, signal, tally, onNote } = search;
  const terms = [...logTermsOf(query), ...(tally?.term ? [tally.term] : [])];
  const options: PassOptions = terms.some(readsProblems) ? { settings, needs: 'records' } : WITHOUT_RULES;
  return withSpooled(chunks, async function* (spool) {
    const log = await logIn(spool, { ...options, path, listFilter: listFilterOf(terms) }, signal);
    for (const text of log.analysis.notes) onNote(text);
    const [marks, names] = [await marksOf(log, query, UNPACED, path), namesOfFile(path)];
    tally?.open(log, path, (part) => matches(query, part, marks, names));
    yield* selected(entriesOf(log), new Selector(query, context, marks, names));
  });
}

/** To redact costs several times as much as to search, so only a log that has a match is redacted. */
function masked(chunks: Chunks, search: LogSearch): AsyncIterable<Hit[]> {
  const { path, signal } = search;
  return withSpooled(chunks, async function* (spool) {
    let hasMatch = false;
    for await (const hits of hitsIn(spool.chunks(), { ...search, tally: undefined, onNote() {} })) {
      hasMatch = search.isWanted(hits);
      break;
    }
    if (!hasMatch) return;
    const redaction = await redactionOf(path, await logIn(spool, WITHOUT_RULES, signal), signal);
    yield* hitsIn(chunksOfCopy(redaction, signal), search);
  });
}

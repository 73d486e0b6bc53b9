import { Pass } from '../analysis/pass';
import type { Entry } from '../features/filter/entry';
import { EntryStream } from '../features/filter/entry-stream';
import { namesOfFile } from '../features/filter/file-names';
import { entriesOf, marksOf } from '../features/filter/log-entries';
import { logTermsOf, type Query } from '../features/filter/query';
import { type Hit, Sieve } from '../features/filter/sieve';
import type { Tally } from '../features/filter/tally';
import { UNPACED } from '../features/pace';
import { type Chunks, withFirstPause } from '../host/chunks';
import { FileBytes } from '../host/file-bytes';
import type { Settings } from '../problems/settings';
import { note, shownName } from './output';

/** Records that are handed on at a time. */
const BATCH = 200;
/** A pipe that is silent for this long is being followed. */
const PAUSE_MS = 500;

export interface Filter {
  readonly query: Query;
  readonly context: number;
  readonly settings: Settings | undefined;
  readonly tally: Tally | undefined;
}

/** What a filter finds in one log, in batches: as the log arrives, unless only the whole of it decides. */
export function hitsIn(path: string, chunks: Chunks, filter: Filter): AsyncIterable<Hit[]> {
  const needsLog = logTermsOf(filter.query).length > 0 || filter.tally?.needsLog;
  return (needsLog ? analysed : streamed)(path, chunks, filter);
}

function* sifted(entries: Iterable<Entry>, sieve: Sieve): Iterable<Hit[]> {
  let hits: Hit[] = [];
  for (const entry of entries) {
    for (const hit of sieve.add(entry)) hits.push(hit);
    if (hits.length < BATCH) continue;
    yield hits;
    hits = [];
  }
  if (hits.length > 0) yield hits;
}

async function* streamed(path: string, chunks: Chunks, { query, context }: Filter): AsyncIterable<Hit[]> {
  const stream = new EntryStream((text) => note(`${shownName(path)}: ${text}`));
  const sieve = new Sieve(query, context, new Map(), namesOfFile(path));
  for await (const chunk of withFirstPause(chunks, PAUSE_MS))
    yield* sifted(chunk ? stream.push(chunk) : stream.pause(), sieve);
  yield* sifted(stream.end(), sieve);
}

/** The text waits in a temporary file. */
async function* analysed(path: string, chunks: Chunks, filter: Filter): AsyncIterable<Hit[]> {
  const { query, context, settings, tally } = filter;
  const pass = new Pass({ settings, path });
  const spool = FileBytes.spool();
  try {
    for await (const chunk of chunks) {
      pass.push(chunk);
      spool.append(chunk);
    }
    const log = pass.log(spool);
    for (const text of log.analysis.notes) note(`${shownName(path)}: ${text}`);
    tally?.open(log, path);
    const marks = await marksOf(log, query, UNPACED, path);
    yield* sifted(entriesOf(log), new Sieve(query, context, marks, namesOfFile(path)));
  } finally {
    spool.close();
  }
}

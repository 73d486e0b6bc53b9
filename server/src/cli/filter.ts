import { type Command, InvalidArgumentError, Option } from 'commander';
import { Pass } from '../analysis/pass';
import { printable } from '../core/text/phrases';
import type { Entry } from '../features/filter/entry';
import { EntryStream } from '../features/filter/entry-stream';
import { entriesOf, marksOf } from '../features/filter/log-entries';
import { parseQuery } from '../features/filter/parse';
import { logTermsOf, type Query, QueryMistake } from '../features/filter/query';
import { type Hit, Sieve } from '../features/filter/sieve';
import { Tally } from '../features/filter/tally';
import { UNPACED } from '../features/pace';
import { type Chunks, withFirstPause } from '../host/chunks';
import { FileBytes } from '../host/file-bytes';
import { readTexts } from '../host/read-texts';
import type { Settings } from '../problems/settings';
import { configOption, readConfig } from './config-file';
import { countOutput, recordOutput } from './filter-output';
import { EXIT_UNUSABLE, note, shownName } from './output';

const MOST_CONTEXT = 10_000;
/** Records that are handed on at a time. */
const BATCH = 200;
/** A pipe that is silent for this long is being followed. */
const PAUSE_MS = 500;

interface FilterOptions {
  readonly context: number;
  readonly countBy?: string;
  readonly format: 'text' | 'json';
  readonly config?: string;
}

interface Search {
  readonly query: Query;
  readonly context: number;
  readonly settings: Settings | undefined;
  readonly tally: Tally | undefined;
}

export function addFilterCommand(program: Command): void {
  program
    .command('filter')
    .description('print the whole records that match a query, unmasked')
    .argument('<query>', `such as 'level:error pod:web-1 -"connection refused"' or 'status:5xx OR took:>1s'`)
    .argument('<path...>', 'logs, folders or archives, merged by time; - for standard input')
    .addOption(
      new Option('--context <n>', 'also print this many records on either side').argParser(readContext).default(0),
    )
    .addOption(
      new Option('--count-by <field>', 'count by level, pod, code, status, …, or by a structured key').conflicts(
        'context',
      ),
    )
    .addOption(new Option('--format <format>', 'json is one object a line').choices(['text', 'json']).default('text'))
    .addOption(configOption())
    // A query may begin with a minus.
    .allowUnknownOption()
    .action(filter);
}

function readContext(text: string): number {
  if (/^\d{1,9}$/.test(text) && Number(text) <= MOST_CONTEXT) return Number(text);
  throw new InvalidArgumentError(`It takes a number from 0 to ${MOST_CONTEXT}.`);
}

function queryOrComplaint(text: string): Query | undefined {
  try {
    return parseQuery(text);
  } catch (error) {
    if (!(error instanceof QueryMistake)) throw error;
    const { start, end } = error.place;
    note(`wrong query at column ${start + 1}: ${error.message}`);
    process.stderr.write(
      `  ${printable(text).replace(/\s/g, ' ')}\n  ${' '.repeat(start)}${'^'.repeat(end - start)}\n`,
    );
    process.exitCode = EXIT_UNUSABLE;
    return undefined;
  }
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

async function* streamed(
  chunks: Chunks,
  { query, context }: Search,
  tell: (text: string) => void,
): AsyncIterable<Hit[]> {
  const stream = new EntryStream(tell);
  const sieve = new Sieve(query, context);
  for await (const chunk of withFirstPause(chunks, PAUSE_MS))
    yield* sifted(chunk ? stream.push(chunk) : stream.pause(), sieve);
  yield* sifted(stream.end(), sieve);
}

/** For a search that only the whole log decides. The text waits in a temporary file. */
async function* analysed(chunks: Chunks, search: Search, tell: (text: string) => void): AsyncIterable<Hit[]> {
  const { query, context, settings, tally } = search;
  const pass = new Pass({ settings });
  const spool = FileBytes.spool();
  try {
    for await (const chunk of chunks) {
      pass.push(chunk);
      spool.append(chunk);
    }
    const log = pass.log(spool);
    for (const text of log.analysis.notes) tell(text);
    tally?.open(log);
    yield* sifted(entriesOf(log), new Sieve(query, context, await marksOf(log, query, UNPACED)));
  } finally {
    spool.close();
  }
}

async function filter(text: string, paths: string[], options: FilterOptions, command: Command): Promise<void> {
  const unknown = [text, ...paths].find((word) => word.startsWith('--'));
  if (unknown) command.error(`unknown option '${unknown}'`);
  const query = queryOrComplaint(text);
  if (!query) return;
  const { context, countBy, format, config } = options;
  const tally = countBy === undefined ? undefined : new Tally(countBy);
  const search = { query, context, tally, settings: readConfig(config) };
  const hitsIn = logTermsOf(query).length > 0 || tally?.needsLog ? analysed : streamed;
  const output = tally ? countOutput(format, tally) : recordOutput(format, context > 0);
  let hasMatched = false;
  await readTexts(paths, {
    async read(path, chunks) {
      for await (const hits of hitsIn(chunks, search, (sentence) => note(`${shownName(path)}: ${sentence}`))) {
        hasMatched = true;
        await output.add(hits, path, paths.length === 1 && path === paths[0]);
      }
    },
    onGap(kind, { path, reason }) {
      note(`${kind === 'refusal' ? 'cannot read ' : ''}${shownName(path)}: ${reason}`);
      if (kind === 'refusal') process.exitCode = EXIT_UNUSABLE;
    },
  });
  await output.end();
  if (!hasMatched) process.exitCode ||= 1;
}

import type { Log } from '../../analysis/log';
import type { View } from '../../protocol/views';
import { entriesOf, marksOf } from '../filter/log-entries';
import { parseQuery } from '../filter/parse';
import { namesOfFile, type Query, Selector } from '../filter/query';
import { jobName, requestName } from '../labels';
import { exchangeAt } from '../locate';
import type { Pace } from '../pace';
import { collectView, linesOfRecords, MOST_LINES, type Showing } from './collect';

interface Focus {
  readonly query: string;
  /** How many records to show on either side. */
  readonly context: number;
}

const MATCHED: Showing = { isContext: false };
const CONTEXT: Showing = { isContext: true };
// line:120
const MERE_LINE = /^line:\d{1,15}$/;

/** The whole records that match a query. The log's path may say whose they are. Throws `QueryMistake`. */
export async function focusView(log: Log, { query: text, context }: Focus, pace: Pace, path?: string): Promise<View> {
  const query = parseQuery(text);
  const selector = new Selector(query, context, await marksOf(log, query, pace, path), path ? namesOfFile(path) : []);
  // Around a mere line, the surroundings are what was asked for.
  const around = MERE_LINE.test(text) ? MATCHED : CONTEXT;
  const records = new Map<number, Showing>();
  for (const entry of entriesOf(log)) {
    for (const hit of selector.add(entry)) records.set(hit.entry.line, hit.isContext ? around : MATCHED);
    // One more than fits, so that the view knows that it is cut.
    if (records.size > MOST_LINES) break;
    if (pace.isDue()) await pace.pause();
  }
  return collectView(nameIn(log, query) ?? text, linesOfRecords(log, records), pace);
}

/** An id or a line's number would say nothing on a tab, so there the thing goes by its name. */
function nameIn({ analysis }: Log, query: Query): string | undefined {
  const [term] = query.kind === 'or' ? query.parts : [query];
  if (term?.kind !== 'log') return undefined;
  if (term.field === 'problem') return analysis.problems.find(({ id }) => id === term.word)?.code;
  const line = Number(term.word) - 1;
  const job = term.field === 'job' && analysis.jobs.find((candidate) => candidate.line === line);
  if (job) return `${jobName(job)} ${job.jid ?? ''}`;
  const exchange = term.field === 'request' && exchangeAt(analysis, line);
  return exchange ? requestName(exchange) : undefined;
}

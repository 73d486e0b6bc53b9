import type { Log } from '../../analysis/log';
import { byLine } from '../../core/state/sorted';
import type { LineSpan } from '../../core/text/position';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import { jobRuns } from '../jobs/job-runs';
import { rangeOfSpan, spanHas } from '../ranges';
import { inOrder, nest, type Region, type RegionKind } from './nesting';

/** VS Code's default for `editor.foldingMaximumRegions`. */
export const DEFAULT_FOLD_LIMIT = 5000;

/** What is kept past the limit, first to last. */
const IMPORTANCE: readonly RegionKind[] = ['body', 'section', 'job', 'exchange', 'state', 'record'];

interface Fold extends LineSpan {
  readonly kind: RegionKind;
}

interface Folds {
  /** In order of line, at most one on each. */
  readonly kept: readonly Fold[];
  readonly dropped: number;
}

export function folds(log: Log, limit: number): Folds {
  const byStart = new Map<number, Fold>();
  for (const { region, start, end } of inOrder(nest(regionsOf(log)))) {
    const taken = byStart.has(start.line) && region.kind !== 'body';
    if (end.line > start.line && !taken)
      byStart.set(start.line, { kind: region.kind, line: start.line, endLine: end.line });
  }
  const all = [...byStart.values()];
  if (all.length <= limit) return { kept: all, dropped: 0 };
  const length = (fold: Fold): number => fold.endLine - fold.line;
  all.sort((a, b) => IMPORTANCE.indexOf(a.kind) - IMPORTANCE.indexOf(b.kind) || length(b) - length(a));
  return { kept: all.slice(0, limit).sort(byLine), dropped: all.length - limit };
}

function regionsOf(log: Log): Region[] {
  const { sections, jobs, exchanges, bodies } = log.analysis;
  const regions: Region[] = [];
  const add = (kind: RegionKind, span: LineSpan | undefined): void => {
    if (span && span.endLine > span.line) regions.push({ kind, range: rangeOfSpan(span) });
  };

  for (const { range } of sections) add('section', { line: range.start.line, endLine: range.end.line });
  const work = jobs.filter((job) => !job.routine);
  for (const run of jobRuns(log, work)) {
    add('job', run);
    for (const state of run.states) add('state', state);
  }
  for (const exchange of exchanges) add('exchange', spanOfExchange(exchange));
  for (const span of multiLineRecords(log)) add('record', span);
  for (const body of bodies) {
    // The ` >` that closes a `body=<` region folds with it.
    const closed = log.factsAt(body.endLine + 1).recordLine === body.recordLine;
    add('body', { line: body.recordLine, endLine: body.endLine + (closed ? 1 : 0) });
  }
  return regions;
}

/** The lines that adjoin the request's. A request body with a fold of its own is left out, or they would share a start. */
function spanOfExchange({ spans, line, requestBody }: Exchange): LineSpan | undefined {
  const span = spans.find((candidate) => spanHas(candidate, line));
  const startsOnFold = requestBody && requestBody.recordLine === span?.line && requestBody.endLine > span.line;
  return startsOnFold ? { line, endLine: span.endLine } : span;
}

/** Each record as far as no other interrupts it. */
function* multiLineRecords(log: Log): Generator<LineSpan> {
  const { lineCount } = log.analysis;
  for (let line = 0; line < lineCount; line++) {
    const start = line;
    while (line + 1 < lineCount && log.factsAt(line + 1).recordLine === start) line++;
    if (line > start) yield { line: start, endLine: line };
  }
}

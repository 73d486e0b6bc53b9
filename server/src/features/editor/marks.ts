import type { Analysis } from '../../analysis/analysis';
import { partitionPoint } from '../../core/state/sorted';
import { type Position, type Range, rangeOfMark } from '../../core/text/position';
import { isAlarm } from '../../incident/cause';
import { bySeverity, type Occurrence, type Severity } from '../../problems/problem';
import type { Marks, Step, Stop } from '../../protocol/editor';
import type { CauseInLog, Judgement } from '../incident/judgement';
import { jobName, jobResult, joinFacts } from '../labels';
import { comparePositions, startOf } from '../ranges';

/** More rows than any scrollbar has pixels for a mark. */
const SCROLLBAR_ROWS = 1000;
const MOST_UNTHINNED = 3000;
/** Lines around the visible ones, so that scrolling finds its marks ready. */
const MARGIN = 300;

/** Every occurrence of every problem, to decorate. */
export function marks({ lineCount }: Analysis, { causesInLog }: Judgement, visible: Range): Marks {
  const thinned = causesInLog.reduce((sum, { evidence }) => sum + evidence.length, 0) > MOST_UNTHINNED;
  const ranges: Record<Severity, Range[]> = { error: [], warning: [], info: [] };
  // A row goes to the worst that is in it.
  const takenRows = new Set<number>();
  const isNear = (line: number): boolean => visible.start.line - MARGIN <= line && line <= visible.end.line + MARGIN;

  for (const { cause, evidence } of causesInLog.toSorted((a, b) => bySeverity(a.cause, b.cause))) {
    for (const occurrence of evidence) {
      if (thinned && !isNear(occurrence.line)) {
        const row = Math.floor((occurrence.line * SCROLLBAR_ROWS) / lineCount);
        if (takenRows.has(row)) continue;
        takenRows.add(row);
      }
      ranges[cause.severity].push(rangeOfMark(occurrence));
    }
  }
  return { ranges, thinned };
}

type Place = Omit<Stop, 'wrapped'>;
type Direction = Step['direction'];

const WIDEST_GAP_IN_BURST = 2;

/** The next or previous job or failure, going round at the end of the log. */
export function step(analysis: Analysis, judgement: Judgement, { to, direction, from }: Step): Stop | null {
  const find = (start: Position): Place | undefined =>
    to === 'job' ? jobFrom(analysis, start, direction) : failureFrom(judgement, start, direction);
  const otherEnd = { line: direction === 'next' ? -1 : Number.POSITIVE_INFINITY, character: 0 };
  const ahead = find(from);
  const place = ahead ?? find(otherEnd);
  return place ? { ...place, wrapped: !ahead } : null;
}

function jobFrom({ jobs }: Analysis, from: Position, direction: Direction): Place | undefined {
  const work = jobs.filter(({ routine }) => !routine);
  const job = neighbour(work, ({ line }) => startOf(line), from, direction);
  return job && { range: startOf(job.line), title: joinFacts(jobName(job), jobResult(job)) };
}

/** Columns count, since a describe that was collapsed has all its failures on one line. */
function failureFrom({ causesInLog }: Judgement, from: Position, direction: Direction): Place | undefined {
  const places = failures(causesInLog).flatMap(({ evidence, cause }) => {
    const mark = neighbour(evidence.filter(startsBurst), rangeOfMark, from, direction);
    return mark ? [{ range: rangeOfMark(mark), title: cause.headline }] : [];
  });
  places.sort((a, b) => comparePositions(a.range.start, b.range.start));
  return direction === 'next' ? places[0] : places.at(-1);
}

/** One failure often leaves several records in a row: a command, its stderr, its exit code. They are one stop. */
function startsBurst({ line }: Occurrence, index: number, evidence: readonly Occurrence[]): boolean {
  const gap = line - (evidence[index - 1]?.line ?? Number.NEGATIVE_INFINITY);
  return gap === 0 || gap > WIDEST_GAP_IN_BURST;
}

/** The errors; in a log without any, the warnings. */
function failures(causesInLog: readonly CauseInLog[]): CauseInLog[] {
  const alarms = causesInLog.filter(({ cause, problems }) => problems[0]?.kind !== 'exposure' && isAlarm(cause));
  const errors = alarms.filter(({ cause }) => cause.severity === 'error');
  return errors.length > 0 ? errors : alarms;
}

function neighbour<T>(
  items: readonly T[],
  rangeOf: (item: T) => Range,
  from: Position,
  direction: Direction,
): T | undefined {
  const order = (item: T): number => comparePositions(rangeOf(item).start, from);
  if (direction === 'next') return items[partitionPoint(items, (item) => order(item) <= 0)];
  return items[partitionPoint(items, (item) => order(item) < 0) - 1];
}

import { formatDuration } from '../../core/text/duration';
import { figure, plural } from '../../core/text/phrases';
import { ladderOf } from '../../problems/message';
import type { Problem } from '../../problems/problem';
import { areRelated } from '../../problems/subject';
import type { TimelineMark, TimelineRow, TimelineSection } from '../../protocol/timeline';
import { clockTime, joinFacts } from '../labels';
import type { Scale } from './scale';

const MOST_LANES = 40;

export type TimeAtLine = (line: number) => number;

/** A lane for each problem that shows in the range, worst first. */
export function problemSection(problems: readonly Problem[], timeAt: TimeAtLine, scale: Scale): TimelineSection {
  const inRange = problems.filter(
    ({ evidence, recovery }) =>
      evidence.some(({ line, ms, delay }) => {
        const at = ms ?? timeAt(line);
        return scale.touches(at, at + (delay ?? 0) * 1000);
      }) ||
      (recovery !== null && scale.touches(timeAt(recovery.line))),
  );
  const count = figure(inRange.length);
  return {
    kind: 'problems',
    title: 'Problems',
    note: inRange.length > MOST_LANES ? `the worst ${MOST_LANES} of ${count}; zoom in for the others` : count,
    rows: bySubject(inRange.slice(0, MOST_LANES)).map((problem) => laneOf(problem, timeAt, scale)),
  };
}

/** The lanes of one thing and its parts stand together, in the place of the worst. */
function bySubject(problems: readonly Problem[]): Problem[] {
  const placeOf = ({ subject }: Problem, index: number): number => {
    const first = problems.findIndex((other) => subject && other.subject && areRelated(subject, other.subject));
    return first < 0 ? index : first;
  };
  return problems
    .map((problem, index) => ({ problem, place: placeOf(problem, index) }))
    .sort((a, b) => a.place - b.place)
    .map(({ problem }) => problem);
}

function laneOf(problem: Problem, timeAt: TimeAtLine, scale: Scale): TimelineRow {
  const { id, headline, count, first, delays, recovered, recovery, severity, mark } = problem;
  const marks = evidenceMarks(problem, timeAt, scale);
  const ms = recovery ? timeAt(recovery.line) : Number.NaN;
  if (recovery && scale.touches(ms)) {
    const title = joinFacts(scale.timeText(ms), 'recovered');
    marks.push({ fromMs: ms, toMs: ms, shape: 'dot', badge: 'recovered', line: recovery.line, title });
  }
  return {
    key: id,
    label: headline,
    detail: joinFacts(
      count > 1 ? `×${figure(count)}` : clockTime(first?.ms),
      recovered && 'recovered',
      delays.length > 0 && `back-off ${ladderOf(delays)}`,
    ),
    badge: severity,
    line: mark.line,
    marks: marks.sort((a, b) => a.fromMs - b.fromMs),
  };
}

/** One mark for each column, which lasts as long as the longest wait that starts there. */
function evidenceMarks({ evidence, severity }: Problem, timeAt: TimeAtLine, scale: Scale): TimelineMark[] {
  const columns = new Map<number, { readonly fromMs: number; readonly line: number; waitMs: number; count: number }>();
  for (const { line, ms, delay } of evidence) {
    const [fromMs, waitMs] = [ms ?? timeAt(line), (delay ?? 0) * 1000];
    if (!scale.touches(fromMs, fromMs + waitMs)) continue;
    const column = columns.get(scale.columnOf(fromMs)) ?? { fromMs, line, waitMs, count: 0 };
    column.count++;
    column.waitMs = Math.max(column.waitMs, waitMs);
    columns.set(scale.columnOf(fromMs), column);
  }
  return Array.from(columns.values(), ({ fromMs, line, waitMs, count }): TimelineMark => {
    const caption = waitMs > 0 ? formatDuration(waitMs) : undefined;
    const title = joinFacts(scale.timeText(fromMs), count > 1 && plural(count, 'line'), caption && `waits ${caption}`);
    return {
      fromMs,
      toMs: fromMs + waitMs,
      shape: caption ? 'wait' : 'tick',
      badge: severity,
      line,
      title,
      caption,
    };
  });
}

// The rows of problems, and of the changes that they may follow from.

import { groupBy } from '../../core/state/lists';
import { formatDuration } from '../../core/text/duration';
import { formatNumber, plural } from '../../core/text/phrases';
import { type Cause, isActive } from '../../incident/cause';
import { ladderOf } from '../../problems/message';
import type { Occurrence } from '../../problems/problem';
import { timeText } from '../../protocol/logged-time';
import type { Timeline, TimelineMark, TimelineRow, TimelineSection } from '../../protocol/report';
import { causeBadge, clockTime, joinFacts } from '../labels';
import type { ReportSource } from '../report/source';
import type { Scale } from './scale';

const MOST_LANES = 40;

/** What one log holds of a cause. A time that is not known is NaN, which no range touches. */
export interface Trace {
  /** Absent in the timeline of one log. */
  readonly uri?: string;
  readonly evidence: readonly Occurrence[];
  readonly recovery: { readonly line: number; readonly ms: number } | null;
  timeOf(occurrence: Occurrence): number;
}

export interface Lane extends Pick<TimelineRow, 'line' | 'uri'> {
  readonly cause: Cause;
  /** What it is an effect of. */
  readonly parent: Cause | null;
  readonly traces: readonly Trace[];
}

/** The lanes that show in the range, in the incident's order. */
export function problemSection(lanes: readonly Lane[], scale: Scale): TimelineSection {
  const shows = ({ evidence, recovery, timeOf }: Trace): boolean =>
    evidence.some((seen) => scale.touches(timeOf(seen), timeOf(seen) + (seen.delay ?? 0) * 1000)) ||
    (recovery !== null && scale.touches(recovery.ms));
  const inRange = lanes.filter(({ traces }) => traces.some(shows));
  const count = formatNumber(inRange.length);
  const shown = inRange.slice(0, MOST_LANES);
  const hasLane = (wanted: Cause | null): boolean => shown.some(({ cause }) => cause === wanted);
  return {
    kind: 'problems',
    title: 'Problems',
    note: inRange.length > MOST_LANES ? `the first ${MOST_LANES} of ${count}; zoom in for the others` : count,
    rows: shown.map((lane) => rowOf(lane, hasLane(lane.parent), scale)),
  };
}

function rowOf(lane: Lane, isNested: boolean, scale: Scale): TimelineRow {
  const { cause, traces, line, uri } = lane;
  const { id, headline, count, standing, problems } = cause;
  const { first, delays = [] } = problems[0]?.problem ?? {};
  return {
    key: id,
    label: headline,
    nesting: isNested ? 'child' : undefined,
    detail: joinFacts(
      count > 1 ? `×${formatNumber(count)}` : clockTime(first?.ms),
      !isActive(standing) && standing,
      delays.length > 0 && `back-off ${ladderOf(delays)}`,
    ),
    badge: causeBadge(cause),
    line,
    uri,
    marks: [...evidenceMarks(lane, scale), ...traces.flatMap((trace) => recoveryMarks(trace, scale))].sort(
      (a, b) => a.fromMs - b.fromMs,
    ),
  };
}

function recoveryMarks({ recovery, uri }: Trace, scale: Scale): TimelineMark[] {
  if (!recovery || !scale.touches(recovery.ms)) return [];
  const { line, ms } = recovery;
  const title = joinFacts(scale.timeText(ms), 'recovered');
  return [{ fromMs: ms, toMs: ms, shape: 'dot', badge: 'recovered', line, uri, title }];
}

interface Column extends Pick<TimelineMark, 'fromMs' | 'line' | 'uri'> {
  waitMs: number;
  count: number;
}

/** One mark for each column, which lasts as long as the longest wait that starts there. */
function evidenceMarks({ traces, cause }: Lane, scale: Scale): TimelineMark[] {
  const columns = new Map<number, Column>();
  for (const { evidence, timeOf, uri } of traces) {
    for (const seen of evidence) {
      const [fromMs, waitMs] = [timeOf(seen), (seen.delay ?? 0) * 1000];
      if (!scale.touches(fromMs, fromMs + waitMs)) continue;
      const column = columns.get(scale.columnOf(fromMs)) ?? { fromMs, line: seen.line, uri, waitMs, count: 0 };
      column.count++;
      column.waitMs = Math.max(column.waitMs, waitMs);
      columns.set(scale.columnOf(fromMs), column);
    }
  }
  return Array.from(columns.values(), ({ fromMs, line, uri, waitMs, count }): TimelineMark => {
    const caption = waitMs > 0 ? formatDuration(waitMs) : undefined;
    const title = joinFacts(scale.timeText(fromMs), count > 1 && plural(count, 'line'), caption && `waits ${caption}`);
    const shape = caption ? 'wait' : 'tick';
    return { fromMs, toMs: fromMs + waitMs, shape, badge: cause.severity, line, uri, title, caption };
  });
}

/** With a row for each kind of change above the problems, since those often begin at one. */
export function withChanges(timeline: Timeline | null, { overview, uriOf }: ReportSource): Timeline | null {
  if (!timeline) return null;
  const { fromMs, toMs } = timeline.range;
  const inRange = overview.changes.flatMap(({ ms, kind, text, path, line }) => {
    if (ms === null || ms < fromMs || ms > toMs) return [];
    const place = { line: line - 1, uri: uriOf(path), title: joinFacts(timeText(ms), text) };
    const mark: TimelineMark = { ...place, fromMs: ms, toMs: ms, shape: 'diamond', badge: 'changed' };
    return { kind, text, mark };
  });
  const rows = Array.from(
    groupBy(inRange, ({ kind }) => kind),
    ([kind, changes]): TimelineRow => {
      const [marks, first] = [changes.map(({ mark }) => mark), changes[0]];
      const label = changes.length === 1 && first ? first.text : `${formatNumber(changes.length)} changes`;
      return {
        key: kind,
        label,
        detail: kind,
        badge: 'changed',
        line: first?.mark.line ?? null,
        uri: first?.mark.uri,
        marks,
      };
    },
  );
  if (rows.length === 0) return timeline;
  const note = joinFacts(
    formatNumber(inRange.length),
    overview.omitted.changes > 0 && 'only those nearest to the failure',
  );
  const section = { kind: 'waterfall', title: 'Changes', note, rows } as const;
  return { ...timeline, sections: [section, ...timeline.sections] };
}

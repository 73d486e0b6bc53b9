import { formatDuration } from '../../core/text/duration';
import { figure, plural } from '../../core/text/phrases';
import type { Mark } from '../../core/text/position';
import { isActive } from '../../incident/cause';
import { ladderOf } from '../../problems/message';
import type { TimelineMark, TimelineRow, TimelineSection } from '../../protocol/timeline';
import type { Share } from '../incident/judgement';
import { causeBadge, clockTime, joinFacts } from '../labels';
import type { Scale } from './scale';

const MOST_LANES = 40;

export type TimeAtLine = (line: number) => number;

/** The success that ended it, in this log. */
const recoveryOf = ({ problems }: Share): Mark | null => problems[0]?.recovery ?? null;

/** A lane for each cause and effect that shows in the range, in the incident's order. */
export function problemSection(shares: readonly Share[], timeAt: TimeAtLine, scale: Scale): TimelineSection {
  const inRange = shares.filter((share) => {
    const recovery = recoveryOf(share);
    return (
      share.evidence.some(({ line, ms, delay }) => {
        const at = ms ?? timeAt(line);
        return scale.touches(at, at + (delay ?? 0) * 1000);
      }) ||
      (recovery !== null && scale.touches(timeAt(recovery.line)))
    );
  });
  const count = figure(inRange.length);
  return {
    kind: 'problems',
    title: 'Problems',
    note: inRange.length > MOST_LANES ? `the worst ${MOST_LANES} of ${count}; zoom in for the others` : count,
    rows: inRange.slice(0, MOST_LANES).map((share) => laneOf(share, timeAt, scale)),
  };
}

function laneOf(share: Share, timeAt: TimeAtLine, scale: Scale): TimelineRow {
  const { cause, parent, problems } = share;
  const { id, headline, count, standing } = cause;
  const { first, delays = [], mark = cause.mark } = problems[0] ?? {};
  const recovery = recoveryOf(share);
  const marks = evidenceMarks(share, timeAt, scale);
  const ms = recovery ? timeAt(recovery.line) : Number.NaN;
  if (recovery && scale.touches(ms)) {
    const title = joinFacts(scale.timeText(ms), 'recovered');
    marks.push({ fromMs: ms, toMs: ms, shape: 'dot', badge: 'recovered', line: recovery.line, title });
  }
  return {
    key: id,
    label: parent ? `↳ ${headline}` : headline,
    detail: joinFacts(
      count > 1 ? `×${figure(count)}` : clockTime(first?.ms),
      !isActive(standing) && standing,
      delays.length > 0 && `back-off ${ladderOf(delays)}`,
    ),
    badge: causeBadge(cause),
    line: mark.line,
    marks: marks.sort((a, b) => a.fromMs - b.fromMs),
  };
}

/** One mark for each column, which lasts as long as the longest wait that starts there. */
function evidenceMarks({ evidence, cause: { severity } }: Share, timeAt: TimeAtLine, scale: Scale): TimelineMark[] {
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

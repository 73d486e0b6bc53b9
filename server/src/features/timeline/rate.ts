import { LEVELS, type Level } from '../../core/records/record';
import { formatDuration } from '../../core/text/duration';
import { figure, plural } from '../../core/text/phrases';
import type { Severity } from '../../protocol/editor';
import type { TimelineMark, TimelineRow, TimelineSection } from '../../protocol/timeline';
import { joinFacts } from '../labels';
import type { RecordTimes } from './record-times';
import type { Scale } from './scale';

interface Strip {
  readonly label: string;
  readonly noun: string;
  readonly badge: Severity;
  readonly levels: readonly Level[];
}

/** A strip with its own scale for each, because stacked on thousands of other records one error would not show. */
const STRIPS: readonly Strip[] = [
  { label: 'Errors', noun: 'error', badge: 'error', levels: ['error', 'fatal'] },
  { label: 'Warnings', noun: 'warning', badge: 'warning', levels: ['warning'] },
  { label: 'Other', noun: 'record', badge: 'info', levels: ['none', 'debug', 'info'] },
];

export function rateSection(records: RecordTimes, scale: Scale): TimelineSection {
  return {
    kind: 'rate',
    title: 'Records',
    note: `by logged level, in columns of ${formatDuration(scale.columnMs)}`,
    rows: records.lines.length > 0 ? STRIPS.map((strip) => stripRow(strip, records, scale)) : [],
  };
}

function stripRow(strip: Strip, { lines, times, levels }: RecordTimes, scale: Scale): TimelineRow {
  const wanted = LEVELS.map((level) => strip.levels.includes(level));
  const columns = Array.from({ length: scale.columns }, () => ({ count: 0, line: 0 }));
  for (let index = 0; index < times.length; index++) {
    const ms = times[index] ?? 0;
    const column = wanted[levels[index] ?? 0] && scale.touches(ms) ? columns[scale.columnOf(ms)] : undefined;
    if (column && column.count++ === 0) column.line = lines[index] ?? 0;
  }

  const { label, noun, badge } = strip;
  const peak = Math.max(...columns.map(({ count }) => count));
  const total = columns.reduce((sum, { count }) => sum + count, 0);
  const marks = columns.flatMap(({ count, line }, column): TimelineMark[] => {
    const range = scale.rangeOf(column);
    const title = joinFacts(scale.timeText(range.fromMs), plural(count, noun));
    return count > 0 ? [{ ...range, shape: 'column', badge, line, title, height: count / peak }] : [];
  });
  const detail = joinFacts(figure(total), peak > 1 && `peak ${figure(peak)}`);
  return { key: badge, label, detail, badge, line: marks[0]?.line ?? null, marks };
}

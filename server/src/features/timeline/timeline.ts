import type { Log } from '../../analysis/log';
import { LEVELS, type Level } from '../../core/records/record';
import { byLine, partitionPoint } from '../../core/state/sorted';
import { formatDuration } from '../../core/text/duration';
import { formatNumber, plural } from '../../core/text/phrases';
import { spanOver } from '../../incident/clocks';
import { spanOfTimes } from '../../incident/occurrence-stats';
import type { Severity } from '../../protocol/editor';
import type { Timeline, TimelineMark, TimelineQuery, TimelineRow, TimelineSection } from '../../protocol/report';
import type { CauseInLog, Judgement } from '../incident/judgement';
import { joinFacts } from '../labels';
import type { Pace } from '../pace';
import { type Lane, problemSection } from './lanes';
import { type Scale, scaleFor, widened } from './scale';
import { jobSection, requestSection, timesOfExchange, timesOfJob } from './waterfall';

type TimeAtLine = (line: number) => number;

/** What the page draws for a range of time. Its size depends on the page, not on the log. */
export async function timelineOf(
  log: Log,
  { causesInLog }: Judgement,
  query: TimelineQuery,
  pace: Pace,
): Promise<Timeline | null> {
  const { exchanges, jobs, dated } = log.analysis;
  const records = known.get(log) ?? (await readTimes(log, pace));
  known.set(log, records);
  const extent = widened(
    spanOver([spanOfTimes(records.times), ...exchanges.map(timesOfExchange), ...jobs.map(timesOfJob)]),
  );
  if (!extent) return null;
  const range = query.range ?? extent;
  const scale = scaleFor(query, extent);
  const timeAt = clockOf(log, records);
  const sections = [
    rateSection(records, scale),
    problemSection(
      causesInLog.map((found) => laneOf(found, timeAt)),
      scale,
    ),
    jobSection(jobs, query.opened, scale),
    requestSection(exchanges, scale),
  ];
  const dates = records.lines.length === 0 ? 'none' : dated ? 'whole' : 'yearless';
  return { extent, range, dates, sections: sections.filter(({ rows }) => rows.length > 0) };
}

function laneOf({ cause, parent, problems: [best], evidence }: CauseInLog, timeAt: TimeAtLine): Lane {
  const recovery = best?.recovery ? { line: best.recovery.line, ms: timeAt(best.recovery.line) } : null;
  return {
    cause,
    parent,
    line: (best ?? cause).mark.line,
    traces: [{ evidence, recovery, timeOf: ({ line, ms }) => ms ?? timeAt(line) }],
  };
}

/** A line without a time of its own is drawn at the last record before it, or in terminal output, the last state. */
function clockOf({ analysis: { jobs } }: Log, { lines, times }: RecordTimes): TimeAtLine {
  if (lines.length > 0) return (line) => times[Math.max(0, partitionPoint(lines, (at) => at <= line) - 1)] ?? 0;
  const states = jobs.flatMap((job) => job.states.filter((state) => state.startMs !== null)).sort(byLine);
  return (line) => states[Math.max(0, partitionPoint(states, (state) => state.line <= line) - 1)]?.startMs ?? 0;
}

/** The records that have a time, as columns in order of line. Zooming reads only these. */
interface RecordTimes {
  readonly lines: readonly number[];
  readonly times: Float64Array;
  /** Indices into `LEVELS`. */
  readonly levels: Uint8Array;
}

const known = new WeakMap<Log, RecordTimes>();

async function readTimes(log: Log, pace: Pace): Promise<RecordTimes> {
  const { lineCount } = log.analysis;
  const lines: number[] = [];
  const [times, levels] = [new Float64Array(lineCount), new Uint8Array(lineCount)];
  for (let line = 0; line < lineCount; line++) {
    if (pace.isDue()) await pace.pause();
    const { recordLine, ms, level } = log.factsAt(line);
    if (recordLine !== line || ms === null) continue;
    times[lines.length] = ms;
    levels[lines.length] = LEVELS.indexOf(level);
    lines.push(line);
  }
  return { lines, times: times.subarray(0, lines.length), levels: levels.subarray(0, lines.length) };
}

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

function rateSection(records: RecordTimes, scale: Scale): TimelineSection {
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
  const detail = joinFacts(formatNumber(total), peak > 1 && `peak ${formatNumber(peak)}`);
  return { key: badge, label, detail, badge, line: marks[0]?.line ?? null, marks };
}

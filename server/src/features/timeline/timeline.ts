import type { Log } from '../../analysis/log';
import { byLine, partitionPoint } from '../../core/state/sorted';
import type { TimeRange } from '../../protocol/logged-time';
import type { Timeline, TimelineQuery } from '../../protocol/timeline';
import type { Judgement } from '../incident/judgement';
import type { Pace } from '../pace';
import { problemSection, type TimeAtLine } from './lanes';
import { rateSection } from './rate';
import { type RecordTimes, recordTimesOf } from './record-times';
import { Scale } from './scale';
import { timesOfExchange, timesOfJob, union } from './spans';
import { jobSection, requestSection } from './waterfall';

const MOST_COLUMNS = 400;

/** What the page draws for a range of time. Its size depends on the page, not on the log. */
export async function timelineOf(
  log: Log,
  { shares }: Judgement,
  query: TimelineQuery,
  pace: Pace,
): Promise<Timeline | null> {
  const { exchanges, jobs, dated } = log.analysis;
  const records = await recordTimesOf(log, pace);
  const extent = extentOf(log, records);
  if (!extent) return null;
  const range = query.range ?? extent;
  const scale = new Scale(range, Math.max(1, Math.min(MOST_COLUMNS, Math.round(query.columns))));
  const sections = [
    rateSection(records, scale),
    problemSection(shares, clockOf(log, records), scale),
    jobSection(jobs, query.opened, scale),
    requestSection(exchanges, scale),
  ];
  const dates = records.lines.length === 0 ? 'none' : dated ? 'whole' : 'yearless';
  return { extent, range, dates, sections: sections.filter(({ rows }) => rows.length > 0) };
}

function extentOf({ analysis: { exchanges, jobs } }: Log, { times }: RecordTimes): TimeRange | null {
  let [fromMs, toMs] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const ms of times) {
    if (ms < fromMs) fromMs = ms;
    if (ms > toMs) toMs = ms;
  }
  let extent = times.length > 0 ? { fromMs, toMs } : null;
  for (const exchange of exchanges) extent = union(extent, timesOfExchange(exchange));
  for (const job of jobs) extent = union(extent, timesOfJob(job));
  // A log of one instant still needs a width.
  return extent && extent.toMs - extent.fromMs < 1 ? { fromMs: extent.fromMs, toMs: extent.fromMs + 1000 } : extent;
}

/** A line without a time of its own is drawn at the last record before it, or in terminal output, the last state. */
function clockOf({ analysis: { jobs } }: Log, { lines, times }: RecordTimes): TimeAtLine {
  if (lines.length > 0) return (line) => times[Math.max(0, partitionPoint(lines, (at) => at <= line) - 1)] ?? 0;
  const states = jobs.flatMap((job) => job.states.filter((state) => state.startMs !== null)).sort(byLine);
  return (line) => states[Math.max(0, partitionPoint(states, (state) => state.line <= line) - 1)]?.startMs ?? 0;
}

import type { Log } from '../../analysis/log';
import { byLine, partitionPoint } from '../../core/state/sorted';
import type { TimeRange } from '../../protocol/logged-time';
import type { Timeline, TimelineQuery } from '../../protocol/timeline';
import type { Judgement, Share } from '../incident/judgement';
import type { Pace } from '../pace';
import { type Lane, problemSection } from './lanes';
import { rateSection } from './rate';
import { type RecordTimes, recordTimesOf } from './record-times';
import { scaleFor, widened } from './scale';
import { timesOfExchange, timesOfJob, union } from './spans';
import { jobSection, requestSection } from './waterfall';

type TimeAtLine = (line: number) => number;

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
  const scale = scaleFor(query, extent);
  const timeAt = clockOf(log, records);
  const sections = [
    rateSection(records, scale),
    problemSection(
      shares.map((share) => laneOf(share, timeAt)),
      scale,
    ),
    jobSection(jobs, query.opened, scale),
    requestSection(exchanges, scale),
  ];
  const dates = records.lines.length === 0 ? 'none' : dated ? 'whole' : 'yearless';
  return { extent, range, dates, sections: sections.filter(({ rows }) => rows.length > 0) };
}

function laneOf({ cause, parent, problems: [best], evidence }: Share, timeAt: TimeAtLine): Lane {
  const recovery = best?.recovery ? { line: best.recovery.line, ms: timeAt(best.recovery.line) } : null;
  return {
    cause,
    isEffect: parent !== null,
    line: (best ?? cause).mark.line,
    traces: [{ evidence, recovery, timeOf: ({ line, ms }) => ms ?? timeAt(line) }],
  };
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
  return widened(extent);
}

/** A line without a time of its own is drawn at the last record before it, or in terminal output, the last state. */
function clockOf({ analysis: { jobs } }: Log, { lines, times }: RecordTimes): TimeAtLine {
  if (lines.length > 0) return (line) => times[Math.max(0, partitionPoint(lines, (at) => at <= line) - 1)] ?? 0;
  const states = jobs.flatMap((job) => job.states.filter((state) => state.startMs !== null)).sort(byLine);
  return (line) => states[Math.max(0, partitionPoint(states, (state) => state.line <= line) - 1)]?.startMs ?? 0;
}

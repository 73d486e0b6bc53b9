// Ranges of time, and the ticks that label them.
import { DAY_MS, type Dates, dateText, type TimeRange, timeText } from '../../../server/src/protocol/logged-time';

/** The axis counts in whole milliseconds. */
const SHORTEST_MS = 5;

export function lengthOf({ fromMs, toMs }: TimeRange): number {
  return toMs - fromMs;
}

/** 0 at the start of a range and 1 at its end. */
export function fractionOf(ms: number, range: TimeRange): number {
  return (ms - range.fromMs) / lengthOf(range);
}

export function timeAt(fraction: number, range: TimeRange): number {
  return range.fromMs + fraction * lengthOf(range);
}

/** A range of about this length around a moment, moved to lie within the log. Null once it would show all of it. */
export function rangeAround(middleMs: number, lengthMs: number, extent: TimeRange): TimeRange | null {
  const length = Math.max(SHORTEST_MS, lengthMs);
  if (length >= lengthOf(extent)) return null;
  const fromMs = Math.max(extent.fromMs, Math.min(middleMs - length / 2, extent.toMs - length));
  return { fromMs, toMs: fromMs + length };
}

export function percent(fraction: number): string {
  return `${100 * Math.max(0, Math.min(1, fraction))}%`;
}

const ROUND_STEPS_MS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60_000),
  ...[1, 2, 3, 6, 12, 24].map((hours) => hours * 3_600_000),
];

interface Tick {
  readonly ms: number;
  readonly text: string;
}

/** At most about `most` round times in a range. Midnight is named by its date. */
export function ticksIn(range: TimeRange, most: number, dates: Dates): Tick[] {
  const leastMs = lengthOf(range) / Math.max(1, most);
  const stepMs = ROUND_STEPS_MS.find((step) => step >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
  const ticks: Tick[] = [];
  for (let ms = Math.ceil(range.fromMs / stepMs) * stepMs; ms <= range.toMs; ms += stepMs) {
    const time = timeText(ms, stepMs).slice(0, stepMs < 60_000 ? undefined : 'hh:mm'.length);
    ticks.push({ ms, text: (ms % DAY_MS === 0 && dateText(ms, dates)) || time });
  }
  return ticks;
}

/** `Jan 5 23:58:00 – Jan 6 00:02:00` */
export function rangeText(range: TimeRange, dates: Dates): string {
  const [fromDate, toDate] = [dateText(range.fromMs, dates), dateText(range.toMs, dates)];
  const stepMs = lengthOf(range) / 10;
  const end = `${toDate === fromDate ? '' : `${toDate} `}${timeText(range.toMs, stepMs)}`;
  return `${fromDate} ${timeText(range.fromMs, stepMs)} – ${end}`.trimStart();
}

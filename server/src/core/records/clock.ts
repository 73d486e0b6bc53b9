import { detach } from '../text/detach';
import { numberAt } from '../text/digits';
import { DAY_MS, HOUR_MS } from '../text/duration';
import { memoised } from '../text/memo';
import type { Moment } from './record';

export interface Clock {
  /** The time that a stamp on a line stands for, on the axis of `Moment.ms`. */
  read(stamp: string, line: number): number | null;
}

const ENGLISH_MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const LOCALES = 'en de fr es it pt nl sv da nb fi pl cs sk hu ro tr el ru uk bg ca id'.split(' ');

/** Each month's names in every locale, as a date has them and as they stand alone. Loading them takes a while. */
let monthNames: readonly (readonly string[])[] | undefined;

function loadMonthNames(): string[][] {
  const formats = LOCALES.flatMap((locale) => [
    new Intl.DateTimeFormat(locale, { month: 'long', day: 'numeric', timeZone: 'UTC' }),
    new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' }),
    new Intl.DateTimeFormat(locale, { month: 'short', timeZone: 'UTC' }),
  ]);
  return ENGLISH_MONTHS.map((_, month) =>
    formats.flatMap((format) =>
      format
        .formatToParts(Date.UTC(2001, month))
        .flatMap(({ type, value }) => (type === 'month' ? value.toLowerCase() : [])),
    ),
  );
}

const foreignMonth = memoised((name): number => {
  monthNames ??= loadMonthNames();
  const start = name.toLowerCase().replace(/\.$/, '');
  const months = monthNames.flatMap((known, month) => (known.some((full) => full.startsWith(start)) ? month : []));
  return months.length === 1 ? (months[0] ?? -1) : -1;
});

/** From 0, for `Mar`, `Mär` or `févr.`. It is -1 for a name that is unknown, or means two months in two languages. */
function monthNamed(name: string): number {
  const month = ENGLISH_MONTHS.indexOf(name);
  return month >= 0 ? month : foreignMonth(name);
}

// 2023-09-18T21:40:13.5Z   2020/02/19 06:12:44   1225 03:50:27.253886   Mar  5 08:14:06   3月 05 08:14:06   03:00:12
const MINUTE = new RegExp(
  String.raw`(?:(?:(?<year>\d{4})[-/](?<month>\d\d)[-/]|(?<bareMonth>\d\d|\d(?=[月월]))(?:[月월] {1,3})?|(?<monthName>[^\s\d]{3,7}) {1,3})(?<day>\d\d?)[T ] {0,2})?` +
    String.raw`(?<hour>\d\d):(?<minute>\d\d):(?=\d\d)`,
);
// From seconds to nanoseconds since 1970, or seconds since boot:  1709626446.117   1.7096e+09   [  42.117735]
const NUMBER = /^\[? *(?<value>\d{1,19}(?:\.\d{1,20})?(?:[eE]\+?\d\d?)?)\]?$/;

/** Not a leap year, like most. */
const ASSUMED_YEAR = 2001;
const ASSUMED_LEAP_YEAR = 2000;
/** What the last of so many decimals is worth. */
const FRACTION_MS = Array.from({ length: 10 }, (_, digits) => 10 ** (3 - digits));
const ZONE_STEP_MS = HOUR_MS / 2;
const SAME_TIME_MS = 5000;
const WIDEST_ZONE_MS = 14 * HOUR_MS;

/** The difference of zones that explains a difference of times to within `slackMs`, if any does. */
export function zoneIn(differenceMs: number, slackMs: number): number | undefined {
  const zoneMs = Math.round(differenceMs / ZONE_STEP_MS) * ZONE_STEP_MS;
  return Math.abs(differenceMs - zoneMs) <= slackMs && Math.abs(zoneMs) <= WIDEST_ZONE_MS ? zoneMs : undefined;
}
/** Among stamps without a date, a longer step back is taken for a step forward, into the next day. */
const LONGEST_STEP_BACK_MS = 2 * HOUR_MS;

/** `06.009781` in milliseconds. */
function secondsIn(stamp: string, at: number): number {
  const whole = numberAt(stamp, at, 2) * 1000;
  const point = stamp[at + 2];
  if (point !== '.' && point !== ',') return whole;
  let digits = 0;
  let fraction = 0;
  for (const most = Math.min(9, stamp.length - at - 3); digits < most; digits++) {
    const digit = stamp.charCodeAt(at + 3 + digits) - 0x30;
    if (digit < 0 || digit > 9) break;
    fraction = fraction * 10 + digit;
  }
  // Salt before 2016.11 rounds 999.5 ms up to `,1000`.
  return whole + (point === ',' && digits === 4 && fraction === 1000 ? 1000 : fraction * (FRACTION_MS[digits] ?? 0));
}

/** A smaller number is a time since boot. */
const LEAST_SINCE_1970 = 1e9;

const MOST_SINCE_1970 = 1e19;

function msSince1970(value: number): number {
  if (value < 1e11) return value * 1000;
  return value < 1e14 ? value : value / (value < 1e17 ? 1e3 : 1e6);
}

/** How far a stamp that ends in `+02:00` or `-0500` is ahead of UTC. */
function offsetIn(stamp: string): number | undefined {
  const at = stamp.length - (stamp[stamp.length - 3] === ':' ? 6 : 5);
  const sign = stamp[at];
  if (sign !== '+' && sign !== '-') return undefined;
  const ms = numberAt(stamp, at + 1, 2) * HOUR_MS + numberAt(stamp, stamp.length - 2, 2) * 60_000;
  return sign === '+' ? ms : -ms;
}

/** A stamp for people to read, and safe to keep. */
export function stampText(stamp: string): string {
  const value = stamp.includes(':') ? 0 : Number(stamp);
  return value >= LEAST_SINCE_1970 && value < MOST_SINCE_1970
    ? new Date(msSince1970(value)).toISOString()
    : detach(stamp);
}

/** Otherwise it is only a time of day, or one since boot. */
export function hasDate({ text }: Moment): boolean {
  return MINUTE.exec(text)?.groups?.day !== undefined;
}

/**
 * Puts every stamp of a log on one axis. klog and syslog give no year, some wrappers give no date, and JSON records
 * give UTC beside local times; what is missing is taken from the stamps before.
 */
export class LogClock implements Clock {
  /** The axis has the log's real year. */
  dated = false;
  private latest: number | null = null;
  /** Years to add to a stamp that has one, where stamps without a year came first. */
  private yearShift: number | null = null;
  private latestWasLocal = false;
  private latestHadDate = false;
  /** How far the axis is ahead of UTC, once a stamp has named a zone. */
  private zoneMs: number | undefined = undefined;
  private latestUptime = 0;
  private bootMs: number | undefined = undefined;
  private minute: Moment | undefined = undefined;

  read(text: string): number | null {
    // Most stamps are of the same minute as the last, and need only their seconds read.
    if (!this.minute || !text.startsWith(this.minute.text)) {
      const match = MINUTE.exec(text);
      if (!match?.groups) return this.readNumber(text);
      const timeOfDay = Number(match.groups.hour) * HOUR_MS + Number(match.groups.minute) * 60_000;
      this.minute = {
        text: detach(text.slice(0, match.index + match[0].length)),
        ms: this.midnight(match.groups, timeOfDay) + timeOfDay,
      };
      this.latestHadDate = match.groups.day !== undefined;
    }
    const ms = this.minute.ms + secondsIn(text, this.minute.text.length);
    return this.advance(ms, text[text.length - 1] === 'Z' ? 0 : offsetIn(text));
  }

  /** Where a time that data tells of lies on the axis. It is not the log's own, so it gives the clock only its year. */
  place(utcMs: number): number {
    const date = new Date(utcMs);
    const ms = date.setUTCFullYear(this.yearOnAxis(date.getUTCFullYear()));
    this.latest ??= ms;
    this.zoneMs ??= 0;
    return ms + this.zoneMs;
  }

  private readNumber(stamp: string): number | null {
    const value = Number(NUMBER.exec(stamp)?.groups?.value);
    if (!(value < MOST_SINCE_1970)) return null;
    if (value < LEAST_SINCE_1970) {
      // Time since boot has a place on the axis only once a real time has been seen.
      // Where it falls back, the machine has booted again.
      if (value < this.latestUptime / 2) this.bootMs = undefined;
      this.latestUptime = value;
      if (this.latest !== null) this.bootMs ??= this.latest - value * 1000;
      return this.bootMs === undefined ? null : this.bootMs + value * 1000;
    }
    const ms = msSince1970(value);
    const date = new Date(ms);
    const midnight = Date.UTC(this.yearOnAxis(date.getUTCFullYear()), date.getUTCMonth(), date.getUTCDate());
    return this.advance(midnight + (ms % DAY_MS), 0);
  }

  private midnight(
    { year, month, bareMonth, monthName, day }: Partial<Record<string, string>>,
    timeOfDay: number,
  ): number {
    const monthIndex = monthName ? monthNamed(monthName) : Number(month ?? bareMonth) - 1;
    if (year) return Date.UTC(this.yearOnAxis(Number(year)), monthIndex, Number(day));
    const near =
      this.latest ?? Date.UTC(monthIndex === 1 && day === '29' ? ASSUMED_LEAP_YEAR : ASSUMED_YEAR, 0, 1) + timeOfDay;
    // Without a date or a year, take the one that puts the stamp nearest to the last: that crosses midnight and New Year.
    const stepBackMs = this.latestHadDate ? DAY_MS / 2 : LONGEST_STEP_BACK_MS;
    if (!(monthIndex >= 0)) return Math.ceil((near - stepBackMs - timeOfDay) / DAY_MS) * DAY_MS;
    const nearYear = new Date(near).getUTCFullYear();
    const midnight = Date.UTC(nearYear, monthIndex, Number(day));
    const years = this.latest === null ? 0 : Math.round((near - midnight) / (365 * DAY_MS));
    return years === 0 ? midnight : Date.UTC(nearYear + years, monthIndex, Number(day));
  }

  private yearOnAxis(year: number): number {
    this.yearShift ??= this.latest === null ? 0 : new Date(this.latest).getUTCFullYear() - year;
    this.dated = this.yearShift === 0;
    return year + this.yearShift;
  }

  /** `offsetMs` is undefined for a local time of no known zone. */
  private advance(ms: number, offsetMs: number | undefined): number {
    if (offsetMs !== undefined && this.latestWasLocal && this.latest !== null)
      this.zoneMs = zoneIn(this.latest - (ms - offsetMs), SAME_TIME_MS) ?? this.zoneMs;
    this.zoneMs ??= offsetMs;
    this.latestWasLocal = offsetMs === undefined;
    this.latest = offsetMs === undefined ? ms : ms - offsetMs + (this.zoneMs ?? 0);
    return this.latest;
  }
}

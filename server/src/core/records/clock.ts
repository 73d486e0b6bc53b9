import { detach } from '../text/detach';
import { numberAt } from '../text/digits';
import { DAY_MS, HOUR_MS } from '../text/duration';
import type { Moment } from './record';

export interface Clock {
  /** The moment that a stamp on a line stands for. */
  read(stamp: string, line: number): Moment | null;
}

const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';
// 2023-09-18T21:40:13.5Z   2020/02/19 06:12:44   1225 03:50:27.253886   Mar  5 08:14:06   03:00:12
const MINUTE = new RegExp(
  String.raw`(?:(?:(?<year>\d{4})[-/](?<month>\d\d)[-/]|(?<klogMonth>\d\d)|(?<monthName>[A-Z][a-z]{2}) {1,2})(?<day>\d\d?)[T ] {0,2})?` +
    String.raw`(?<hour>\d\d):(?<minute>\d\d):(?=\d\d)`,
);
// Seconds, milliseconds or microseconds since 1970, or seconds since boot
const NUMBER = /^\[? *(?<value>\d{1,16}(?:\.\d{1,12})?)\]?$/;

/** Not a leap year, like most. */
const ASSUMED_YEAR = 2001;
const ASSUMED_LEAP_YEAR = 2000;
/** What the last of so many decimals is worth. */
const FRACTION_MS = Array.from({ length: 10 }, (_, digits) => 10 ** (3 - digits));
const ZONE_STEP_MS = HOUR_MS / 2;
const SAME_TIME_MS = 5000;

/** `06.009781` in milliseconds. */
function secondsIn(stamp: string): number {
  const whole = numberAt(stamp, 0, 2) * 1000;
  const point = stamp[2];
  if (point !== '.' && point !== ',') return whole;
  let digits = 0;
  let fraction = 0;
  for (const most = Math.min(9, stamp.length - 3); digits < most; digits++) {
    const digit = stamp.charCodeAt(3 + digits) - 0x30;
    if (digit < 0 || digit > 9) break;
    fraction = fraction * 10 + digit;
  }
  // Salt before 2016.11 rounds 999.5 ms up to `,1000`.
  return whole + (point === ',' && digits === 4 && fraction === 1000 ? 1000 : fraction * (FRACTION_MS[digits] ?? 0));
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
  private zoneMs = 0;
  private bootMs: number | undefined = undefined;
  private minute: Moment | undefined = undefined;

  read(text: string): Moment | null {
    // Most stamps are of the same minute as the last, and need only their seconds read. `startsWith` would be slower.
    if (!this.minute || text.indexOf(this.minute.text) !== 0) {
      const match = MINUTE.exec(text);
      if (!match?.groups) return this.readNumber(text);
      const timeOfDay = Number(match.groups.hour) * HOUR_MS + Number(match.groups.minute) * 60_000;
      this.minute = {
        text: detach(text.slice(0, match.index + match[0].length)),
        ms: this.midnight(match.groups, timeOfDay) + timeOfDay,
      };
    }
    const seconds = detach(text.slice(this.minute.text.length));
    const ms = this.advance(this.minute.ms + secondsIn(seconds), seconds[seconds.length - 1] === 'Z');
    return { text: this.minute.text + seconds, ms };
  }

  private readNumber(stamp: string): Moment | null {
    const value = Number(NUMBER.exec(stamp)?.groups?.value);
    if (Number.isNaN(value)) return null;
    if (value < 1e9) {
      // Time since boot has a place on the axis only once a real time has been seen.
      if (this.latest !== null) this.bootMs ??= this.latest - value * 1000;
      return this.bootMs === undefined ? null : { text: detach(stamp), ms: this.bootMs + value * 1000 };
    }
    const ms = value < 1e11 ? value * 1000 : value < 1e14 ? value : value / 1000;
    const date = new Date(ms);
    const midnight = Date.UTC(this.yearOnAxis(date.getUTCFullYear()), date.getUTCMonth(), date.getUTCDate());
    return { text: date.toISOString(), ms: this.advance(midnight + (ms % DAY_MS), true) };
  }

  private midnight(
    { year, month, klogMonth, monthName, day }: Partial<Record<string, string>>,
    timeOfDay: number,
  ): number {
    const monthIndex = monthName ? MONTHS.indexOf(monthName) / 3 : Number(month ?? klogMonth) - 1;
    if (year) return Date.UTC(this.yearOnAxis(Number(year)), monthIndex, Number(day));
    const near =
      this.latest ?? Date.UTC(monthIndex === 1 && day === '29' ? ASSUMED_LEAP_YEAR : ASSUMED_YEAR, 0, 1) + timeOfDay;
    // Without a date or a year, take the one that puts the stamp nearest to the last: that crosses midnight and New Year.
    if (!(monthIndex >= 0)) return Math.round((near - timeOfDay) / DAY_MS) * DAY_MS;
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

  private advance(ms: number, utc: boolean): number {
    if (utc && this.latestWasLocal && this.latest !== null) {
      const gap = this.latest - ms;
      const zone = Math.round(gap / ZONE_STEP_MS) * ZONE_STEP_MS;
      if (Math.abs(gap - zone) < SAME_TIME_MS && Math.abs(zone) <= 14 * HOUR_MS) this.zoneMs = zone;
    }
    this.latestWasLocal = !utc;
    this.latest = utc ? ms + this.zoneMs : ms;
    return this.latest;
  }
}

import { hasDate } from '../core/records/clock';
import type { Moment } from '../core/records/record';
import { DAY_MS, formatDuration } from '../core/text/duration';
import { figure } from '../core/text/phrases';
import type { Problem } from './problem';

const LONGEST_LADDER = 7;

/** `10s → 20s → 40s`; a long one keeps its ends. */
export function ladderOf(delays: readonly number[]): string {
  const steps = (part: readonly number[]): string[] => part.map((seconds) => formatDuration(seconds * 1000));
  const shown =
    delays.length > LONGEST_LADDER ? [...steps(delays.slice(0, 2)), '…', ...steps(delays.slice(-2))] : steps(delays);
  return shown.join(' → ');
}

/** `11:12:09`, `11:12–11:40`, `10-30 23:50–10-31 00:10`: as logged, and no finer than tells the ends apart. */
export function timeSpanOf(first: Moment, last: Moment): string {
  const [from = '', to = ''] = [first, last].map(({ ms }) => new Date(ms).toISOString().replace('T', ' '));
  const cut = (start: number, end: number): string => `${from.slice(start, end)}–${to.slice(start, end)}`;
  if (from.slice(0, 19) === to.slice(0, 19)) return from.slice(11, 19);
  if (hasDate(first) && hasDate(last) && Math.floor(first.ms / DAY_MS) !== Math.floor(last.ms / DAY_MS))
    return cut(5, 16);
  return Math.abs(last.ms - first.ms) < 120_000 ? cut(11, 19) : cut(11, 16);
}

export const withoutStop = (sentence: string): string => sentence.replace(/\.$/, '');

export function withBackOff(headline: string, delays: readonly number[]): string {
  return delays.length > 0 ? `${withoutStop(headline)}, back-off ${ladderOf(delays)}` : headline;
}

/** ` (×9, 11:12–11:40)`, or nothing. */
export function tallyOf(count: number, ...others: readonly (string | null)[]): string {
  const facts = [count > 1 && `×${figure(count)}`, ...others].filter(Boolean);
  return facts.length > 0 ? ` (${facts.join(', ')})` : '';
}

type Parts = Pick<Problem, 'headline' | 'delays' | 'recovered' | 'count' | 'first' | 'last'>;

/** `Container api is in a crash loop: 56 restarts, last exit 255, back-off 40s (×9, 11:12–11:40)` */
export function messageOf({ headline, delays, recovered, count, first, last }: Parts, lastedMs: number | null): string {
  const said = withBackOff(headline, delays);
  const after = lastedMs === null ? '' : ` after ${formatDuration(lastedMs)}`;
  const tally = tallyOf(count, first && last && timeSpanOf(first, last));
  return recovered ? `${withoutStop(said)}; recovered${after}${tally}` : said + tally;
}

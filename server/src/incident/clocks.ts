import { zoneIn } from '../core/records/clock';
import { DAY_MS } from '../core/text/duration';
import type { Digest } from '../problems/digest';

const YEAR_MS = 365.25 * DAY_MS;
/** Logs that were collected together end this close to one another, and so do their first reports of one failure. */
const TOGETHER_MS = 120_000;

export interface TimeSpan {
  readonly fromMs: number;
  readonly toMs: number;
}

export function spanOver(spans: readonly (TimeSpan | undefined)[]): TimeSpan | undefined {
  return spans.reduce(
    (all, span) =>
      all && span ? { fromMs: Math.min(all.fromMs, span.fromMs), toMs: Math.max(all.toMs, span.toMs) } : (all ?? span),
    undefined,
  );
}

function spanOf({ runs }: Digest): TimeSpan | undefined {
  return spanOver(runs.map(({ fromMs, toMs }) => (fromMs === null || toMs === null ? undefined : { fromMs, toMs })));
}

/** The difference of zones that would explain a difference of times; 0 where none would, or none is needed. */
export const zoneBetweenLogs = (differenceMs: number): number => zoneIn(differenceMs, TOGETHER_MS) ?? 0;

/** klog gives no year, so its times take the one that puts them nearest to a log that does. */
export function yearShift(ms: number, nearMs: number): number {
  const date = new Date(ms);
  return date.setUTCFullYear(date.getUTCFullYear() + Math.round((nearMs - ms) / YEAR_MS)) - ms;
}

interface Timed {
  readonly digest: Digest;
  readonly span: TimeSpan;
  readonly yearMs: number;
}

/** Two signs must agree on a zone: the logs' ends, and their starts or the start of a failure that both report. */
function zoneShift(log: Timed, anchor: Timed, onsets: ReadonlyMap<string, number | undefined>): number {
  const zoneBetween = (anchorMs: number | undefined, ms: number | undefined): number =>
    anchorMs === undefined || ms === undefined ? 0 : zoneBetweenLogs(anchorMs + anchor.yearMs - ms - log.yearMs);
  const zoneMs = zoneBetween(anchor.span.toMs, log.span.toMs);
  const agrees =
    zoneBetween(anchor.span.fromMs, log.span.fromMs) === zoneMs ||
    log.digest.problems.some(({ id, first }) => zoneBetween(onsets.get(id), first?.ms) === zoneMs);
  return agrees ? zoneMs : 0;
}

/** For each log, what puts its times in the zone of the longest, and in the year of the longest that gives one. */
export function alignClocks(digests: readonly Digest[]): Map<Digest, number> {
  const spanned = digests
    .flatMap((digest) => {
      const span = spanOf(digest);
      return span ? { digest, span } : [];
    })
    .sort((a, b) => b.digest.lineCount - a.digest.lineCount);
  const nearMs = (spanned.find(({ digest }) => digest.dated) ?? spanned[0])?.span.toMs ?? 0;
  const logs = spanned.map(({ digest, span }) => ({
    digest,
    span,
    yearMs: digest.dated ? 0 : yearShift(span.toMs, nearMs),
  }));
  const [anchor] = logs;
  const onsets = new Map(anchor?.digest.problems.map(({ id, first }) => [id, first?.ms]));
  return new Map(logs.map((log) => [log.digest, log.yearMs + zoneShift(log, anchor ?? log, onsets)]));
}

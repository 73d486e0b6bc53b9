import { DAY_MS } from '../core/text/duration';
import type { Digest } from '../problems/digest';

const YEAR_MS = 365.25 * DAY_MS;

function endOf({ runs }: Digest): number | undefined {
  const end = runs.reduce((latest, { toMs }) => Math.max(latest, toMs ?? -Infinity), -Infinity);
  return Number.isFinite(end) ? end : undefined;
}

/** For each log, what puts its times on one axis. One without a year takes the year of the latest that has one. */
export function alignClocks(digests: readonly Digest[]): number[] {
  const anchor = digests.reduce(
    (latest, digest) => Math.max(latest, (digest.dated && endOf(digest)) || -Infinity),
    -Infinity,
  );
  return digests.map((digest) => {
    const end = endOf(digest);
    if (digest.dated || end === undefined || !Number.isFinite(anchor)) return 0;
    const date = new Date(end);
    return date.setUTCFullYear(date.getUTCFullYear() + Math.round((anchor - end) / YEAR_MS)) - end;
  });
}

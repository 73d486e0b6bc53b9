export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

// 1m20s  1.174402861s  21.111µs
const PART = /(?<amount>\d{1,19}(?:\.\d{1,19})?)(?<unit>ns|[uµμ]s|ms|s|m|h)/y;
const UNIT_MS: Readonly<Record<string, number>> = { ns: 1e-6, ms: 1, s: 1000, m: 60_000, h: HOUR_MS };
const MICROSECOND_MS = 1e-3;

/** A duration as Go prints it, in milliseconds. */
export function parseGoDuration(text: string): number | null {
  let ms: number | null = null;
  PART.lastIndex = 0;
  for (let groups = PART.exec(text)?.groups; groups; groups = PART.exec(text)?.groups) {
    ms = (ms ?? 0) + Number(groups.amount) * (UNIT_MS[groups.unit ?? ''] ?? MICROSECOND_MS);
  }
  return ms;
}

/** For people: `3ms`, `1.2s`, `40s`, `2m40s`, `5m`, `2h5m`. */
export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${ms < 1 ? Number(ms.toFixed(2)) : Math.round(ms)}ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(1))}s`;
  const seconds = Math.round(ms / 1000);
  const pair = (large: number, unit: string, small: number, smallUnit: string): string =>
    `${Math.floor(large)}${unit}${small >= 1 ? `${Math.floor(small)}${smallUnit}` : ''}`;
  if (seconds < 3600) return pair(seconds / 60, 'm', seconds % 60, 's');
  if (seconds < 172_800) return pair(seconds / 3600, 'h', (seconds % 3600) / 60, 'm');
  return pair(seconds / 86_400, 'd', (seconds % 86_400) / 3600, 'h');
}

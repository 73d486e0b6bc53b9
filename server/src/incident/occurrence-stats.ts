import type { TimeSpan } from './clocks';

/** When something happened, and how often. */
export interface OccurrenceStats extends TimeSpan {
  /** The longest of the last few pauses in its last episode. */
  readonly gapMs: number;
  /** Its last episode: the bursts since it last paused for far longer than it usually does. */
  readonly episode: { readonly fromMs: number; readonly bursts: number };
  /** How long its longest episode lasted. */
  readonly lastedMs: number;
}

/** Fewer may be a program's start-ups, or chance. */
export const STEADY_BURSTS = 5;
const RECENT_PAUSES = 4;
/** Occurrences in quick succession are one burst. */
const BURST_MS = 1000;
/** controller-runtime's back-off grows to 1,000 seconds. Whatever pauses for longer has stopped and begun again. */
const LONGEST_GAP_MS = 1100_000;
/** A back-off doubles its pauses, so a pause of several times the longest so far starts a new episode. */
const GAP_GROWTH = 4;
const ANY_GAP_MS = 90_000;
/** Pauses that differ by less than this share are a schedule, however long they are: an hourly backup. */
const PERIOD_JITTER = 0.02;

export function spanOfTimes(times: readonly number[] | Float64Array): TimeSpan | undefined {
  let fromMs = Infinity;
  let toMs = -Infinity;
  for (const ms of times) {
    if (ms < fromMs) fromMs = ms;
    if (ms > toMs) toMs = ms;
  }
  return times.length > 0 ? { fromMs, toMs } : undefined;
}

/** Most times come in order, which is cheaper to see than to sort. */
function ascending(times: readonly number[]): readonly number[] {
  let previous = -Infinity;
  for (const ms of times) {
    if (ms < previous) return times.toSorted((a, b) => a - b);
    previous = ms;
  }
  return times;
}

/** The times may come in any order. Undefined if there are none. */
export function statsOf(times: readonly number[]): OccurrenceStats | undefined {
  const sorted = ascending(times);
  const [fromMs] = sorted;
  if (fromMs === undefined) return undefined;
  let [toMs, burstMs, lastedMs, longestPauseMs, lastPauseMs] = [fromMs, fromMs, 0, 0, 0];
  const pauses: number[] = [];
  const episode = { fromMs, bursts: 1 };
  for (const ms of sorted) {
    const pauseMs = ms - toMs;
    toMs = ms;
    if (ms - burstMs < BURST_MS) continue;
    burstMs = ms;

    const isPeriodic = Math.abs(pauseMs - lastPauseMs) < PERIOD_JITTER * pauseMs;
    const goesOn = isPeriodic || pauseMs <= Math.min(LONGEST_GAP_MS, Math.max(ANY_GAP_MS, GAP_GROWTH * longestPauseMs));
    lastPauseMs = pauseMs;
    longestPauseMs = Math.max(longestPauseMs, pauseMs);
    pauses.push(pauseMs);
    episode.bursts = goesOn ? episode.bursts + 1 : 1;
    if (!goesOn) episode.fromMs = ms;
    if (episode.bursts >= STEADY_BURSTS) lastedMs = Math.max(lastedMs, ms - episode.fromMs);
  }
  const recentPauses = pauses.slice(pauses.length - Math.min(RECENT_PAUSES, episode.bursts - 1));
  return { fromMs, toMs, gapMs: Math.max(0, ...recentPauses), episode, lastedMs };
}

/** What goes on for this long is more than a glitch. */
export const SETTLED_MS = 20_000;
/** Silence shorter than this proves nothing. */
export const QUIET_MS = 120_000;

/** Whether it keeps coming back, as a retry does. */
export function recurs(stats: OccurrenceStats | undefined, leastMs: number = SETTLED_MS): boolean {
  return stats !== undefined && stats.episode.bursts >= 3 && stats.toMs - stats.episode.fromMs >= leastMs;
}

// When requests, jobs and states began and ended, where the log tells.

import type { Exchange } from '../../domains/http/exchanges/exchange';
import type { Job, State } from '../../domains/salt/job';
import type { TimeRange } from '../../protocol/logged-time';

export function timesOfExchange({ time, ms, line, responseLine }: Exchange): TimeRange | null {
  if (!time) return null;
  // A response that stands alone is logged when it ends.
  const fromMs = line === responseLine ? time.ms - (ms ?? 0) : time.ms;
  return { fromMs, toMs: fromMs + (ms ?? 0) };
}

export function timesOfState({ startMs, ms }: State): TimeRange | null {
  return startMs === null ? null : { fromMs: startMs, toMs: startMs + (ms ?? 0) };
}

/** Terminal output has times only in its states, and a job that was cut off lasts as far as its last state. */
export function timesOfJob({ time, ms, states }: Job): TimeRange | null {
  const own = time && { fromMs: time.ms, toMs: time.ms + (ms ?? 0) };
  return states.map(timesOfState).reduce(union, own);
}

export function union(a: TimeRange | null, b: TimeRange | null): TimeRange | null {
  return a && b ? { fromMs: Math.min(a.fromMs, b.fromMs), toMs: Math.max(a.toMs, b.toMs) } : (a ?? b);
}

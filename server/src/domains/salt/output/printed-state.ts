import type { LogRecord } from '../../../core/records/record';
import { DAY_MS } from '../../../core/text/duration';
import type { Evidence } from '../../../core/trackers/evidence';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { State } from '../job';
import type { Failure } from '../state-reason';

/** A state as an outputter printed it. */
export interface PrintedState extends Failure, Omit<State, 'attempts' | 'reason' | 'blockedBy'> {
  /** Where it says its result. */
  readonly verdict: Evidence;
  /** Where it says why, if that is on another line. */
  readonly commented?: Evidence | undefined;
  /** Its place in the run. States that are printed as data may come in any order. */
  readonly order?: number;
}

/** Null for a dry run's `None` or `Differs`. */
export function resultNamed(word: string = ''): boolean | null {
  if (/^(?:[Tt]rue|Clean|Changed)$/.test(word)) return true;
  return /^(?:[Ff]alse|Failed)$/.test(word) ? false : null;
}

/** `04:52:52.039059` as milliseconds on the day of a moment, or on the first of all days. */
export function startOnClock(started: string | undefined, nearMs: number | undefined): number | null {
  const ms = Date.parse(`1970-01-01T${started?.slice(0, 12)}Z`);
  return Number.isNaN(ms) ? null : ms + (nearMs === undefined ? 0 : Math.round((nearMs - ms) / DAY_MS) * DAY_MS);
}

export function evidenceOfPhrase(record: LogRecord, phrase: string): Evidence {
  const at = Math.max(0, record.head.lastIndexOf(phrase));
  return evidenceIn(record, at, at + phrase.length);
}

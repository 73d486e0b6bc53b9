import type { Evidence } from '../core/trackers/evidence';
import type { Operation } from './subject';

const isAfter = (a: Evidence, b: Evidence): boolean =>
  a.mark.line > b.mark.line || (a.mark.line === b.mark.line && a.mark.start > b.mark.start);

/** Whether one thing that failed has worked since. Trackers report late, so it goes by position and not by arrival. */
export class Watch {
  recovery: Evidence | undefined = undefined;
  /** The longest stretch from a failure to the success that ended it; null where the log has no times. */
  longestMs: number | null = null;
  private since: Evidence | undefined = undefined;
  private latest: Evidence | undefined = undefined;

  /** `name` is what a message calls the thing. */
  constructor(
    readonly operation: Operation,
    readonly name: string | null,
  ) {}

  /** Returns whether it has begun to wait for a success, for the first time or again. */
  fail(evidence: Evidence): boolean {
    if (this.recovery && isAfter(this.recovery, evidence)) return false;
    const begins = this.recovery !== undefined || !this.since;
    if (begins) this.since = evidence;
    if (!this.latest || isAfter(evidence, this.latest)) this.latest = evidence;
    this.recovery = undefined;
    return begins;
  }

  /** Returns whether it has recovered. */
  succeed(evidence: Evidence): boolean {
    if (!this.recovery && this.latest && isAfter(evidence, this.latest)) {
      this.recovery = { mark: evidence.mark, time: evidence.time, source: '' };
      const began = this.since?.time;
      if (began && evidence.time) this.longestMs = Math.max(this.longestMs ?? 0, evidence.time.ms - began.ms);
    }
    return this.recovery !== undefined;
  }
}

import type { Moment } from '../core/records/record';
import type { Mark } from '../core/text/position';
import type { Operation, Subject } from './subject';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];
export type ProblemKind = 'failure' | 'backoff' | 'exposure';

/** One cause with all its evidence. Its texts hold names from the log: printable and free of secrets, but untrusted. */
export interface Problem {
  /** Stays the same while the log grows. */
  readonly id: string;
  readonly code: string;
  readonly kind: ProblemKind;
  readonly severity: Severity;
  /** What fails; the first, where several things fail alike. */
  readonly subject: Subject | null;
  /** The operations that failed, and have not worked since. */
  readonly unrecovered: readonly Operation[];
  readonly recovered: boolean;
  /** The subject and the fact: `Container api is in a crash loop: 56 restarts, last exit 255`. */
  readonly headline: string;
  /** The headline with the back-off, the recovery, the count and the time span. */
  readonly message: string;
  /** What it means and what to look at next. */
  readonly explanation: string;
  /** A shell command to copy, never to run. */
  readonly command: string | null;
  /** The evidence that says it best. */
  readonly mark: Mark;
  /** All evidence, ascending. */
  readonly evidence: readonly Occurrence[];
  /** Occurrences; one may leave several pieces of evidence. */
  readonly count: number;
  readonly first: Moment | null;
  readonly last: Moment | null;
  readonly sources: readonly string[];
  /** A back-off's steps in seconds, without repeats in a row. */
  readonly delays: readonly number[];
  /** The success that ended it. */
  readonly recovery: Mark | null;
}

export interface Occurrence extends Mark {
  /** On the clock of `Moment.ms`. */
  readonly ms: number | null;
  /** The wait that it announces, in seconds. */
  readonly delay: number | null;
}

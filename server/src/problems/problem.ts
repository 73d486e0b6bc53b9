import type { Moment } from '../core/records/record';
import type { Mark } from '../core/text/position';
import type { Evidence } from '../core/trackers/evidence';
import type { BenignKind } from './known-message';
import type { Reason } from './reason';
import type { Rule } from './rule';
import type { Operation, Subject } from './subject';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];
export type ProblemKind = 'failure' | 'backoff' | 'exposure';

/** Worst first. */
export function bySeverity(a: { readonly severity: Severity }, b: { readonly severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** A problem that lasted longer is worth a warning after it has passed. */
export const BRIEF_MS = 60_000;

/**
 * Why a failure need not recur to matter. `exit`: it ended a process. `result`: it is how a job or a state ended, which
 * only a success of the same can undo. `current`: a table or an object says that this is how things are now.
 */
export type Finality = 'exit' | 'result' | 'current';

/** An operation that has not worked since it last failed. */
export interface FailedOperation {
  /** The success of any of these would end it. The first is the one that failed. */
  readonly awaits: readonly Operation[];
  readonly latest: Evidence;
}

/** An operation that failed and then worked. */
export interface RecoveredOperation {
  readonly awaits: readonly Operation[];
  readonly recovery: Evidence;
}

/** One cause with all its evidence. Its texts hold names from the log: printable and free of secrets, but untrusted. */
export interface Problem {
  /** Stays the same while the log grows. */
  readonly id: string;
  readonly code: string;
  readonly kind: ProblemKind;
  readonly severity: Severity;
  /** What fails; the first, where several things fail alike. */
  readonly subject: Subject | null;
  readonly unrecovered: readonly FailedOperation[];
  readonly recoveries: readonly RecoveredOperation[];
  readonly needs: readonly Subject[];
  readonly role: Rule['role'] | null;
  readonly finality: Finality | null;
  /** The sources whose process it ended. In any other it was only logged. */
  readonly exits: readonly string[];
  readonly blocked: boolean;
  /** Why its message is known to be no great matter. */
  readonly benign: BenignKind | null;
  /** The user has chosen its severity. */
  readonly hasUserSeverity: boolean;
  /** The templates of the errors that its first message wraps, outermost first. */
  readonly chain: readonly string[];
  /** The end of that chain which tells it from other failures; null if no part does. */
  readonly innermost: string | null;
  /** False for a message that only advises, or tells what was done. */
  readonly statesFailure: boolean;
  /** How long it says itself that it has gone on, as an event does; otherwise 0. */
  readonly statedSpanMs: number;
  /** Where its run, or a later run of the same program, went on to end well. */
  readonly outcome: Mark | null;
  /** How many lines without a time its command went on to print, or those up to a later command that ended well. */
  readonly linesAfter: number;
  /** What its rule found out, in the rule's own names. Links read these, and never a sentence. */
  readonly facts: Readonly<Record<string, unknown>>;
  readonly reason: Reason | null;
  readonly recovered: boolean;
  /** The subject and the fact: `Container api is in a crash loop: 56 restarts, last exit 255`. */
  readonly headline: string;
  /** The headline with the back-off, the recovery, the count and the time span. */
  readonly message: string;
  /** What it means and what to look at next. */
  readonly explanation: string;
  /** A shell command to copy, never to run. */
  readonly command: string | null;
  readonly url: string | null;
  /** The evidence that says it best. */
  readonly mark: Mark;
  /** All evidence, ascending. */
  readonly evidence: readonly Occurrence[];
  /** The same by source, kept up as the log grows, so that judging a snapshot need not read all of it again. */
  readonly bySource: readonly EvidenceInSource[];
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
  /** The same; but where it has no time, that of its source's last record with one. */
  readonly nearMs: number | null;
  readonly source: string;
  /** The wait that it announces, in seconds. */
  readonly delay: number | null;
}

export interface EvidenceInSource {
  readonly last: Occurrence;
  /** The `nearMs` of each piece that has one, in no particular order. Repeats may be left out. */
  readonly times: readonly number[];
}

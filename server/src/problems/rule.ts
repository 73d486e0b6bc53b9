import type { Evidence } from '../core/trackers/evidence';
import type { Observations } from '../core/trackers/observer';
import type { ProblemKind, Severity } from './problem';
import type { ShellCommand } from './shell';

/** One sign of a problem. Findings of one rule with one key are one problem. */
export interface Finding<Facts> {
  readonly key: string;
  readonly evidence: Evidence;
  /** Further evidence of the same occurrence. */
  readonly also?: readonly Evidence[];
  readonly severity: Severity;
  /** Other evidence says it in words, and is the better place to point at. */
  readonly secondary?: boolean;
  /** `failure`, unless it is a wait, a retry or a throttle, or a leak. */
  readonly kind?: ProblemKind;
  /** The wait that it announces, in seconds. */
  readonly delay?: number | undefined;
  /** That wait is a setting and not the real one, so it counts only where the log has no other. */
  readonly delayIsNominal?: boolean;
  /** Facts that are not known stay out, or are null or undefined; a later fact replaces an earlier one. */
  readonly facts: Facts;
  /** One of the things affected, for a list in the message. */
  readonly name?: string | null | undefined;
  /**
   * One occurrence is often told several ways: by the request's trace, by its caller and by an event. Each way is a
   * counter with its own count, and the problem's count is the highest. Null counts nothing.
   */
  readonly counter?: string | null;
  /** The counter says that it has happened this often in all, as an event's `x42` does. */
  readonly total?: number | undefined;
  /** A later success of any of these subjects is its recovery. The first one identifies what failed. */
  readonly awaits?: readonly string[];
  /** Where a finding is too vague to have the key of its cause, it `joins` a problem that `hosts` the same topic. */
  readonly hosts?: readonly string[];
  readonly joins?: string | undefined;
}

export interface Report<Facts> {
  /** Rules name a field before any spread: in Node 20 a literal that starts with one is many times slower to read. */
  add(finding: Finding<Facts>): void;
  /** Adds facts to a problem, if there is one with this key. */
  learn(key: string, facts: Facts): void;
  succeed(subject: string, evidence: Evidence): void;
  /** Whether any finding of this rule has awaited a success; until then, successes need not be worked out. */
  readonly awaiting: boolean;
}

export interface Tally {
  readonly count: number;
  readonly names: readonly string[];
  readonly recovered: boolean;
}

export interface Description {
  /** For a tired operator: the subject, then the fact. The count and the time are added. */
  readonly headline: string;
  /** What these facts add to the rule's `meaning`. */
  readonly detail?: string | undefined;
  /** What to look at next. */
  readonly command?: ShellCommand | undefined;
  /** Overrides the findings' severity, where only the whole shows it. */
  readonly severity?: Severity | undefined;
  /** Overrides the counters' count. */
  readonly count?: number;
}

/** True means that the rule accounts for the observation, and later rules do not see it. */
export type Handlers<Facts> = {
  readonly [Name in keyof Observations]?: (observation: Observations[Name], report: Report<Facts>) => unknown;
};

export interface Rule<Facts extends object = object> {
  /** Users' settings and scripts name it, so it never changes. */
  readonly code: string;
  /** What it means and what to look at next, in a sentence or two. */
  readonly meaning: string;
  /**
   * Phrases of at least five characters, in lower case. The rule reads only the statements and records that hold one,
   * and a record below warning level becomes a statement only through some rule's cue.
   */
  readonly cues?: readonly string[];
  /** It also reads statements without its cues, as a rule without any does. Its patterns should then be anchored. */
  readonly readsAll?: boolean;
  /** Logs that must give this problem, each with its headline, and logs that must not. One test runs them all. */
  readonly matches: readonly (readonly [log: string, headline: string])[];
  readonly ignores: readonly string[];
  readonly on: Handlers<Facts>;
  /** For facts that add up, or of which the first or the worst counts. Returns the facts to take from `found`. */
  merge?(known: Facts, found: Facts): Facts;
  describe(facts: Facts, tally: Tally): Description;
}

/** Frozen, so that every snapshot shares it. */
export function defineRule<Facts extends object>(rule: Rule<Facts>): Rule<Facts> {
  return Object.freeze(rule);
}

/** A `merge` for a rule whose first finding says it best. */
export function keepFirst<Facts>(known: Facts): Facts {
  return known;
}

/** A fact that the log may not give. */
export type Maybe<T> = T | null | undefined;

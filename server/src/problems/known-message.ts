import type { Level } from '../core/records/record';
import type { Statement } from './statement';
import type { Operation, Subject } from './subject';

/** The named groups of a match. */
export type Groups = Partial<Record<string, string>>;

interface Entry {
  /** Tried on `Statement.text`. */
  readonly pattern: RegExp;
  /** Words in lower case that all its matches hold. They spare the start-up a reading of the pattern. */
  readonly cue?: string;
  /** A log whose last record is this message. One test runs them all. */
  readonly example: string;
  /** A sentence for the operator. */
  readonly meaning: string;
  /** Where the program logs it: `kubelet: pkg/kubelet/kubelet.go`. A turn of phrase of any program has none. */
  readonly upstream?: string;
  /** At a higher level the same words mean something else. */
  readonly upTo?: Level;
}

/**
 * - `harmless`: healthy systems log it too, at any time.
 * - `start-up`, `shutdown`, `passing`: harmless while a program starts or stops, or now and then as in a race, and
 *   trouble if it keeps on.
 * - `optional`: work that nothing depends on has failed, such as statistics. It is never worse than a warning.
 */
export type Excuse = 'harmless' | 'start-up' | 'shutdown' | 'passing' | 'optional';

/** A process has begun to start, is at work, or has been told to stop. */
export type Milestone = 'starting' | 'ready' | 'stopping';

/** What a program's message is known to mean, wherever the program runs. */
export type KnownMessage = Entry &
  (
    | { readonly kind: Excuse }
    /** It repeats a command, a setting or an object, so no rule reads it, whatever alarming words it holds. */
    | { readonly kind: 'data' }
    /** Trouble, whatever its level. One that deserves a code and a headline of its own belongs in a rule. */
    | {
        readonly kind: 'failure';
        readonly needs?: readonly Subject[];
        fails?(groups: Groups, statement: Statement): Operation;
      }
    | { readonly kind: 'success'; succeeds(groups: Groups, statement: Statement): readonly Operation[] }
    | { readonly kind: 'milestone'; readonly reached: Milestone }
  );

const EXCUSES: readonly string[] = ['harmless', 'start-up', 'shutdown', 'passing', 'optional'] satisfies Excuse[];

export function isExcuse(kind: string | undefined): kind is Excuse {
  return kind !== undefined && EXCUSES.includes(kind);
}

export function groupsOf({ pattern }: KnownMessage, { text }: Statement): Groups {
  return pattern.exec(text)?.groups ?? {};
}

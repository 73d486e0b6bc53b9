import type { Level } from '../core/records/record';

/** What a program's message is known to mean, wherever the program runs. */
export interface KnownMessage {
  /**
   * - `harmless`: healthy systems log it too.
   * - `failure`: trouble, whatever its level.
   * - `data`: it repeats a command, a setting or an object, so no rule reads it, whatever alarming words it holds.
   */
  readonly kind: 'harmless' | 'failure' | 'data';
  /** Tried on `Statement.text`. */
  readonly pattern: RegExp;
  /** A log whose last record is this message. One test runs them all. */
  readonly example: string;
  /** A sentence for the operator. */
  readonly meaning: string;
  /** At a higher level the same words mean something else. */
  readonly upTo?: Level;
}

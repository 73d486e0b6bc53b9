import type { LogRecord } from '../records/record';
import type { Inventory } from './inventory';
import type { Observer } from './observer';

/**
 * What is left of a record once a tracker has had it. An `untracked` one goes to the next tracker, and then to the rules.
 * A `tracked` one is part of something that the rules will be told of, but may still expose a secret. A `consumed` one has
 * nothing more to give: a body, which is judged by its kind, or words that only repeat another record's.
 */
export type Handling = 'untracked' | 'tracked' | 'consumed';

/** Follows things that span records, and tells the observer of each once it is settled. */
export interface Tracker {
  add(record: LogRecord): Handling;
  /** The log has ended, or a snapshot's copy of it has. */
  finish(): void;
}

export interface TrackerContext {
  /** Empty for a tracker of the whole log. */
  readonly source: string;
  readonly observer: Observer;
  readonly inventory: Inventory;
}

export interface TrackerKind {
  /** Of the records that it reads. */
  readonly families: readonly string[];
  /** There is one tracker for each source, or one for the log. */
  readonly scope: 'source' | 'log';
  start(context: TrackerContext): Tracker;
}

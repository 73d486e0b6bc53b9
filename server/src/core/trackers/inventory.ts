import { Ledger } from '../state/ledger';
import { byLine } from '../state/sorted';
import type { Section } from './section';

/** The things that trackers list in order of line, by the list's name. A domain adds its own with `declare module`. */
// biome-ignore lint/suspicious/noEmptyInterface: a type alias cannot be added to.
export interface Listed {}

type Ledgers<Names extends keyof Listed> = { [Name in Names]?: Ledger<Listed[Name]> };

/** Which items of a list to keep. A list without a test is kept whole. */
export type ListFilter = { readonly [Name in keyof Listed]?: (item: Listed[Name]) => boolean };

/** Routine jobs are not counted. */
export interface Counts {
  requests: number;
  failedRequests: number;
  jobs: number;
  failedJobs: number;
}

/** Where the trackers put what is settled. They always count it; to list it costs memory in step with the log. */
export class Inventory {
  readonly counts: Counts = { requests: 0, failedRequests: 0, jobs: 0, failedJobs: 0 };
  readonly sections = new Ledger<Section>();
  /** The kinds of terminal output that were recognised. They count as formats. */
  readonly outputs = new Set<string>();
  private readonly ledgers: Ledgers<keyof Listed> = {};

  constructor(
    readonly lists: boolean,
    private readonly filter: ListFilter = {},
  ) {}

  add<Name extends keyof Listed>(name: Name, item: Listed[Name]): void {
    if (!this.lists || this.filter[name]?.(item) === false) return;
    const ledgers: Ledgers<Name> = this.ledgers;
    const ledger = ledgers[name] ?? new Ledger<Listed[Name]>(byLine);
    ledgers[name] = ledger;
    ledger.add(item);
  }

  list<Name extends keyof Listed>(name: Name): Listed[Name][] {
    const ledgers: Ledgers<Name> = this.ledgers;
    return ledgers[name]?.toArray() ?? [];
  }
}

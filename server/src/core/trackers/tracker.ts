import type { LogRecord } from '../records/record';
import { Recent } from '../state/recent';
import { detach } from '../text/detach';
import { LIMITS } from '../text/limits';
import type { Inventory } from './inventory';
import { type Observer, reportInternalError } from './observer';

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

/** The trackers of one source, or of the whole log. */
interface Scope {
  readonly source: string;
  /** By their kinds' places. Each starts with the first record that it reads. */
  readonly started: (Tracker | undefined)[];
}

const TOO_MANY_SOURCES = `The log has more than ${LIMITS.openSources} sources; what spans the lines of one may be split.`;

/** Hands each record to the trackers that read its family, until one accounts for it. */
export class Trackers {
  private readonly whole: Scope = { source: '', started: [] };
  private readonly bySource = new Recent<string, Scope>(LIMITS.openSources);
  /** Those that read the latest record. The next is most often of the same source and family. */
  private latest: { readonly source: string; readonly family: string; readonly trackers: Tracker[] } | undefined =
    undefined;

  constructor(
    private readonly kinds: readonly TrackerKind[],
    private readonly context: Omit<TrackerContext, 'source'>,
  ) {}

  add(record: LogRecord): Handling {
    const { source, family } = record;
    if (this.latest?.family !== family || this.latest.source !== source)
      this.latest = { source, family, trackers: this.readersOf(record) };
    for (const tracker of this.latest.trackers) {
      try {
        const handling = tracker.add(record);
        if (handling !== 'untracked') return handling;
      } catch (error) {
        reportInternalError(error, tracker.constructor.name, this.context.observer);
      }
    }
    return record.kind.verbatim ? 'tracked' : 'untracked';
  }

  finish(): void {
    for (const scope of [...this.bySource.values(), this.whole]) this.finishScope(scope);
  }

  private readersOf({ source, family }: LogRecord): Tracker[] {
    const readers: Tracker[] = [];
    for (const [place, kind] of this.kinds.entries()) {
      if (!kind.families.includes(family)) continue;
      const scope = kind.scope === 'log' ? this.whole : (this.bySource.get(source) ?? this.open(detach(source)));
      scope.started[place] ??= kind.start({ source: scope.source, ...this.context });
      readers.push(scope.started[place]);
    }
    return readers;
  }

  private open(source: string): Scope {
    const scope: Scope = { source, started: [] };
    const displaced = this.bySource.set(source, scope);
    if (displaced) {
      this.context.observer.note(TOO_MANY_SOURCES);
      this.finishScope(displaced);
    }
    return scope;
  }

  private finishScope({ started }: Scope): void {
    for (const tracker of started.filter((tracker) => tracker !== undefined)) {
      try {
        tracker.finish();
      } catch (error) {
        reportInternalError(error, tracker.constructor.name, this.context.observer);
      }
    }
  }
}

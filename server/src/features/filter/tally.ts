import type { Log } from '../../analysis/log';
import { detach } from '../../core/text/detach';
import { type Entry, fieldOf } from './entry';
import { allMentions, isNamedField, type Mention } from './mentions';

/** These count exchanges, however many records each has. */
const OF_EXCHANGES: readonly string[] = ['status', 'verb'];

export interface Count {
  /** Null for the records that have none. */
  readonly value: string | null;
  readonly count: number;
}

/** One object for each mention, so that an exchange is known again in each of its records. */
type Mentioned = Pick<Mention, 'value'>;

/** Counts entries by the values of one field. An entry with several counts under each. */
export class Tally {
  /** Whether only the whole log gives the field's values, so that `open` must be called for each. */
  readonly needsLog: boolean;
  private readonly counts = new Map<string | null, number>();
  /** By the first line of a record, in the log that is being read. */
  private mentions = new Map<number, Mentioned[]>();
  private readonly counted = new WeakSet<Mentioned>();

  constructor(private readonly field: string) {
    this.needsLog = isNamedField(field);
  }

  open(log: Log, path: string): void {
    this.mentions = new Map();
    for (const mention of allMentions(log, this.field, path)) {
      if (!mention) continue;
      const kept = { value: detach(mention.value) };
      for (const line of new Set(Array.from(mention.lines, (own) => log.factsAt(own).recordLine)))
        this.mentions.set(line, [...(this.mentions.get(line) ?? []), kept]);
    }
  }

  add(entry: Entry, path: string): void {
    for (const value of this.needsLog ? this.mentionedIn(entry) : [this.ownValue(entry, path)]) {
      const count = this.counts.get(value);
      this.counts.set(count === undefined && value !== null ? detach(value) : value, (count ?? 0) + 1);
    }
  }

  /** The most frequent first. */
  result(): Count[] {
    return Array.from(this.counts, ([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
  }

  private mentionedIn({ line }: Entry): Iterable<string | null> {
    const mentions = this.mentions.get(line);
    if (!mentions) return [null];
    const fresh = mentions.filter((mention) => !this.counted.has(mention));
    if (OF_EXCHANGES.includes(this.field)) for (const mention of fresh) this.counted.add(mention);
    const values = fresh.map(({ value }) => value);
    // `web-1` beside `shop/web-1` is the same pod.
    return new Set(values.filter((value) => !values.some((other) => other.endsWith(`/${value}`))));
  }

  private ownValue(entry: Entry, path: string): string | null {
    switch (this.field) {
      case 'level':
        return entry.level === 'none' ? null : entry.level;
      case 'source':
        return entry.source || path;
      case 'pid':
        return entry.pid === null ? null : String(entry.pid);
      case 'path':
        return path;
      default:
        return fieldOf(entry, this.field) ?? null;
    }
  }
}

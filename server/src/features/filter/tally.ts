import type { Log } from '../../analysis/log';
import { addTo } from '../../core/state/lists';
import { detach } from '../../core/text/detach';
import type { LineSpan } from '../../core/text/position';
import { wordingOf } from '../../problems/profile/profiler';
import { hashOfTemplate, templateOf } from '../../problems/template';
import { type Entry, fieldOf, partOf } from './entry';
import { allMentions, everyValueOf, type Mention, type Wanted } from './mentions';

/** These count exchanges, however many records each has. */
const OF_EXCHANGES: readonly string[] = ['status', 'verb', 'call', 'client'];

export interface Count {
  /** Null for the records that have none. */
  readonly value: string | null;
  readonly count: number;
}

/** One object for each mention, so that an exchange is known again in each of its records. */
type Mentioned = Pick<Mention, 'value'>;

/** Counts entries by the values of one field. An entry with several counts under each. */
export class Tally {
  /** Where only the whole log gives the field's values. `open` must then be called for each log. */
  readonly term: Wanted | undefined;
  private readonly counts = new Map<string | null, number>();
  /** By the first line of a record, in the log that is being read. */
  private mentions = new Map<number, Mentioned[]>();
  private readonly counted = new WeakSet<Mentioned>();

  /** By the first line of a record and by minion, the lines that are that minion's. */
  private parts = new Map<number, Map<string, LineSpan>>();
  private isMatch: (part: Entry) => boolean = () => true;
  /** By its hash, the first template that had it. Others differ only in where their variable parts stand. */
  private readonly templates = new Map<number, string>();

  constructor(private readonly field: string) {
    this.term = everyValueOf(field);
  }

  /** `isMatch` is the query, for where one record holds the returns of several minions. */
  open(log: Log, path: string, isMatch: (part: Entry) => boolean): void {
    [this.mentions, this.parts, this.isMatch] = [new Map(), new Map(), isMatch];
    for (const mention of allMentions(log, this.term, path)) {
      if (!mention) continue;
      const kept = { value: detach(mention.value) };
      for (const line of mention.lines) {
        const { recordLine } = log.factsAt(line);
        if (this.mentions.get(recordLine)?.at(-1) !== kept) addTo(this.mentions, recordLine, kept);
        if (this.field === 'minion' && line !== recordLine) this.addToPart(recordLine, kept.value, line);
      }
    }
  }

  add(entry: Entry, path: string): void {
    for (const value of this.term ? this.mentionedIn(entry) : [this.ownValue(entry, path)]) {
      const count = this.counts.get(value);
      this.counts.set(count === undefined && value !== null ? detach(value) : value, (count ?? 0) + 1);
    }
  }

  /** The most frequent first. */
  result(): Count[] {
    return Array.from(this.counts, ([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
  }

  private addToPart(recordLine: number, minion: string, line: number): void {
    const parts = this.parts.get(recordLine) ?? new Map<string, LineSpan>();
    const known = parts.get(minion) ?? { line, endLine: line };
    parts.set(minion, { line: Math.min(known.line, line), endLine: Math.max(known.endLine, line) });
    this.parts.set(recordLine, parts);
  }

  private mentionedIn(entry: Entry): Iterable<string | null> {
    const [mentions, parts] = [this.mentions.get(entry.line), this.parts.get(entry.line)];
    if (!mentions) return [null];
    if (parts && parts.size > 1)
      return [...parts].flatMap(([minion, span]) => (this.isMatch(partOf(entry, span)) ? minion : []));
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
      case 'template':
        return entry.records[0] ? this.templateOf(wordingOf(entry.records[0])) : null;
      default:
        return fieldOf(entry, this.field) ?? null;
    }
  }

  private templateOf(wording: string): string | null {
    const hash = hashOfTemplate(wording);
    if (!this.templates.has(hash)) this.templates.set(hash, templateOf(wording));
    return this.templates.get(hash) || null;
  }
}

import { partitionPoint } from '../core/state/sorted';
import type { Hit } from '../features/filter/query';
import { yearShift } from '../incident/clocks';
import { Spool } from './file-bytes';

/** What is to be printed of one record, and its time. */
type Timed = readonly [ms: number | null, text: string];

/** What one log gave. */
interface SpooledLog {
  /** Where each batch lies in the spool. */
  readonly batches: (readonly [start: number, end: number])[];
  count: number;
  firstMs: number | null;
  latestMs: number | null;
  dated: boolean;
}

interface Head {
  readonly order: number;
  readonly rest: Iterator<readonly [number, string]>;
  readonly ms: number;
  readonly text: string;
}

/** The members of an archive can only be read in turn, so each log's output waits in a spool for the others. */
export class TimeMerge {
  private readonly spool = new Spool();
  private readonly logs = new Map<string, SpooledLog>();

  add(path: string, hits: readonly Hit[], textOf: (hit: Hit) => string): void {
    const batch = hits.map((hit): Timed => [hit.entry.ms, textOf(hit)]);
    const dated = hits.some(({ entry }) => entry.dated);
    const log = this.logs.get(path) ?? { batches: [], count: 0, firstMs: null, latestMs: null, dated };
    this.logs.set(path, log);
    const start = this.spool.length;
    this.spool.append(Buffer.from(JSON.stringify(batch)));
    log.batches.push([start, this.spool.length]);
    log.firstMs ??= batch.find(([ms]) => ms !== null)?.[0] ?? null;
    for (const [ms] of batch) if (ms !== null) log.latestMs = Math.max(ms, log.latestMs ?? ms);
    log.count += batch.length;
    log.dated ||= dated;
  }

  /** At least this many records come before a later log that starts with these hits. */
  countBefore(hits: readonly Hit[]): number {
    const first = hits.find(({ entry }) => entry.ms !== null)?.entry;
    const isBefore = ({ latestMs, dated }: SpooledLog): boolean =>
      !first || (dated === first.dated && (latestMs ?? Infinity) <= (first.ms ?? 0));
    return [...this.logs.values()].filter(isBefore).reduce((sum, { count }) => sum + count, 0);
  }

  /** By time. Each log keeps its own order, and one without times comes last. */
  *first(limit: number): Iterable<string> {
    const logs = [...this.logs.values()];
    const datedMs = logs.find(({ dated, firstMs }) => dated && firstMs !== null)?.firstMs ?? null;
    /** The latest first. */
    const heads: Head[] = [];
    const advance = ({ order, rest }: Pick<Head, 'order' | 'rest'>): void => {
      const next = rest.next();
      if (next.done) return;
      const [ms, text] = next.value;
      const at = partitionPoint(heads, (head) => head.ms > ms || (head.ms === ms && head.order > order));
      heads.splice(at, 0, { order, rest, ms, text });
    };
    for (const [order, log] of logs.entries()) advance({ order, rest: this.read(log, datedMs) });
    for (let head = heads.pop(), count = 0; head && count < limit; head = heads.pop(), count++) {
      yield head.text;
      advance(head);
    }
  }

  close(): void {
    this.spool.close();
  }

  private *read({ batches, firstMs, dated }: SpooledLog, datedMs: number | null): Iterator<readonly [number, string]> {
    const shiftMs = dated || firstMs === null || datedMs === null ? 0 : yearShift(firstMs, datedMs);
    for (const [start, end] of batches) {
      const batch: Timed[] = JSON.parse(Buffer.from(this.spool.read(start, end)).toString());
      for (const [ms, text] of batch) yield [(ms ?? firstMs ?? Number.POSITIVE_INFINITY) + shiftMs, text];
    }
  }
}

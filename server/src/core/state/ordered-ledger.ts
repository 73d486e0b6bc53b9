import type { Forkable } from './fork';
import { joinPages } from './ledger';
import { partitionPoint } from './sorted';

const PAGE_SIZE = 512;

/**
 * A `Ledger` that is in order at all times. Trackers report late, and to sort the whole list for each snapshot would
 * make an append cost as much as the log is long. Equal entries stay in their order of arrival.
 */
export class OrderedLedger<T> implements Forkable {
  /** None is empty. */
  private pages: T[][] = [];
  /** The pages that no fork shares. Any other is copied before it is written to. */
  private own = new Set<readonly T[]>();
  private last: T | undefined = undefined;

  constructor(private readonly compare: (a: T, b: T) => number) {}

  add(entry: T): void {
    if (this.last !== undefined && this.compare(this.last, entry) > 0) {
      this.insert(entry);
      return;
    }
    this.last = entry;
    const number = this.pages.length - 1;
    const hasRoom = number >= 0 && (this.pages[number]?.length ?? 0) < PAGE_SIZE;
    this.writable(hasRoom ? number : number + 1).push(entry);
  }

  toArray(): T[] {
    return joinPages(this.pages);
  }

  fork(): this {
    this.own = new Set();
    return Object.assign(new OrderedLedger<T>(this.compare), this, { pages: this.pages.slice(), own: new Set() });
  }

  private insert(entry: T): void {
    const precedes = (other: T | undefined): boolean => other !== undefined && this.compare(other, entry) <= 0;
    const number = partitionPoint(this.pages, (page) => precedes(page.at(-1)));
    const page = this.writable(number);
    page.splice(partitionPoint(page, precedes), 0, entry);
    if (page.length >= 2 * PAGE_SIZE) this.pages.splice(number + 1, 0, page.splice(PAGE_SIZE));
  }

  private writable(number: number): T[] {
    const page = this.pages[number];
    if (page && this.own.has(page)) return page;
    const copy = page?.slice() ?? [];
    this.pages[number] = copy;
    this.own.add(copy);
    return copy;
  }
}

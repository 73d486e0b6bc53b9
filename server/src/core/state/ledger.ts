import type { Forkable } from './fork';
import { partitionPoint } from './sorted';

const PAGE_SIZE = 512;

/** Each page is an argument, and arguments go on the stack. */
const PAGES_AT_ONCE = 8192;

/** `concat` copies memory, where `flat` and `push` take an entry at a time. */
export function joinPages<T>(pages: readonly (readonly T[])[]): T[] {
  let entries: T[] = [];
  for (let at = 0; at < pages.length; at += PAGES_AT_ONCE)
    entries = entries.concat(...pages.slice(at, at + PAGES_AT_ONCE));
  return entries;
}

/**
 * A list of settled facts that only grows. Forks share the entries, so an entry must not change once it is added.
 *
 * With `compare` it is in order at all times, and equal entries stay in their order of arrival. Trackers report late,
 * and to sort the whole list for each snapshot would make an append cost as much as the log is long.
 */
export class Ledger<T> implements Forkable {
  length = 0;
  /** None is empty. */
  private pages: T[][] = [];
  /** The pages that no fork shares. Any other is copied before it is written to. */
  private own = new Set<readonly T[]>();
  private last: T | undefined = undefined;

  constructor(private readonly compare: (a: T, b: T) => number = () => 0) {}

  add(entry: T): void {
    this.length++;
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
    return Object.assign(new Ledger<T>(this.compare), this, { pages: this.pages.slice(), own: new Set() });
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

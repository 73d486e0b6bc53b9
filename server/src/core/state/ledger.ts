import type { Forkable } from './fork';

const PAGE_SIZE = 1024;

/** Each page is an argument, and arguments go on the stack. */
const PAGES_AT_ONCE = 8192;

/** `concat` copies memory, where `flat` and `push` take an entry at a time. */
export function joinPages<T>(pages: readonly (readonly T[])[]): T[] {
  let entries: T[] = [];
  for (let at = 0; at < pages.length; at += PAGES_AT_ONCE)
    entries = entries.concat(...pages.slice(at, at + PAGES_AT_ONCE));
  return entries;
}

/** An append-only list of settled facts. Forks share the entries, so an entry must not change once it is added. */
export class Ledger<T> implements Forkable {
  private fullPages: (readonly T[])[] = [];
  private page: T[] = [];

  get length(): number {
    return this.fullPages.length * PAGE_SIZE + this.page.length;
  }

  add(entry: T): void {
    if (this.page.push(entry) < PAGE_SIZE) return;
    this.fullPages.push(this.page);
    this.page = [];
  }

  toArray(): T[] {
    return this.fullPages.length === 0 ? this.page.slice() : joinPages([...this.fullPages, this.page]);
  }

  fork(): this {
    return Object.assign(new Ledger<T>(), this, { fullPages: this.fullPages.slice(), page: this.page.slice() });
  }
}

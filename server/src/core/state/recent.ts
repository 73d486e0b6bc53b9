const OLDEST_KEPT = 256;

/** State by key, bounded: past `limit` entries, the one that was added longest ago makes room. */
export class Recent<Key, Value> {
  private readonly entries = new Map<Key, Value>();
  /** The next to go, last. To find a Map's first key, V8 steps over all that were deleted before it. */
  private readonly oldest: Key[] = [];

  constructor(private readonly limit: number) {}

  get size(): number {
    return this.entries.size;
  }

  get(key: Key): Value | undefined {
    return this.entries.get(key);
  }

  /** Returns the value that had to go, if any. */
  set(key: Key, value: Value): Value | undefined {
    this.entries.set(key, value);
    if (this.entries.size <= this.limit) return undefined;
    if (this.oldest.length === 0)
      for (const old of this.entries.keys()) if (this.oldest.unshift(old) === OLDEST_KEPT) break;
    const [next = key] = this.oldest.slice(-1);
    return this.take(next);
  }

  take(key: Key): Value | undefined {
    const value = this.entries.get(key);
    const place = this.entries.delete(key) ? this.oldest.lastIndexOf(key) : -1;
    if (place >= 0) this.oldest.splice(place, 1);
    return value;
  }

  values(): Value[] {
    return [...this.entries.values()];
  }
}

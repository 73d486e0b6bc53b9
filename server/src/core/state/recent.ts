/** State by key, bounded: past `limit` entries, the one that was added longest ago makes room. */
export class Recent<Key, Value> {
  private readonly entries = new Map<Key, Value>();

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
    for (const oldest of this.entries.keys()) return this.take(oldest);
    return undefined;
  }

  take(key: Key): Value | undefined {
    const value = this.entries.get(key);
    this.entries.delete(key);
    return value;
  }

  values(): Value[] {
    return [...this.entries.values()];
  }
}

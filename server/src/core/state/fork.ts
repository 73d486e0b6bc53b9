/** State that knows a cheaper way to copy itself than field by field. */
export interface Forkable {
  fork(): this;
}

const isForkable = (value: object): value is Forkable => 'fork' in value && typeof value.fork === 'function';
const isShared = (value: object): boolean =>
  value instanceof RegExp || ArrayBuffer.isView(value) || Object.isFrozen(value);

/**
 * A deep copy that can be changed without touching the original. This is how a snapshot is taken: the pass is forked
 * and the fork is finished, so no tracker needs a second, provisional way to reach its verdicts.
 *
 * Classes and shared references are kept. Functions, patterns, bytes and frozen objects are shared, so forked state
 * must not hold a closure over itself, a `#private` field or bytes that it will write to.
 */
export function fork<T extends object>(state: T): T {
  const copies = new Map<object, unknown>();

  function copy(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || isShared(value)) return value;
    return copies.get(value) ?? copyObject(value);
  }

  function copyObject(value: object): unknown {
    if (isForkable(value)) return remember(value, value.fork());
    if (Array.isArray(value)) {
      const items = remember<unknown[]>(value, []);
      for (const item of value) items.push(copy(item));
      return items;
    }
    if (value instanceof Map) {
      const entries = remember(value, new Map<unknown, unknown>());
      for (const [key, item] of value) entries.set(copy(key), copy(item));
      return entries;
    }
    if (value instanceof Set) {
      const members = remember(value, new Set<unknown>());
      for (const member of value) members.add(copy(member));
      return members;
    }
    return copyFields(value);
  }

  function copyFields<Fields extends object>(value: Fields): Fields {
    const fields: Fields = remember(value, Object.assign(Object.create(Object.getPrototypeOf(value)), value));
    for (const key in value) {
      const field = value[key];
      if (typeof field === 'object' && field !== null) Reflect.set(fields, key, copy(field));
    }
    return fields;
  }

  function remember<Copy>(original: object, made: Copy): Copy {
    copies.set(original, made);
    return made;
  }

  return copyFields(state);
}

import { expect, it } from 'vitest';
import { Pass } from '../../server/src/analysis/pass';
import { fixturesIn } from './fixtures';

/** The paths of what `fork` would share although it can change: closures and byte arrays. */
function* uncopyable(value, path, seen) {
  if (typeof value === 'function' || (ArrayBuffer.isView(value) && !path.startsWith('.splitter'))) yield path;
  else if (
    typeof value === 'object' &&
    value &&
    !Object.isFrozen(value) &&
    !value.fork &&
    !ArrayBuffer.isView(value) &&
    !seen.has(value)
  ) {
    seen.add(value);
    const entries = value instanceof Map || value instanceof Set ? value.entries() : Object.entries(value);
    for (const [key, item] of entries) yield* uncopyable(item, `${path}.${key}`, seen);
  }
}

it.each([...fixturesIn('engine'), ...fixturesIn('pasted')])(
  'holds nothing that a snapshot cannot copy, in $name',
  ({ text }) => {
    const pass = new Pass();
    pass.push(Buffer.from(text));
    expect([...uncopyable(pass, '', new Set())]).toEqual([]);
  },
);

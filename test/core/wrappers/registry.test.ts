import { describe, expect, it } from 'vitest';
import { WRAPPERS } from '../../domains/parts';
import { unwrap } from './unwrap';

it('has a name of its own and an example for each wrapper', () => {
  expect(new Set(WRAPPERS.map(({ name }) => name)).size).toBe(WRAPPERS.length);
  expect(WRAPPERS.filter(({ examples }) => examples.length === 0)).toEqual([]);
});

describe.each(WRAPPERS)('the wrapper $name', ({ name, examples }) => {
  it.each(examples)('comes off %j', (wrapped, bare) => {
    expect(unwrap(wrapped).text).toBe(bare);
  });

  it('is the one that takes its first example off', () => {
    expect(unwrap(examples[0][0]).wrappers).toContain(name);
  });
});

it('anchors every start, since all are tried as one pattern on each line', () => {
  const loose = WRAPPERS.filter(({ start }) => start && (!start.source.startsWith('^') || start.flags !== ''));
  expect(loose.map(({ name }) => name)).toEqual([]);
});

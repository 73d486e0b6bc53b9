import { expect, it } from 'vitest';
import { Recent } from '../../../server/src/core/state/recent';

it('lets the entry that was added longest ago make room, among many', () => {
  const recent = new Recent<number, number>(300);
  const gone = Array.from({ length: 1000 }, (_, key) => recent.set(key, key)).slice(300);
  expect(gone).toEqual(Array.from({ length: 700 }, (_, key) => key));
});

it('counts an entry that was taken and added again as new', () => {
  const recent = new Recent<string | null, string>(3);
  for (const key of ['a', 'b', null, 'd']) recent.set(key, `${key}`);
  recent.set('b', recent.take('b') ?? '');
  expect(['e', 'f', 'g'].map((key) => recent.set(key, key))).toEqual(['null', 'd', 'b']);
});

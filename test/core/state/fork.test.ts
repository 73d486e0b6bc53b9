import { expect, it } from 'vitest';
import { fork } from '../../../server/src/core/state/fork';
import { Ledger } from '../../../server/src/core/state/ledger';

class Counter {
  count = 0;
  add() {
    this.count++;
  }
}

it('copies lists, maps, sets and instances, so that the fork changes alone', () => {
  const state = { list: [new Counter()], map: new Map([['a', [1]]]), set: new Set([1]) };
  const copy = fork(state);
  copy.list[0].add();
  copy.map.get('a').push(2);
  copy.set.add(2);
  expect([copy.list[0].count, copy.map.get('a'), [...copy.set]]).toEqual([1, [1, 2], [1, 2]]);
  expect([state.list[0].count, state.map.get('a'), [...state.set]]).toEqual([0, [1], [1]]);
});

it('keeps what was one object one object, also in a cycle and as a key', () => {
  const shared = new Counter();
  const state = { shared, byKey: new Map([[shared, 'found']]), self: null };
  state.self = state;
  const copy = fork(state);
  expect(copy.shared).not.toBe(shared);
  expect(copy.self).toBe(copy);
  expect(copy.byKey.get(copy.shared)).toBe('found');
});

it.each([[/a/], [new Uint8Array(1)], [Object.freeze({ a: 1 })]])('shares %o', (value) => {
  expect(fork({ value }).value).toBe(value);
});

it.each([0, 1, 1023, 1024, 1025, 3000])('lets a ledger of %i entries and its fork each go their own way', (length) => {
  const entries = Array.from({ length }, (_, index) => ({ index }));
  const ledger = new Ledger();
  for (const entry of entries) ledger.add(entry);
  const copy = fork({ ledger }).ledger;
  ledger.add('original');
  copy.add('fork');
  expect(ledger.toArray()).toEqual([...entries, 'original']);
  expect(copy.toArray()).toEqual([...entries, 'fork']);
  expect(copy.length).toBe(length + 1);
});

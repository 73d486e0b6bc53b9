import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Ledger } from '../../../server/src/core/state/ledger';
import { byLine } from '../../../server/src/core/state/sorted';

const entries = (lines) => lines.map((line, arrival) => ({ line, arrival }));
const upTo = (length) => Array.from({ length }, (_, index) => index);

function ledgerOf(added) {
  const ledger = new Ledger(byLine);
  for (const entry of added) ledger.add(entry);
  return ledger;
}

it.each([
  ['in order', upTo(3000)],
  ['in reverse', upTo(3000).reverse()],
  ['a little late', upTo(3000).map((line) => (line % 7 === 0 ? line - 600 : line))],
  ['on a few lines only', upTo(3000).map((line) => line % 3)],
])('gives entries that came %s as a stable sort would', (_, lines) => {
  const added = entries(lines);
  expect(ledgerOf(added).toArray()).toEqual(added.toSorted(byLine));
});

it('and its fork each see only their own later entries', () => {
  const lines = fc.array(fc.nat(1500), { maxLength: 20 });
  fc.assert(
    fc.property(lines, lines, (mine, theirs) => {
      const shared = entries(upTo(1200));
      const original = ledgerOf(shared);
      const forked = original.fork();
      for (const entry of entries(theirs)) forked.add(entry);
      for (const entry of entries(mine)) original.add(entry);
      expect(original.toArray()).toEqual([...shared, ...entries(mine)].sort(byLine));
      expect(forked.toArray()).toEqual([...shared, ...entries(theirs)].sort(byLine));
    }),
    { seed: 1, numRuns: 30 },
  );
});

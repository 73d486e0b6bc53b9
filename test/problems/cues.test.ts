import { expect, it } from 'vitest';
import { CueFinder } from '../../server/src/problems/cues';
import { RULES } from '../../server/src/problems/registry';

const finder = new CueFinder([['refused', 'timed out'], ['back-off'], ['refused']]);

it.each([
  ['Connection REFUSED', [0, 2]],
  ['back-off 10s: timed out, timed out', [1, 0]],
  ['timed ou', []],
  ['', []],
])('finds in %j the owners %j', (text, owners) => {
  expect(finder.ownersIn(text)).toEqual(owners);
});

it('sees nothing of the text before', () => {
  expect(finder.occursIn('it was refused')).toBe(true);
  expect(finder.occursIn('it was refu')).toBe(false);
});

it("finds each rule's every cue, at odd and even places and at either end of a text", () => {
  const all = new CueFinder(RULES.map(({ cues = [] }) => cues));
  const missed = RULES.flatMap(({ cues = [] }, owner) =>
    cues
      .flatMap((cue) => [cue, `x${cue}`, `${cue}x`, `xx${cue}`])
      .filter((text) => !all.ownersIn(text).includes(owner)),
  );
  expect(missed).toEqual([]);
});

import { expect, it } from 'vitest';
import { MappedText } from '../../server/src/core/text/mapped-text';
import { RULES } from '../../server/src/domains/registry';
import { LiteralPrefilter } from '../../server/src/problems/cues';
import { cuesOf } from '../../server/src/problems/cues-of';
import { stagedLines } from '../core/text/staged';

const finder = new LiteralPrefilter([['refused', 'timed out'], ['back-off'], ['refused']]);

it.each([
  ['Connection REFUSED', [0, 2]],
  ['back-off 10s: timed out, timed out', [1, 0]],
  ['timed ou', []],
  ['', []],
])('finds in %j the owners %j', (text, owners) => {
  expect(finder.ownersIn(text)).toEqual(owners);
});

it('sees nothing of the text before', () => {
  expect(finder.ownersIn('it was refused')).toEqual([0, 2]);
  expect(finder.ownersIn('it was refu')).toEqual([]);
});

it.each([
  ['staged', () => stagedLines('refused back-off\n')[0]],
  ['not staged', () => new MappedText('refused back-off', 0)],
])('reads only the given part of a line that is %s', (_, lineOf) => {
  const line = lineOf();
  expect(finder.ownersInLine(line, 0, 500)).toEqual([0, 2, 1]);
  expect(finder.ownersInLine(line, 1, 500)).toEqual([1]);
  expect(finder.ownersInLine(line, 0, 15)).toEqual([0, 2]);
  expect(finder.ownersInLine(line, 40, 500)).toEqual([]);
});

it("finds each rule's every cue, at each place in a word, beside any character and at either end of a text", () => {
  const cuesByRule = RULES.map(({ patterns = [] }) => patterns.flatMap((p) => (typeof p === 'string' ? p : cuesOf(p))));
  const all = new LiteralPrefilter(cuesByRule);
  const sides = ['', 'x', 'Z', ' ', '0', '\t', '\0', 'é', '→'];
  const placed = (cue) => sides.flatMap((side) => [0, 1, 2, 3].map((count) => side.repeat(count) + cue + side));
  const missed = cuesByRule.flatMap((cues, owner) =>
    cues.flatMap(placed).filter((text) => !all.ownersIn(text).includes(owner)),
  );
  expect(cuesByRule.flat().length).toBeGreaterThan(100);
  expect(missed).toEqual([]);
});

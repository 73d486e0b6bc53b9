import { expect, test } from 'vitest';
import { Origins } from '../../../client/src/views/origins';

const segment = (line, sourceLine, log = 0) => ({
  line,
  sourceLine,
  sourceColumn: 0,
  log,
  isContext: false,
  repeats: null,
});
const file = (uri) => ({ uri, origins: undefined });

// Its lines are a:10, a:11, a:40, b:7.
const merged = new Origins([segment(0, 10), segment(2, 40), segment(3, 7, 1)], 4, [file('a'), file('b')]);

test('a view of a view leads back to the file', () => {
  const focused = new Origins([segment(0, 1), segment(1, 3)], 2, [{ uri: 'merged', origins: merged }]);
  expect([0, 1, 2].map((line) => focused.originOf(line))).toEqual([
    { uri: 'a', line: 11, character: 0 },
    { uri: 'b', line: 7, character: 0 },
    undefined,
  ]);
});

test('a gap is where lines of one log were left out', () => {
  expect([0, 1, 2, 3].map((line) => merged.followsGap(line))).toEqual([false, false, true, false]);
});

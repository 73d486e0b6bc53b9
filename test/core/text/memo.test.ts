import { expect, it, vi } from 'vitest';
import { memoised } from '../../../server/src/core/text/memo';

it('works a text out once, also where the answer is undefined', () => {
  const read = vi.fn((text) => (text === 'a' ? 1 : undefined));
  expect(['a', 'b', 'a', 'b'].map(memoised(read))).toEqual([1, undefined, 1, undefined]);
  expect(read).toHaveBeenCalledTimes(2);
});

it('keeps no long text', () => {
  const read = vi.fn((text) => text.length);
  expect(['a'.repeat(3000), 'a'.repeat(3000)].map(memoised(read))).toEqual([3000, 3000]);
  expect(read).toHaveBeenCalledTimes(2);
});

it('answers rightly through a run of new texts, and remembers again after it', () => {
  const read = vi.fn(Number);
  const numberOf = memoised(read);
  const numbers = Array.from({ length: 5000 }, (_, number) => number);
  expect(numbers.map((number) => numberOf(String(number)))).toEqual(numbers);
  numberOf('7');
  read.mockClear();
  expect(numberOf('7')).toBe(7);
  expect(read).not.toHaveBeenCalled();
});

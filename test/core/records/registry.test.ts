import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../domains/parts';
import { recordsOf } from './records';

it('has a name of its own and an example for each format', () => {
  expect(new Set(FORMATS.map(({ name }) => name)).size).toBe(FORMATS.length);
  expect(FORMATS.filter(({ examples }) => examples.length === 0)).toEqual([]);
});

describe.each(FORMATS)('the format $name', ({ name, examples }) => {
  it.each(examples)('reads %j as one record of level %s', (text, level) => {
    expect(recordsOf(text).map((record) => [record.format, record.level, record.endLine + 1])).toEqual([
      [name, level, text.split('\n').length],
    ]);
  });
});

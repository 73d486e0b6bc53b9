import { expect, it } from 'vitest';
import { MappedText } from '../../../server/src/core/text/mapped-text';

const at = (line, character) => ({ line, character });

it('keeps the columns of a slice of a slice', () => {
  const word = new MappedText('> a: word', 7).slice(2).slice(3);
  expect([word.text, word.markOf()]).toEqual(['word', { line: 7, start: 5, end: 9 }]);
});

it('steps over what was removed', () => {
  //                           0123456789
  const text = new MappedText('<b>ab</b>cd', 0).replace(/<\/?b>/g, () => '');
  expect(text.text).toBe('abcd');
  expect([0, 1, 2, 3].map((offset) => text.positionAt(offset).character)).toEqual([3, 4, 9, 10]);
});

it('gives an escape all of its columns, and finds its character from any of them', () => {
  const text = new MappedText('a\\u003cb', 0).replace(/\\u003c/g, () => '<');
  expect(text.markOf(1, 2)).toEqual({ line: 0, start: 1, end: 7 });
  expect([0, 1, 4, 6, 7].map((character) => text.offsetAt(at(0, character)))).toEqual([0, 1, 1, 1, 2]);
});

it('maps through two replacements in a row', () => {
  const unquote = (text) => text.replace(/\\./g, (match) => match[1]);
  const text = unquote(unquote(new MappedText(String.raw`a\\\"b`, 0)));
  expect([text.text, text.positionAt(1), text.positionAt(2)]).toEqual(['a"b', at(0, 1), at(0, 5)]);
});

const joined = MappedText.join([new MappedText('one', 3, 10), new MappedText('two', 5, 20)], '');

it('maps a range across joined lines, and marks only its first line', () => {
  expect(joined.rangeOf(1, 5)).toEqual({ start: at(3, 11), end: at(5, 22) });
  expect(joined.markOf(1, 5)).toEqual({ line: 3, start: 11, end: 13 });
  expect(joined.endLine).toBe(5);
});

it('has no character in a wrapper, or on a line between its parts', () => {
  expect([at(3, 9), at(4, 11), at(5, 19), at(5, 20)].map((place) => joined.offsetAt(place))).toEqual([
    undefined,
    undefined,
    undefined,
    3,
  ]);
});

it('splits escaped newlines into lines that all stand on one line of the file', () => {
  const text = new MappedText('ab\\r\\ncd', 2).replace(/\\[rn]/g, (match) => (match === '\\r' ? '\r' : '\n'));
  expect(text.lines().map((line) => [line.text, line.markOf()])).toEqual([
    ['ab', { line: 2, start: 0, end: 2 }],
    ['cd', { line: 2, start: 6, end: 8 }],
  ]);
});

import { expect, it } from 'vitest';
import { codeAt } from '../../../server/src/core/text/codes';
import { addBlock } from '../../../server/src/core/text/line-splitter';
import { MappedText } from '../../../server/src/core/text/mapped-text';
import { stagedLines } from './staged';

it.each([
  ['a\r\nb\rc\nd', ['a', 'b', 'c', 'd']],
  ['a\r\r\nb\n\rc\r', ['a', '', 'b', '', 'c']],
  ['\n\n', ['', '']],
  ['a line of ASCII before it\ntook 3µs\r\nafter\n🚀', ['a line of ASCII before it', 'took 3µs', 'after', '🚀']],
])('splits %j', (text, lines) => {
  expect(stagedLines(text).map((line) => line.text)).toEqual(lines);
});

it('splits a block in another script', () => {
  const lines = Array.from({ length: 200 }, (_, number) => `节点 ${number} 就绪`);
  expect(stagedLines(lines.join('\r\n')).map((line) => line.text)).toEqual(lines);
});

it.each(['utf-8', 'utf-16le'])('numbers the lines of %s on, and indents only the first', (encoding) => {
  const places = [];
  const sink = { addLine: ({ line, column }) => places.push([line, column]), note() {} };
  expect(addBlock(sink, Buffer.from('a\nb\n', encoding), encoding, 7, 3)).toBe(9);
  expect(places).toEqual([
    [7, 3],
    [8, 0],
  ]);
});

it.each(['\x1b[0m', 'no\u00a0break', 'µs \x1b[0m'])('does not call %j plain', (text) => {
  const plains = [];
  addBlock({ addLine: (_, plain) => plains.push(plain), note() {} }, Buffer.from(text), 'utf-8', 0, 0);
  expect(plains).toEqual([false]);
});

it('has the codes of an ASCII line and of its parts, until the next block takes their place', () => {
  const [foreign, line] = stagedLines('3µs\nabc');
  expect(foreign.codesAt).toBe(-1);
  expect(String.fromCharCode(codeAt(line.codesAt), codeAt(line.slice(2).codesAt))).toBe('ac');
  stagedLines('other');
  expect(line.codesAt).toBe(-1);
});

it('compares a prefix alike within a block, across blocks and outside any', () => {
  const [earlier] = stagedLines('node-1 kubelet: ');
  const [prefix, ...lines] = stagedLines('node-1 kubelet: \nnode-1 kubelet: a\nnode-2 kubelet: a\nnode-1 kubelet:');
  for (const wanted of [prefix, earlier, new MappedText('node-1 kubelet: ', 0)])
    expect(lines.map((line) => line.startsWith(wanted))).toEqual([true, false, false]);
});

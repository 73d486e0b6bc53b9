import { describe, expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { Pass } from '../../../server/src/analysis/pass';
import { MemoryBytes } from '../../../server/src/core/text/byte-source';

const linesOf = (log) => Array.from({ length: log.analysis.lineCount }, (_, line) => log.line(line));

function inChunks(file, size) {
  const [pass, bytes] = [new Pass(), new MemoryBytes()];
  for (let at = 0; at < file.length; at += size) {
    bytes.append(file.subarray(at, at + size));
    pass.push(file.subarray(at, at + size));
  }
  return pass.log(bytes);
}

it.each([
  ['', []],
  ['a', ['a']],
  ['\n', ['']],
  ['a\n', ['a']],
  ['a\n\n', ['a', '']],
  ['a\r\nb\rc\nd', ['a', 'b', 'c', 'd']],
  ['a\r\r\nb\n\rc', ['a', '', 'b', '', 'c']],
  ['a\u2028b\fc', ['a\u2028b\fc']],
])('splits %j into the lines that an editor shows, whole or a byte at a time', (text, lines) => {
  expect(linesOf(logOf(text))).toEqual(lines);
  expect(linesOf(inChunks(Buffer.from(text), 1))).toEqual(lines);
});

describe('encodings', () => {
  // In UTF-16, U+010A and U+0D0A hold the bytes of a line ending.
  const TEXT = 'one é\r\n🚀 \u010a\u0d0a\r\nlast';

  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16LE with a mark', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['UTF-16LE without one', Buffer.from(TEXT, 'utf16le')],
    ['UTF-16BE with a mark', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['UTF-16BE without one', Buffer.from(TEXT, 'utf16le').swap16()],
  ])('reads %s in chunks of any size', (_, file) => {
    for (let size = 1; size <= file.length; size++)
      expect(linesOf(inChunks(file, size))).toEqual(['one é', '🚀 \u010a\u0d0a', 'last']);
  });

  it('shows a byte that is no UTF-8 as one replacement character', () => {
    expect(linesOf(logOf(Buffer.from('caf\xe9 au lait\nnext', 'latin1')))).toEqual(['caf\ufffd au lait', 'next']);
  });

  it('drops half of a UTF-16 unit at the end of a file that was cut', () => {
    expect(linesOf(logOf(Buffer.from('\ufeffone\ntwo', 'utf16le').subarray(0, -1)))).toEqual(['one', 'tw']);
  });
});

it('reads back any line of a log that fills many blocks, among them one longer than a block', () => {
  const lines = Array.from({ length: 20_000 }, (_, line) => (line === 7000 ? 'é'.repeat(100_000) : `line ${line}`));
  expect(linesOf(inChunks(Buffer.from(lines.join('\r\n')), 50_001))).toEqual(lines);
});

it('reads the start of a line past 32 MB, says so, and goes on with the next', () => {
  const header = 'E0305 08:00:00.000000 1 a.go:1] ';
  const log = logOf(`I${header.slice(1)}${'x'.repeat(33 * 2 ** 20)}\n${header}disk on fire\n`);
  expect(log.analysis.notes).toEqual(['Line 1 is longer than 32 MB; only that much of it was read.']);
  expect(log.analysis.problems.map(({ headline, mark }) => [headline, mark.line])).toEqual([['disk on fire', 1]]);
  expect(log.line(1)).toBe(`${header}disk on fire`);
});

it('finds every line of a block that has a few characters beyond ASCII', () => {
  const lines = Array.from(
    { length: 600 },
    (_, line) => `E0305 08:14:06.000000 1 a.go:1] took 5${line % 250 === 7 ? 'µs 日本' : 's'}`,
  );
  const { problems, lineCount } = logOf(lines.join('\r\n')).analysis;
  expect(lineCount).toBe(600);
  expect(problems.map(({ headline, count }) => [headline, count])).toEqual([
    ['took 5s', 597],
    ['took 5µs 日本', 3],
  ]);
  expect(problems[1].evidence.map(({ line }) => line)).toEqual([7, 257, 507]);
});

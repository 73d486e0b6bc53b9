import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { Pass } from '../../server/src/analysis/pass';
import { MemoryBytes } from '../../server/src/core/text/byte-source';
import { klog, lines } from '../../server/src/domains/examples';

const factsOf = (log) => Array.from({ length: log.analysis.lineCount }, (_, line) => log.factsAt(line));

it('gives the same facts of a long record that was looked at while it grew', () => {
  const frames = Array(300).fill('main.run()\n\t/src/main.go:7\n');
  const text = lines(klog('F', 'lost'), 'goroutine 1 [running]:', ...frames, '', '', klog('I', 'again', 5));
  const [pass, bytes] = [new Pass(), new MemoryBytes()];
  for (let end = 500; end < text.length + 500; end += 500) {
    const piece = Buffer.from(text.slice(end - 500, end));
    pass.push(piece);
    bytes.append(piece);
    expect(factsOf(pass.log(bytes))).toEqual(factsOf(logOf(text.slice(0, end))));
  }
});

it('keeps the lines of an open record as they are when a snapshot adds to its own or drops some', () => {
  const text = lines(klog('F', 'lost'), 'goroutine 1 [running]:', '', '', 'main.run()', '\t/src/main.go:7');
  const [pass, bytes] = [new Pass(), new MemoryBytes()];
  for (const character of text) {
    pass.push(Buffer.from(character));
    bytes.append(Buffer.from(character));
    pass.snapshot();
  }
  expect(pass.log(bytes).analysis).toEqual(logOf(text).analysis);
  expect(factsOf(pass.log(bytes)).map(({ recordLine }) => recordLine)).toEqual([0, 0, 0, 0, 0, 0]);
});

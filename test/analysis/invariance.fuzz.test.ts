import fc from 'fast-check';
import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { Pass } from '../../server/src/analysis/pass';
import { MemoryBytes } from '../../server/src/core/text/byte-source';
import { bodyTextIn } from '../../server/src/features/bodies/open-body';
import { CARRIERS, wrap } from '../core/wrappers/wrap';
import { findingsOf } from './findings';
import { fixturesIn } from './fixtures';
import { options } from './fuzz-options';

const LOGS = new Map(
  [...fixturesIn('engine'), ...fixturesIn('pasted')].map(({ name, text }) => [name, text.replaceAll('\r\n', '\n')]),
);
const ENCODINGS = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'utf-16le': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'utf-16be': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

const anyFile = fc.record({
  name: fc.constantFrom(...LOGS.keys()),
  stack: fc.array(fc.constantFrom(...Object.keys(CARRIERS)), { maxLength: 3 }),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
  // Each cut is a share of the file's length, and says whether a snapshot is taken there.
  cuts: fc.array(fc.tuple(fc.nat(1_000_000), fc.boolean()), { maxLength: 12 }),
});

function read({ name, stack, newline, encoding, cuts }) {
  const { lines, origins } = wrap(LOGS.get(name), stack);
  const file = ENCODINGS[encoding](lines.join(newline) + newline);
  const [pass, bytes] = [new Pass(), new MemoryBytes()];
  for (const [millionths, snapshot] of [...cuts.toSorted(([a], [b]) => a - b), [1_000_000, false]]) {
    const chunk = file.subarray(bytes.length, Math.round((file.length * millionths) / 1_000_000));
    bytes.append(chunk);
    pass.push(chunk);
    if (snapshot) pass.log(bytes);
  }
  return { log: pass.log(bytes), lines, origins };
}

it('gives the very same analysis in any encoding, line ending and chunks, with snapshots at any points', () => {
  const property = fc.property(anyFile, (file) => {
    const { log, lines } = read(file);
    expect(log.analysis).toEqual(logOf(`${lines.join('\n')}\n`).analysis);
  });
  fc.assert(property, options);
});

it('finds the same problems, requests, bodies and jobs inside any stack of wrappers', () => {
  // Syslog does not escape `#`, so nothing tells whether the `#012` in a split line is its own newline or an inner one's.
  const isAmbiguous = ({ name, stack }) => LOGS.get(name).includes('#012') && stack.length > 1;
  const property = fc.property(anyFile, (file) => {
    fc.pre(!isAmbiguous(file));
    const { log, origins } = read(file);
    expect(findingsOf(log.analysis, (line) => origins[line])).toEqual(findingsOf(logOf(LOGS.get(file.name)).analysis));
  });
  fc.assert(property, options);
});

it('reads back the same bodies from inside any stack of wrappers', () => {
  const textsOf = (log) => log.analysis.bodies.map((body) => bodyTextIn(log, body).text);
  const withBodies = anyFile.filter(({ name }) => LOGS.get(name).includes(' Body'));
  const property = fc.property(withBodies, (file) => {
    expect(textsOf(read(file).log)).toEqual(textsOf(logOf(LOGS.get(file.name))));
  });
  fc.assert(property, options);
});

it('maps each character of the bare log to itself in the file, or to the escape that stands for it', () => {
  const property = fc.property(anyFile, (file) => {
    const { log, lines } = read(file);
    const strays = [];
    for (const { text } of log.payloads(0, lines.length - 1)) {
      for (let offset = 0; offset < text.text.length; offset++) {
        const { line, character } = text.positionAt(offset);
        const found = lines[line][character];
        if (found !== text.text[offset] && found !== '\\' && found !== '#') strays.push({ line, character, found });
      }
    }
    expect(strays.slice(0, 3)).toEqual([]);
  });
  fc.assert(property, options);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { decodeBytes, decodeDump, decodePasted, decodeText } from '../../server/src/bodies/decode';
import { Dump } from '../../server/src/bodies/dump/dump';
import { findEmbedded } from '../../server/src/bodies/embedded';
import { peekBody } from '../../server/src/bodies/peek';
import { compactJson, printDocument } from '../../server/src/bodies/print';
import { MappedText } from '../../server/src/core/text/mapped-text';
import { hexdump, jsonOf, sample, samplesOf } from './samples';

const options = { numRuns: Number(process.env.FUZZ_RUNS ?? 300), seed: Number(process.env.FUZZ_SEED ?? 1) };

const damaged = fc
  .tuple(
    fc.constantFrom(...['.pb', '.cbor', '.json', '.pbstream'].flatMap(samplesOf)),
    fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 6 }),
    fc.nat(6000),
  )
  .map(([name, changes, length]) => {
    const bytes = sample(name);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return bytes.subarray(0, length + 1);
  });
const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 80, size: 'max' }).map((parts) => parts.join(''));
const object = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: 'binary' })).map((value) => JSON.stringify(value));

/** Either a reason, or something that each notation's own parser reads. */
function expectUsable(decoded) {
  if (decoded.encoding === 'other') {
    expect(decoded.reason).toMatch(/\.$/);
    return;
  }
  for (const value of decoded.objects) expect(() => JSON.parse(compactJson(value))).not.toThrow();
  const first = { ...decoded, objects: decoded.objects.slice(0, 1) };
  expect(() => parse(printDocument(first, 'yaml'), { uniqueKeys: false, logLevel: 'error' })).not.toThrow();
}

describe('the decoders', () => {
  it('make something usable of any damaged object', () => {
    fc.assert(
      fc.property(damaged, (bytes) => expectUsable(decodeBytes(bytes))),
      options,
    );
  });

  it('agree with the peek on the encoding of whatever has an envelope', () => {
    const property = fc.property(damaged, (bytes) => {
      const peek = peekBody(hexdump(bytes).trimEnd().split('\n'));
      if (peek.kind !== null) expect(decodeDump(new Dump(hexdump(bytes))).encoding).toBe(peek.encoding);
    });
    fc.assert(property, options);
  });

  it('read any bytes back from their hexdump', () => {
    const property = fc.property(fc.uint8Array({ maxLength: 200, size: 'max' }), (bytes) => {
      expect(new Dump(hexdump(bytes)).bytes).toEqual(Buffer.from(bytes));
    });
    fc.assert(property, options);
  });

  it('read JSON as JSON.parse does, and print YAML that reads back the same', () => {
    const property = fc.property(object, (json) => {
      expect(jsonOf(decodeText(json))).toEqual(JSON.parse(json));
      expect(JSON.parse(JSON.stringify(parse(printDocument(decodeText(json), 'yaml'))))).toEqual(JSON.parse(json));
    });
    fc.assert(property, options);
  });

  it('make something usable of any scraps of dumps and structs', () => {
    const scraps = textOf(
      ...'{}[]",: \n\\*',
      '&Pod{A:',
      '{B:',
      'map[',
      '[]T{',
      'xyz',
      '00000000  ',
      '00000010: ',
      '6b 38 73 00 ',
      ' [truncated 9 chars]',
    );
    const property = fc.property(scraps, (text) => {
      expect(peekBody(text.split('\n')).form).toMatch(/hexdump|text/);
      const all = [decodePasted(text) ?? [], findEmbedded(new MappedText(text, 0)).map(({ decoded }) => decoded)];
      for (const decoded of all.flat()) expectUsable(decoded);
    });
    fc.assert(property, options);
  });
});

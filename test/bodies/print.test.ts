import { describe, expect, it } from 'vitest';
import { decodeText } from '../../server/src/bodies/decode';
import { compactJson, printDocument } from '../../server/src/bodies/print';

const CUT = '{"kind":"Pod","spec":{"containers":[{"name":"api","image":"shop/a [truncated 35 chars]';

describe('printing', () => {
  it('writes YAML as kubectl does: sorted, with flush lists and quotes where YAML 1.1 needs them', () => {
    const json = String.raw`{"kind":"X","args":["on","1","a b"],"at":"2024-01-02T03:04:05Z","big":9223372036854775807,"empty":{},"text":"a\nb\n"}`;
    expect(printDocument(decodeText(json), 'yaml')).toBe(`args:
- "on"
- "1"
- a b
at: "2024-01-02T03:04:05Z"
big: 9223372036854775807
empty: {}
kind: X
text: |
  a
  b
`);
  });

  it('marks the place of a cut in YAML', () => {
    expect(
      printDocument(decodeText(CUT), 'yaml'),
    ).toBe(`# Truncated in spec.containers[0].image: 65 of 100 bytes are here, 35 missing.
kind: Pod
spec:
  containers:
  - image: shop/a… # truncated here
    name: api
`);
  });

  it('leaves a cut value out of JSON that a program reads', () => {
    expect(compactJson(decodeText(CUT).objects[0])).toBe('{"kind":"Pod","spec":{"containers":[{"name":"api"}]}}');
  });

  it.each(['yaml', 'json'])('lets no control or direction mark through in %s', (notation) => {
    const text = printDocument(decodeText('{"a\x1b":"\x1b[2J","b":"x\u202ey\n\x9b","c\\n#'), notation, 'a\nb\x1b');
    expect(text).not.toMatch(/[\x1b\x9b\u202e]/);
    expect(text).toContain('\\u001b[2J');
  });
});

import { describe, expect, it } from 'vitest';
import { decodePasted, decodeRaw } from '../../server/src/bodies/decode';
import { notesOn } from '../../server/src/bodies/decoded';
import { envelope, field, hexdump, jsonOf, sample } from './samples';

const bytes = sample('secret.pb');
const SECRET = JSON.parse(sample('secret.json').toString());
const hex = bytes.toString('hex');
const rows = hexdump(bytes).trimEnd().split('\n');

describe('bytes written out as text', () => {
  it.each([
    ['hexdump -C', `${hexdump(bytes)}00000105\n`],
    ['a hexdump with CRLF and squeezed spaces', hexdump(bytes).replace(/ +/g, ' ').replaceAll('\n', '\r\n')],
    ['xxd -p', hex.replace(/.{60}/g, '$&\n')],
    ['hex in words', hex.replace(/.{8}/g, '$& ')],
    ['hex with colons', hex.toUpperCase().replace(/..(?!$)/g, '$&:')],
    ['a Go literal', `[]byte{${[...bytes].map((byte) => `0x${byte.toString(16)}`).join(', ')}}`],
    ['a Go slice', `[${bytes.join(' ')}]`],
    ['base64', bytes.toString('base64').replace(/.{76}/g, '$&\n')],
    ['base64 in quotes', `"${bytes.toString('base64')}"`],
  ])('decodes %s', (_, text) => {
    expect(jsonOf(decodePasted(text))).toEqual(SECRET);
  });

  it('decodes xxd, whose text column may look like hex', () => {
    const text = `
00000000: 6b38 7300 0a0f 0a02 7631 1209 436f 6e66  k8s.....v1..Conf
00000010: 6967 4d61 7012 080a 060a 0463 6166 65    igMap......cafe`;
    expect(jsonOf(decodePasted(text))).toEqual({ kind: 'ConfigMap', apiVersion: 'v1', metadata: { name: 'cafe' } });
  });

  it('fills in the rows that hexdump -C leaves to an asterisk', () => {
    const all = hexdump(envelope('v1', 'ConfigMap', field(2, field(1, 'k'), field(2, 'x'.repeat(100))))).split('\n');
    expect(jsonOf(decodePasted([...all.slice(0, 3), '*', ...all.slice(8)].join('\n'))).data).toEqual({
      k: 'x'.repeat(100),
    });
  });

  it('decodes a value under its key, as etcdctl prints it', () => {
    const printed = Buffer.concat([Buffer.from('/registry/secrets/shop/db\n'), bytes, Buffer.from('\n')]);
    expect(jsonOf(decodeRaw(printed))).toEqual(SECRET);
  });

  it('leaves prose alone', () => {
    expect(decodePasted('pod web-1 is ready')).toBeUndefined();
  });
});

describe('a hexdump that was damaged', () => {
  it('skips a repeated row, and says so', () => {
    const decoded = decodePasted(rows.toSpliced(4, 0, rows[3]).join('\n'));
    expect(jsonOf(decoded)).toEqual(SECRET);
    expect(notesOn(decoded)).toEqual(['1 row came twice; the first of each counts.']);
  });

  it('stops at a missing row, and says which', () => {
    const decoded = decodePasted(rows.toSpliced(3, 1).join('\n'));
    expect(jsonOf(decoded).metadata).toEqual({ name: 'db', namespace: 'shop' });
    expect(notesOn(decoded)).toContain(
      'The rows from 00000030 to 00000040 are missing, so the later ones cannot be decoded.',
    );
  });

  it('refuses one without its start', () => {
    expect(decodePasted(rows.slice(2).join('\n')).reason).toMatch(/^The hexdump starts at 00000020/);
  });

  it('refuses an asterisk that stands for gigabytes', () => {
    expect(decodePasted(`${rows[0]}\n*\nfffffff0  00 00 |..|`).reason).toMatch(/larger than 64 MB/);
  });
});

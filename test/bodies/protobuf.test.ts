import { describe, expect, it } from 'vitest';
import { decodeBytes } from '../../server/src/bodies/decode';
import { notesOn } from '../../server/src/bodies/decoded';
import { compactJson } from '../../server/src/bodies/print';
import { claim, envelope, field, jsonOf, sample, samplesOf } from './samples';

// 1.17 wrote an unset creationTimestamp as null, and 1.34 leaves it out.
const serverJson = (name) => sample(name).toString().trim().replace('"creationTimestamp":null,', '');
const metadata = (name) => field(1, field(1, name), field(2), field(3, 'shop'), field(5));

describe('a whole object', () => {
  it.each(samplesOf('.pb'))('%s decodes to the very bytes of the JSON that the API server wrote', (name) => {
    const decoded = decodeBytes(sample(name));
    expect(compactJson(decoded.objects[0])).toBe(serverJson(name.replace('.pb', '.json')));
    expect(notesOn(decoded)).toEqual([]);
  });

  it.each(samplesOf('.cbor'))('%s decodes to the same object as the JSON', (name) => {
    expect(jsonOf(decodeBytes(sample(name)))).toEqual(JSON.parse(serverJson(name.replace('.cbor', '.json'))));
  });

  it('decodes the frames of a watch to its JSON lines', () => {
    const { objects } = decodeBytes(sample('watch-configmaps.pbstream'));
    expect(objects.map(compactJson)).toEqual(serverJson('watch-configmaps.jsonl').split('\n'));
  });

  it.each(['route.openshift.io/v1', 'v1'])('knows an OpenShift Route of %s', (apiVersion) => {
    const route = envelope(apiVersion, 'Route', metadata('web'), field(2, field(1, 'shop.example.test')));
    expect(jsonOf(decodeBytes(route)).spec).toEqual({ host: 'shop.example.test' });
  });

  it('shows a field that the schema lacks by number', () => {
    const map = envelope('v1', 'ConfigMap', metadata('a'), field(77, 'Event'), field(78, 5), field(78, 6));
    expect(jsonOf(decodeBytes(map))).toMatchObject({ 77: 'Event', 78: [5, 6] });
  });

  it('names the metadata of an unknown kind, and numbers the rest', () => {
    const decoded = decodeBytes(
      envelope('example.test/v1', 'Widget', metadata('w'), field(2, field(1, 3), field(2, 'red'))),
    );
    expect(jsonOf(decoded)).toMatchObject({ kind: 'Widget', metadata: { name: 'w' }, 2: { 1: 3, 2: 'red' } });
    expect(notesOn(decoded)).toEqual([
      'The schema has no kind Widget in this version, so its fields are shown by number.',
    ]);
  });
});

/** The paths at which `part` holds something that `whole` does not. */
function wrongValues(part, whole, path = '') {
  if (typeof part !== 'object' || part === null) return part === whole ? [] : [path];
  if (typeof whole !== 'object' || whole === null) return [path];
  return Object.keys(part).flatMap((key) => wrongValues(part[key], whole[key], `${path}.${key}`));
}

describe('an object that is cut', () => {
  it.each([...samplesOf('.pb'), ...samplesOf('.cbor'), 'crd.json', 'configmap-binarydata.json'])(
    'every prefix of %s decodes without a wrong value, and says that it is cut',
    (name) => {
      const bytes = sample(name);
      const whole = JSON.parse(serverJson(name.replace(/\.\w+$/, '.json')));
      // The last four bytes of protobuf close the envelope, and JSON ends in a newline.
      for (let length = 4; length < bytes.length - 4; length++) {
        const decoded = decodeBytes(bytes.subarray(0, length));
        expect({ length, wrong: wrongValues(jsonOf(decoded), whole), stop: decoded.stop?.reason }).toEqual({
          length,
          wrong: [],
          stop: 'cut',
        });
      }
    },
  );

  it('says where it ends and how much is missing', () => {
    const bytes = sample('secret.pb');
    const decoded = decodeBytes(bytes.subarray(0, bytes.indexOf('real-password')));
    expect(notesOn(decoded)).toEqual(['Truncated in data.password: 236 of 261 bytes are here, 25 missing.']);
    expect(jsonOf(decoded).metadata.name).toBe('db');
  });
});

describe('hostile bytes', () => {
  const start = Buffer.concat([Buffer.from('k8s\0'), field(1, field(1, 'v1'), field(2, 'ConfigMap'))]);

  it('takes a field that claims 4 GB for a cut', () => {
    const decoded = decodeBytes(Buffer.concat([start, claim(2, 2 ** 32), metadata('big')]));
    expect(jsonOf(decoded).metadata.name).toBe('big');
    expect(notesOn(decoded)[0]).toMatch(/^Truncated: 44 of 4,294,967,3\d\d bytes are here/);
  });

  it('stops at a field that overruns its message', () => {
    const decoded = decodeBytes(envelope('v1', 'ConfigMap', metadata('a'), claim(2, 2 ** 32)));
    expect(notesOn(decoded)).toEqual(['Damaged at offset 38: what follows cannot be decoded.']);
  });

  function nestedMessages(depth) {
    const claims = [];
    for (let length = 0; claims.length < depth; length += claims.at(-1).length) claims.push(claim(9, length));
    return envelope('v1', 'ConfigMap', Buffer.concat(claims.reverse()));
  }

  it.each([
    ['protobuf', nestedMessages(100_000)],
    ['CBOR', Buffer.concat([Buffer.from([0xd9, 0xd9, 0xf7]), Buffer.alloc(100_000, 0x81)])],
    ['JSON', Buffer.from('['.repeat(100_000))],
  ])('stops in %s that is nested 100,000 deep', (_, bytes) => {
    expect(notesOn(decodeBytes(bytes))[0]).toMatch(/^Nested deeper than 200 levels/);
  });

  it.each([
    ['\x1f\x8b\x08\x00\x00\x00', 'gzip data (6 bytes)'],
    ['k8s:enc:aescbc:v1:key1:\x01\x02', 'a value that the API server encrypted at rest'],
    ['\x15\x03\x01\x00\x02\x02\x50', 'TLS records'],
    ['<html>\n\t<body>502', 'an HTML page'],
    ['ok\tfine', 'plain text'],
    ['\xc3\x28\x07\x99\x00', 'other binary data, or the middle of a body: it starts with c3 28 07 99'],
  ])('says what %j seems to be', (text, seems) => {
    expect(decodeBytes(Buffer.from(text, 'latin1')).reason).toContain(
      `Not protobuf, CBOR or JSON: this seems to be ${seems}`,
    );
  });
});

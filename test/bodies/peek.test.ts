import { describe, expect, it } from 'vitest';
import { peekBody } from '../../server/src/bodies/peek';
import { cutAt, envelope, field, hexdump, sample } from './samples';

const peek = (rendered) => peekBody(rendered.trimEnd().split('\n'));
const rendered = (name) => (name.endsWith('.json') ? sample(name).toString() : hexdump(sample(name)));
const CRASHER = { apiVersion: 'v1', kind: 'Pod', name: 'crasher', namespace: 'shop', resourceVersion: '352' };

describe('peekBody', () => {
  it.each([
    ['pod-crashloop.pb', 'protobuf'],
    ['pod-crashloop.cbor', 'cbor'],
    ['pod-crashloop.json', 'json'],
  ])('identifies %s', (name, encoding) => {
    expect(peek(rendered(name))).toMatchObject({ ...CRASHER, encoding, truncated: false, exposesSecret: false });
  });

  it('gives no name from a row that is missing or garbled', () => {
    const rows = rendered('pod-crashloop.pb').split('\n');
    const garbled = rows[1].replace('07 63', '07 ??');
    expect(garbled).not.toBe(rows[1]);
    expect(peek(rows.with(1, garbled).join('\n'))).toMatchObject({ kind: 'Pod', name: null });
    expect(peek(rows.toSpliced(1, 1).join('\n'))).toMatchObject({ kind: 'Pod', name: null });
  });

  it.each([1024, 10_240])('recovers the size of a dump that was cut at %i, also with its spaces squeezed', (limit) => {
    const text = cutAt(limit, rendered('pod-crashloop.pb'));
    const wanted = { ...CRASHER, truncated: true, size: sample('pod-crashloop.pb').length };
    expect(peek(text)).toMatchObject(wanted);
    expect(peek(text.replace(/ +/g, ' '))).toMatchObject(wanted);
  });

  it.each(['pod-crashloop.pb', 'pod-crashloop.cbor', 'pod-crashloop.json'])(
    'sees a cut without a marker in %s',
    (name) => {
      expect(peek(rendered(name).slice(0, 79 * 20)).truncated).toBe(true);
    },
  );

  it('finds a kind that comes late, and not one that is nested', () => {
    const json =
      '{"apiVersion":"v1","involvedObject":{"kind":"Pod","name":"p"},"kind":"Event","metadata":{"name":"e"}}';
    expect(peek(json)).toMatchObject({ kind: 'Event', name: 'e' });
  });

  it('gives no name that is cut, and none for a list', () => {
    expect(peek('{"kind":"Pod","metadata":{"name":"cras [truncated 90 chars]')).toMatchObject({
      kind: 'Pod',
      name: null,
    });
    expect(peek(rendered('podlist-empty.pb'))).toMatchObject({ kind: 'PodList', name: null });
  });

  it.each(['status-403.pb', 'status-403.json'])('reads the Status in %s', (name) => {
    const { code, reason, message } = JSON.parse(rendered('status-403.json'));
    expect(peek(rendered(name))).toMatchObject({ kind: 'Status', name: null, status: { code, reason, message } });
  });

  it.each([
    ['a Secret in protobuf', rendered('secret.pb'), true],
    ['a Secret in CBOR', rendered('secret.cbor'), true],
    ['a Secret in JSON', rendered('secret.json'), true],
    ['a Secret cut before its data', cutAt(1024, rendered('secret.pb')), false],
    ['a redacted Secret', '{"kind":"Secret","data":{"password":"********"}}', false],
    ['a list of Secrets', '{"kind":"SecretList","items":[{"data":{}},{"data":{"a":"YQ=="}}]}', true],
    ['an issued token', hexdump(envelope('authentication.k8s.io/v1', 'TokenRequest', field(3, field(1, 'abc')))), true],
    ['a ConfigMap', rendered('configmap-binarydata.json'), false],
  ])('tells whether %s exposes a secret', (_, text, exposes) => {
    expect(peek(text).exposesSecret).toBe(exposes);
  });

  it('takes other text for what it is', () => {
    expect(peek('ok')).toMatchObject({ encoding: 'other', form: 'text', kind: null, size: 2 });
  });
});

import { readEnvelope, WHOLE_BODY } from '../bodies/protobuf/envelope';
import { peekEnvelope } from '../bodies/protobuf/peek';
import { cued, endOf, type Search } from './search';
import type { Secret } from './secret';

// A protobuf object that is written out as its bytes, and so starts with `k8s\0`.
// 6b3873000a0c…, as `xxd -p` prints it   [107 56 115 0 10 12 …], as Go does
const IN_HEX = cued(['6b3'], /6b387300[\da-f]*(?:\r?\n[\da-f]{2,60}(?=\r?$)){0,40000}/imy);
const IN_DECIMAL = cued(['[10'], /\[(?<bytes>107 56 115 0 [\d ]*)/y);

export function findEncodedObjects(search: Search): Secret[] {
  const found: Secret[] = [];
  const add = (match: RegExpExecArray, written: string, bytes: Buffer): void => {
    if (!exposesSecret(bytes)) return;
    const start = endOf(match) - written.length;
    for (const { 0: row, index } of written.matchAll(/.+/g))
      found.push({ start: start + index, end: start + index + row.length, what: 'Secret as bytes' });
  };
  for (const match of search.all(IN_HEX)) add(match, match[0], Buffer.from(match[0].replace(/\s/g, ''), 'hex'));
  for (const match of search.all(IN_DECIMAL)) {
    const written = match.groups?.bytes ?? '';
    add(match, written, Buffer.from(written.split(' ').map(Number)));
  }
  return found;
}

export function exposesSecret(bytes: Buffer): boolean {
  const envelope = readEnvelope(bytes, WHOLE_BODY);
  return envelope !== undefined && peekEnvelope(bytes, envelope).exposesSecret;
}

import { abridge, plural } from '../core/text/phrases';
import { isText } from './byte-values';
import type { Undecodable } from './decoded';

/** Matched against the first bytes as Latin-1. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^k8s:enc:/, 'a value that the API server encrypted at rest'],
  [/^k(?:8s?)?$/, 'the first bytes of a Kubernetes object, and no more'],
  [/^\x1f\x8b/, 'gzip data'],
  [/^\x28\xb5\x2f\xfd/, 'Zstandard data'],
  [/^PK\x03\x04/, 'a zip archive'],
  [/^[\s\S]{257}ustar/, 'a tar archive'],
  [/^\x7fELF/, 'an ELF executable'],
  [/^\x89PNG/, 'a PNG image'],
  [/^\xff\xd8\xff/, 'a JPEG image'],
  [/^%PDF-/, 'a PDF document'],
  [/^[\x15\x16\x17]\x03[\x00-\x04]/, 'TLS records, as when a plain HTTP client calls an HTTPS port'],
  [/^(?:PRI \* HTTP\/2|\x00\x00[\s\S]\x04\x00{5})/, 'HTTP/2 frames'],
  [/^\x30\x82[\s\S]{2}[\x30\x02]/, 'a certificate or key in DER'],
  [/^-----BEGIN /, 'a certificate or key in PEM'],
  [/^\s{0,64}<(?:!doctype|html|head|body)/i, 'an HTML page, as a proxy or a login screen sends'],
  [/^[\x81-\x8f][\xa1-\xbf][a-z_]/, 'MessagePack, as Salt sends'],
];

/** Says what bytes seem to be, once no decoder has taken them. */
export function describeForeign(bytes: Buffer): Undecodable {
  if (bytes.length === 0) return { encoding: 'other', reason: 'There are no bytes to decode.' };
  const head = bytes.toString('latin1', 0, 512);
  const known = SIGNATURES.find(([pattern]) => pattern.test(head))?.[1];
  const start = bytes.toString('hex', 0, 4).replace(/..(?!$)/g, '$& ');
  const unknown = isText(bytes)
    ? 'plain text'
    : `other binary data, or the middle of a body: it starts with ${start}, where an object has 6b 38 73 00`;
  const size = plural(bytes.length, 'byte');
  return { encoding: 'other', reason: `Not protobuf, CBOR or JSON: this seems to be ${known ?? unknown} (${size}).` };
}

export function unknownKindNote(kind: string): string {
  return `The schema has no kind ${abridge(kind, 60)} in this version, so its fields are shown by number.`;
}

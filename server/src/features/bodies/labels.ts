import { abridge, plural } from '../../core/text/phrases';
import type { Body } from '../../domains/http/exchanges/exchange';

export const ENCODING_NAMES = {
  protobuf: 'protobuf',
  cbor: 'CBOR',
  json: 'JSON',
  go: 'Go struct',
  other: 'unknown encoding',
};

/** `Deployment shop/web`, `Status 409 Conflict`, `Request body`. */
export function titleOf({ kind, namespace, name, status, direction }: Body): string {
  const what = kind ?? { request: 'Request body', response: 'Response body', none: 'Body' }[direction ?? 'none'];
  const which = status ? [status.code, status.reason] : [name && namespace ? `${namespace}/${name}` : name];
  return abridge([what, ...which].filter(Boolean).join(' '), 100);
}

/** `response · protobuf · 2,768 bytes · truncated` */
export function factsOf({ kind, direction, encoding, size, truncated }: Body): string {
  const facts = [kind && direction, ENCODING_NAMES[encoding], size && plural(size, 'byte'), truncated && 'truncated'];
  return facts.filter(Boolean).join(' · ');
}

/** The words as a file name that is safe anywhere. */
export function fileNameOf(...words: readonly (string | number | null)[]): string {
  const safe = (word: unknown): string => String(word).replace(/[^\w.-]+/g, '_');
  return words.flatMap((word) => (word ? safe(word).slice(0, 48) : [])).join('-');
}

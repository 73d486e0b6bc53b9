import type { Log } from '../../analysis/log';
import { MOST_BYTES } from '../../bodies/decoded';
import { decodePasted, decodeRaw } from '../../bodies/pasted';
import type { ByteSource } from '../../core/text/byte-source';
import { asBuffer, decode, sniffEncoding } from '../../core/text/encoding';
import { type Decodable, decodableOfBody } from './documents';

/** What a file offers to decode: the bodies of a log, or the file itself if it is one object. */
export function* decodablesOfInput(log: Log, source: ByteSource & { length: number }): Iterable<Decodable> {
  const { bodies, recognised } = log.analysis;
  const isTraced = bodies.some((body) => body.direction !== null);
  const bytes = isTraced ? undefined : asBuffer(source.read(0, Math.min(source.length, MOST_BYTES + 1)));
  const decoded = bytes && ((bytes.length <= MOST_BYTES && decodePasted(textOf(bytes))) || decodeRaw(bytes));
  // Raw bytes may hold what looks like a log, as an Event does; and a log of JSON records is itself JSON.
  const isObject = decoded?.encoding === 'protobuf' || decoded?.encoding === 'cbor';
  if (decoded && (isObject || !recognised)) yield { name: 'input', decoded };
  else for (const body of bodies) yield decodableOfBody(log, body);
}

function textOf(bytes: Buffer): string {
  const { encoding, markBytes } = sniffEncoding(bytes);
  return decode(bytes.subarray(markBytes), encoding);
}

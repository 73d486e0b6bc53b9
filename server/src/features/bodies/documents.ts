import type { Log } from '../../analysis/log';
import { decodePasted, decodeRaw } from '../../bodies/decode';
import { type Decoded, MOST_BYTES, type Undecodable } from '../../bodies/decoded';
import { printDocument } from '../../bodies/print';
import { textOf } from '../../bodies/value';
import type { ByteSource } from '../../core/text/byte-source';
import { asBuffer, decode, sniffEncoding } from '../../core/text/encoding';
import type { Position } from '../../core/text/position';
import type { Body } from '../../domains/http/exchanges/exchange';
import type { BodyDocument, Notation, Refusal } from '../../protocol/bodies';
import { exchangeAt } from '../locate';
import { ENCODING_NAMES, factsOf, fileNameOf, titleOf } from './labels';
import { bodyAt, embeddedAt, embeddedIn, readBody } from './open-body';

const CUT_SELECTION =
  'The selection ends before the object does. To decode all that a log has of a body, put the cursor on it and select nothing.';

/** Something to decode, with the words that introduce it. */
export interface Decodable {
  readonly name: string;
  /** Where a log has it. */
  readonly line?: number;
  readonly heading?: string;
  readonly decoded: Decoded | Undecodable;
}

export function decodableOfBody(log: Log, body: Body): Decodable {
  return {
    name: fileNameOf(body.kind ?? 'body', body.name, 'line', body.line + 1),
    line: body.line,
    heading: `Line ${body.line + 1}: ${titleOf(body)} · ${factsOf(body)}`,
    decoded: readBody(log, body).decoded,
  };
}

/** The body on a line; else the struct or JSON at the position; else the body of the line's exchange; else the longest struct. */
export function decodableAt(log: Log, position: Position): Decodable | undefined {
  const body = bodyAt(log, position.line);
  if (body) return decodableOfBody(log, body);
  const candidates = embeddedIn(log, position.line);
  const pointed = embeddedAt(candidates, position);
  const exchanged = pointed ? null : bodyOfExchangeAt(log, position.line);
  if (exchanged) return decodableOfBody(log, exchanged);
  const embedded = pointed ?? candidates.toSorted((a, b) => b.length - a.length)[0];
  if (!embedded) return undefined;
  const { type, decoded, range } = embedded;
  return {
    name: fileNameOf(type ?? (decoded.encoding === 'go' ? 'struct' : 'json'), 'line', range.start.line + 1),
    line: range.start.line,
    heading: `Line ${range.start.line + 1}: ${[ENCODING_NAMES[decoded.encoding], type].filter(Boolean).join(' ')}`,
    decoded,
  };
}

/** That of the side which the line belongs to, or else the other's. */
function bodyOfExchangeAt({ analysis }: Log, line: number): Body | null {
  const exchange = exchangeAt(analysis, line);
  if (!exchange) return null;
  const { requestBody, responseBody, responseLine } = exchange;
  return responseLine !== null && line >= responseLine ? (responseBody ?? requestBody) : (requestBody ?? responseBody);
}

export function decodableOfSelection(text: string): Decodable | undefined {
  const decoded = decodePasted(text);
  if (!decoded) return undefined;
  const object = decoded.encoding === 'other' ? undefined : decoded.objects[0];
  const name = fileNameOf(textOf(object, 'kind'), textOf(object, 'metadata', 'name'), 'selection');
  const isCut =
    decoded.encoding !== 'other' && (decoded.stop?.reason === 'cut' || (decoded.size ?? 0) > decoded.length);
  return { name, heading: isCut ? CUT_SELECTION : undefined, decoded };
}

export function documentOf({ name, heading, decoded }: Decodable, notation: Notation): BodyDocument | Refusal {
  if (decoded.encoding === 'other') return { refusal: decoded.reason };
  return { name, text: printDocument(decoded, notation, heading) };
}

/** What a file offers to decode: the bodies of a log, or the file itself if it is one object. */
export function* decodablesOfInput(log: Log, source: ByteSource & { length: number }): Iterable<Decodable> {
  const { bodies, recognised } = log.analysis;
  const isTraced = bodies.some((body) => body.direction !== null);
  const bytes = isTraced ? undefined : asBuffer(source.read(0, Math.min(source.length, MOST_BYTES + 1)));
  const decoded = bytes && ((bytes.length <= MOST_BYTES && decodePasted(textOfFile(bytes))) || decodeRaw(bytes));
  // Raw bytes may hold what looks like a log, as an Event does; and a log of JSON records is itself JSON.
  const isObject = decoded?.encoding === 'protobuf' || decoded?.encoding === 'cbor';
  if (decoded && (isObject || !recognised)) yield { name: 'input', decoded };
  else for (const body of bodies) yield decodableOfBody(log, body);
}

function textOfFile(bytes: Buffer): string {
  const { encoding, markBytes } = sniffEncoding(bytes);
  return decode(bytes.subarray(markBytes), encoding);
}

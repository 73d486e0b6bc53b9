import { type Bytes, hasBytesAt } from './bytes';
import type { Progress } from './decoded';
import {
  base64Value,
  type Entry,
  integer,
  list,
  mapping,
  type Place,
  type Scalar,
  scalar,
  stringValue,
  type Value,
} from './value';

/** The self-described tag, with which Kubernetes starts every CBOR object. */
export const CBOR_MAGIC = [0xd9, 0xd9, 0xf7];

export const UNSIGNED = 0;
const NEGATIVE = 1;
const BYTE_STRING = 2;
const TEXT_STRING = 3;
export const ARRAY = 4;
export const MAP = 5;
export const TAG = 6;
const SIMPLE = 7;
const BREAK = 0xff;

/** The start of a CBOR item (RFC 8949, section 3). */
export interface Head {
  readonly major: number;
  /** The value, length or tag number: exact up to 2^53, and infinite for an indefinite length. */
  readonly argument: number;
  readonly end: number;
}

export function isCbor(bytes: Bytes): boolean {
  return hasBytesAt(bytes, 0, CBOR_MAGIC);
}

export function readHead(bytes: Bytes, at: number): Head | 'cut' | 'malformed' {
  const first = bytes.at(at);
  if (first === undefined) return 'cut';
  const major = first >> 5;
  const info = first & 0x1f;
  if (info < 24) return { major, argument: info, end: at + 1 };
  if (info === 31 && major >= BYTE_STRING && major <= MAP) {
    return { major, argument: Number.POSITIVE_INFINITY, end: at + 1 };
  }
  if (info > 27) return 'malformed';
  const end = at + 1 + 2 ** (info - 24);
  let argument = 0;
  for (let offset = at + 1; offset < end; offset++) {
    const byte = bytes.at(offset);
    if (byte === undefined) return 'cut';
    argument = argument * 256 + byte;
  }
  return { major, argument, end };
}

export function isString(head: Head): boolean {
  return head.major === BYTE_STRING || head.major === TEXT_STRING;
}

// client-go dumps a body only if it has a byte below 0x0a. CBOR often has none, and is then logged as a string:
//   body="\xd9\xd9\xf7\xa5DkindCPod…"
// Unquoting keeps each byte that is no UTF-8 as a lone surrogate. A JSON log, or a block, has U+FFFD in their place.

const MAGIC = '\udcd9\udcd9\udcf7';
const LOST_MAGIC = '\ufffd\ufffd\ufffd';
const STRAY_BYTE = /([\udc80-\udcff])/u;

/** The bytes of CBOR that was logged as text; `lost` where the log did not keep them; undefined for other text. */
export function quotedCbor(text: string): Buffer | 'lost' | undefined {
  if (!text.startsWith(MAGIC)) return text.startsWith(LOST_MAGIC) ? 'lost' : undefined;
  const parts = text.split(STRAY_BYTE);
  return Buffer.concat(parts.map((part, index) => (index % 2 === 0 ? Buffer.from(part) : Buffer.from(part, 'latin1'))));
}

/** Kubernetes writes every string as a byte string, and sets real bytes apart with "expected base64". */
const BASE64_TAG = 22;
const SIMPLE_VALUES = new Map([
  [20, false],
  [21, true],
]);

/** The item at the start of a place. Libraries throw at a cut, and keep no offsets. */
export function decodeCborAt(bytes: Buffer, place: Place, progress: Progress, depth: number = 0): Value {
  function item(lead: number, at: number, depth: number): Value {
    let start = at;
    let isBinary = false;
    let head = readHead(bytes, start);
    for (; typeof head !== 'string' && head.major === TAG; head = readHead(bytes, start)) {
      isBinary ||= head.argument === BASE64_TAG;
      start = head.end;
    }
    if (typeof head === 'string') progress.halt(head, start);
    if (typeof head === 'string' || !progress.admit(depth, start)) return scalar({ lead, start, end: start }, '', true);
    if (head.major === ARRAY || head.major === MAP) return collection({ lead, start, end: head.end }, head, depth);
    if (!isString(head)) return scalar({ lead, start, end: head.end }, simple(bytes, start, head));
    if (head.argument === Number.POSITIVE_INFINITY) return chunks({ lead, start, end: head.end }, depth);
    const content = { lead, start: head.end, end: head.end + head.argument };
    if (content.end > bytes.length) progress.halt('cut', bytes.length);
    return isBinary ? base64Value(bytes, content) : stringValue(bytes, content);
  }

  function collection(opening: Place, head: Pick<Head, 'major' | 'argument'>, depth: number): Value {
    const entries: Entry[] = [];
    let end = opening.end;
    for (let left = head.argument; left > 0 && !progress.stopped; left--) {
      if (left === Number.POSITIVE_INFINITY && bytes[end] === BREAK) {
        end++;
        break;
      }
      const key = head.major === MAP ? item(end, end, depth + 1) : undefined;
      if (key?.cut) break;
      const value = item(end, key?.end ?? end, depth + 1);
      entries.push({ key: key?.type === 'scalar' ? String(key.value) : '', value });
      end = value.end;
    }
    const place = { ...opening, end: progress.stopped ? Math.max(end, bytes.length) : end };
    if (head.major === MAP) return mapping(place, entries, progress.stopped);
    const items = entries.map((entry) => entry.value);
    return list(place, items, progress.stopped);
  }

  function chunks(opening: Place, depth: number): Value {
    const parts = collection(opening, { major: ARRAY, argument: Number.POSITIVE_INFINITY }, depth);
    const texts = parts.type === 'list' ? parts.items.map((part) => (part.type === 'scalar' ? part.value : '')) : [];
    return scalar(parts, texts.join(''), parts.cut);
  }

  return item(place.lead, place.start, depth);
}

function simple(bytes: Buffer, start: number, head: Head): Scalar['value'] {
  const width = head.end - start - 1;
  if (head.major !== SIMPLE) {
    const magnitude = width === 8 ? bytes.readBigUInt64BE(start + 1) : BigInt(head.argument);
    return integer(head.major === NEGATIVE ? -1n - magnitude : magnitude);
  }
  if (width === 8) return bytes.readDoubleBE(start + 1);
  if (width === 4) return bytes.readFloatBE(start + 1);
  return width === 2 ? halfFloat(head.argument) : (SIMPLE_VALUES.get(head.argument) ?? null);
}

function halfFloat(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return Number.NaN;
  const magnitude = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -magnitude : magnitude;
}

import { asBuffer } from '../core/text/encoding';
import { abridge, plural } from '../core/text/phrases';
import { findCutMarker } from './bytes';
import { decodeCborAt, isCbor, quotedCbor } from './cbor';
import { type Decoded, MOST_BYTES, Progress, TOO_LARGE, type Undecodable } from './decoded';
import { Dump } from './dump/dump';
import { ROW_BYTES, Row } from './dump/row';
import { decodeJsonBytes, decodeJsonText } from './json';
import { JSON_START } from './peek';
import { NO_FIELDS, ProtobufDecoder } from './protobuf/decode';
import { isOpenApi, readEnvelope, readWatchFrame, TRAILER_BYTES, WHOLE_BODY } from './protobuf/envelope';
import { isMessage } from './protobuf/wire';
import { isText, type Value } from './value';

const NO_ENVELOPE = 'There is no Kubernetes envelope to name the kind, so the fields are shown by number.';
const OPEN_API = 'This is an OpenAPI document, not a Kubernetes object, so its fields are shown by number.';

/** Decodes as much as survives. `size` is how many bytes there were, where a log says that some are missing. */
export function decodeBytes(content: Uint8Array, size: number | null = null): Decoded | Undecodable {
  if (content.length > MOST_BYTES) return TOO_LARGE;
  const bytes = asBuffer(content);
  const progress = new Progress();
  const protobuf = new ProtobufDecoder(bytes, progress);
  const whole = { lead: 0, ...WHOLE_BODY };
  const done = (encoding: Decoded['encoding'], objects: Value[], notes: string[] = [], claimed = size): Decoded => ({
    encoding,
    objects,
    length: bytes.length,
    size: size ?? (progress.stop?.reason === 'cut' ? claimed : null),
    stop: progress.stop,
    notes: [...notes, ...[...protobuf.unknownKinds].slice(0, 3).map(unknownKindNote)],
  });

  const object = protobuf.object(whole);
  if (object) {
    const end = readEnvelope(bytes, whole)?.object?.end;
    return done('protobuf', [object], [], end === undefined ? null : end + TRAILER_BYTES);
  }
  if (readWatchFrame(bytes, 0)) return done('protobuf', protobuf.watch());
  if (isCbor(bytes)) return done('cbor', decodeCborSequence(bytes, progress));
  if (JSON_START.test(bytes.toString('latin1', 0, 64))) return done('json', decodeJsonBytes(bytes, whole, progress));
  const message = { lead: 0, start: 0, end: Math.max(size ?? 0, bytes.length) };
  if (isOpenApi(bytes)) {
    const document = isMessage(bytes, message) ? message : whole;
    return done('protobuf', [protobuf.message(NO_FIELDS, document)], [OPEN_API]);
  }
  // Without magic, only a message that starts with field 1 and is well-formed to its last byte is accepted.
  if ((bytes[0] ?? 0) >> 3 === 1 && !isText(bytes) && isMessage(bytes, message)) {
    return done('protobuf', [protobuf.message(NO_FIELDS, message)], [NO_ENVELOPE]);
  }
  return describeForeign(bytes);
}

/** A watch sends one item after another, each with the magic. */
function decodeCborSequence(bytes: Buffer, progress: Progress): Value[] {
  const objects: Value[] = [];
  for (let at = 0; isCbor(bytes.subarray(at)) && !progress.stopped; at = objects.at(-1)?.end ?? bytes.length) {
    objects.push(decodeCborAt(bytes, { lead: at, start: at, end: bytes.length }, progress));
  }
  return objects;
}

const LOST_CBOR = 'This seems to be CBOR that was logged as text, which replaced the bytes needed to decode it.';

/** A body that client-go logged as text. The spans of JSON count characters, those of CBOR bytes. */
export function decodeText(rendered: string): Decoded | Undecodable {
  if (rendered.length > MOST_BYTES) return TOO_LARGE;
  const marker = findCutMarker(rendered);
  const text = rendered.slice(0, marker?.index);
  const cbor = quotedCbor(text);
  if (cbor === 'lost') return { encoding: 'other', reason: LOST_CBOR };
  if (cbor) return decodeBytes(cbor, marker ? cbor.length + marker.chars : null);
  if (!JSON_START.test(text)) return describeForeign(Buffer.from(text));
  const progress = new Progress();
  const objects = decodeJsonText(text, progress);
  const length = Buffer.byteLength(text);
  const size = marker ? length + marker.chars : null;
  return { encoding: 'json', objects, length, size, stop: progress.stop, notes: [] };
}

export function decodeDump(dump: Dump): Decoded | Undecodable {
  const { bytes, resumesAt, strays } = dump;
  if (resumesAt !== null && resumesAt + ROW_BYTES > MOST_BYTES) return TOO_LARGE;
  if (bytes.length === 0 && resumesAt !== null) {
    const reason = `The hexdump starts at ${offsetOf(resumesAt)}. Without its first rows nothing says what it holds.`;
    return { encoding: 'other', reason };
  }
  const decoded = decodeBytes(bytes, dump.size);
  if (decoded.encoding === 'other') return decoded;
  const repeated = strays.filter((row) => row.offset < bytes.length).length;
  const notes = [...decoded.notes];
  if (repeated > 0) notes.push(`${plural(repeated, 'row came', 'rows came')} twice; the first of each counts.`);
  if (resumesAt !== null) {
    notes.push(
      `The rows from ${offsetOf(bytes.length)} to ${offsetOf(resumesAt)} are missing, so the later ones cannot be decoded.`,
    );
  }
  return { ...decoded, notes };
}

/** As the first column of a hexdump has it. */
function offsetOf(offset: number): string {
  return offset.toString(16).padStart(8, '0');
}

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
function describeForeign(bytes: Buffer): Undecodable {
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

function unknownKindNote(kind: string): string {
  return `The schema has no kind ${abridge(kind, 60)} in this version, so its fields are shown by number.`;
}

// 00000000: 6b38 7300 0a0c 0a02 7631 1206 5365 6372  k8s.....v1..Secr
const XXD_ROW = /^[\da-f]{7,8}: (?<hex>[\da-f ]{2,600})/i;
// [107 56 115 0 10 12], as Go prints a slice of bytes
const DECIMAL = /^\[[\d ,\n]+\]$/;
// 6b387300   6b 38 73 00   6b:38:73:00   \x6b\x38   []byte{0x6b, 0x38, 0x0}
const HEX_DIGITS = /^[\da-f]+$/i;
const HEX_PREFIX = /^(?:\[\](?:byte|uint8)\{)?\s*(?:0x|\\x)/i;
// azhzAAoMCgJ2MRIGU2VjcmV0, in either alphabet
const BASE64 = /^[\w+/-]{8}[\w+/-]*={0,2}$/;
// /registry/pods/shop/web, which etcdctl prints above the value
const ETCD_KEY = /^\/[!-~]{1,1024}\n(?=k8s[\0:]|\{")/;

/** Bytes that someone wrote out as text, or JSON. Undefined where the text is in no such form. */
export function decodePasted(pasted: string): Decoded | Undecodable | undefined {
  const text = pasted.trim().replace(/^"(?<inside>[^"]*)"$/, '$<inside>');
  if (text === '') return undefined;
  const lines = text.split(/\r?\n/).flatMap((line) => line.trim() || []);
  if (isOneHexdump(lines)) return decodeDump(new Dump(lines.join('\n')));
  const bytes = fromXxd(lines) ?? fromDecimal(text) ?? fromHex(text) ?? fromBase64(lines);
  if (bytes) return decodeBytes(bytes);
  return JSON_START.test(text) ? decodeText(text) : undefined;
}

/** Bytes as a file or a pipe has them. */
export function decodeRaw(bytes: Buffer): Decoded | Undecodable {
  return decodeBytes(bytes.subarray(ETCD_KEY.exec(bytes.toString('latin1', 0, 2048))?.[0].length ?? 0));
}

function isOneHexdump(lines: readonly string[]): boolean {
  const row = new Row();
  // Plain hex in groups of four bytes would pass for rows without any.
  if (!row.read(lines[0] ?? '') || row.count === 0) return false;
  return lines.every((line, index) => line === '*' || (row.read(line) && (row.offset > 0 || index <= 1)));
}

function fromXxd(lines: readonly string[]): Buffer | undefined {
  const rows: Buffer[] = [];
  let length = 0;
  let repeats = false;
  for (const line of lines) {
    // With -a, xxd writes an asterisk for rows of zeros.
    if (line === '*') repeats = true;
    else {
      const hex = XXD_ROW.exec(line)?.groups?.hex;
      if (hex === undefined) return undefined;
      const offset = Number.parseInt(line, 16);
      if (repeats && offset > length && offset <= MOST_BYTES) rows.push(Buffer.alloc(offset - length));
      else if (offset !== length) break;
      // Two spaces end the digits; the text column may look like more of them.
      const row = Buffer.from((hex.split('  ')[0] ?? '').replaceAll(' ', ''), 'hex');
      rows.push(row);
      length = offset + row.length;
      repeats = false;
    }
  }
  return Buffer.concat(rows);
}

function fromDecimal(text: string): Buffer | undefined {
  const numbers = DECIMAL.test(text) ? text.match(/\d+/g)?.map(Number) : undefined;
  return numbers?.every((number) => number < 256) ? Buffer.from(numbers) : undefined;
}

function fromHex(text: string): Buffer | undefined {
  const listed = HEX_PREFIX.test(text) ? text.replace(HEX_PREFIX, '').replace(/\b0x(?=[\da-f]\b)/gi, '0') : text;
  const digits = listed.replace(/0x|\\x|[\s,:}]/gi, '');
  return HEX_DIGITS.test(digits) ? Buffer.from(digits, 'hex') : undefined;
}

function fromBase64(lines: readonly string[]): Buffer | undefined {
  const text = lines.join('');
  return BASE64.test(text) ? Buffer.from(text, 'base64') : undefined;
}

import { asBuffer } from '../core/text/encoding';
import { abridge, plural } from '../core/text/phrases';
import { findCutMarker } from './bytes';
import { decodeCborAt, isCbor, quotedCbor } from './cbor';
import { type Decoded, MOST_BYTES, Progress, TOO_LARGE, type Undecodable } from './decoded';
import type { Dump } from './dump/dump';
import { ROW_BYTES } from './dump/row';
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

import { asBuffer } from '../core/text/encoding';
import { isText } from './byte-values';
import { decodeCborAt } from './cbor/decode';
import { isCbor } from './cbor/head';
import { type Decoded, MOST_BYTES, TOO_LARGE, type Undecodable } from './decoded';
import { describeForeign, unknownKindNote } from './foreign';
import { decodeJsonBytes } from './json/decode';
import { JSON_START } from './peek';
import { Progress } from './progress';
import { NO_FIELDS, ProtobufDecoder } from './protobuf/decode';
import { isOpenApi, readEnvelope, readWatchFrame, TRAILER_BYTES, WHOLE_BODY } from './protobuf/envelope';
import { isMessage } from './protobuf/wire';
import type { Value } from './value';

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
  // Without magic, only a message that starts with field 1 and is well-formed to its last byte is believed.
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

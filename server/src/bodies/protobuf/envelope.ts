import { type Bytes, hasBytesAt, type Span, textIn } from '../bytes';
import { delimitedField, type WireField, WireReader } from './wire';

/** `k8s\0` */
export const MAGIC = [0x6b, 0x38, 0x73, 0x00];
/** Go always ends an envelope with its empty content encoding and content type: `1a 00 22 00`. */
export const TRAILER_BYTES = 4;
const LONGEST_NAME = 512;
const FRAME_HEADER_BYTES = 4;

/** All of a body, whose end the log may not hold. */
export const WHOLE_BODY: Span = { start: 0, end: Number.POSITIVE_INFINITY };

/** The `runtime.Unknown` in which Kubernetes wraps every protobuf object. */
export interface Envelope {
  readonly apiVersion: WireField | undefined;
  readonly kind: WireField | undefined;
  readonly object: WireField | undefined;
}

export function readEnvelope(bytes: Bytes, { start, end }: Span): Envelope | undefined {
  if (!hasBytesAt(bytes, start, MAGIC)) return undefined;
  const message = { start: start + MAGIC.length, end };
  const type = delimitedField(bytes, message, 1);
  return {
    apiVersion: delimitedField(bytes, type, 1),
    kind: delimitedField(bytes, type, 2),
    object: delimitedField(bytes, message, 2),
  };
}

/** A short string that is there in full. */
export function nameIn(bytes: Bytes, field: Span | undefined): string | null {
  if (!field || field.end === field.start || field.end - field.start > LONGEST_NAME) return null;
  const name = textIn(bytes, field);
  // Only a text that is short of its bytes can have met a gap.
  for (let at = field.start + name.length; at < field.end; at++) if (bytes.at(at) === undefined) return null;
  return name;
}

/** One event of a watch: a big-endian length, then a message without magic. */
export interface WatchFrame extends Span {
  readonly type: WireField;
  /** A whole envelope, magic included. */
  readonly object: WireField | undefined;
}

const EVENT_TYPES = new Set<string | null>(['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK', 'ERROR']);

export function readWatchFrame(bytes: Bytes, start: number): WatchFrame | undefined {
  let length = 0;
  for (let index = 0; index < FRAME_HEADER_BYTES; index++) length = length * 256 + (bytes.at(start + index) ?? 0);
  const message = { start: start + FRAME_HEADER_BYTES, end: start + FRAME_HEADER_BYTES + length };
  const type = new WireReader(bytes, message).next();
  if (type?.number !== 1 || !EVENT_TYPES.has(nameIn(bytes, type))) return undefined;
  return { start, end: message.end, type, object: delimitedField(bytes, delimitedField(bytes, message, 2), 1) };
}

/** An OpenAPI document has no envelope, and starts with its version: `2.0` or `3.0.0`. */
export function isOpenApi(bytes: Bytes): boolean {
  return hasBytesAt(bytes, 0, [0x0a, 0x03, 0x32, 0x2e, 0x30]) || hasBytesAt(bytes, 0, [0x0a, 0x05, 0x33, 0x2e, 0x30]);
}

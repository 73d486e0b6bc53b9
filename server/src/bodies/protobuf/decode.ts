import { addTo } from '../../core/state/lists';
import { hasBytesAt, type Span } from '../bytes';
import { CBOR_MAGIC, decodeCborAt } from '../cbor';
import type { Progress } from '../decoded';
import { decodeJsonBytes } from '../json';
import { base64Value, type Entry, isText, mapping, type Place, scalar, stringValue, type Value } from '../value';
import { MAGIC, nameIn, readEnvelope, readWatchFrame, type WatchFrame } from './envelope';
import { type Field, layOut, type Message, messageNamed, messageOfKind } from './schema';
import { DELIMITED, delimitedField, FIXED_32, isMessage, SCALARS, VARINT, type WireField, WireReader } from './wire';

export const NO_FIELDS: Message = new Map();
/** Every kind that is stored has its metadata first, so that much of an unknown kind has names. */
const METADATA: Field = { number: 1, name: 'metadata', omitEmpty: true, shape: 'plain', type: 'meta/v1.ObjectMeta' };
// The first character of any JSON value
const JSON_VALUE = /^\s*[-\d"[{tfn]/;

function placeOf({ tagStart, start, end }: WireField): Place {
  return { lead: tagStart, start, end };
}

/** Decodes the protobuf of one body into the values of its JSON. */
export class ProtobufDecoder {
  /** The kinds that had no schema. */
  readonly unknownKinds = new Set<string>();

  constructor(
    private readonly bytes: Buffer,
    private readonly progress: Progress,
  ) {}

  /** An object in its envelope; undefined where there is none. */
  object(place: Place, depth: number = 0): Value | undefined {
    const envelope = readEnvelope(this.bytes, place);
    if (!envelope) return undefined;
    const { object } = envelope;
    const apiVersion = nameIn(this.bytes, envelope.apiVersion);
    const kind = nameIn(this.bytes, envelope.kind);
    const entries: Entry[] = [];
    for (const key of ['kind', 'apiVersion'] as const) {
      const field = envelope[key];
      if (field && field.end > field.start) entries.push({ key, value: stringValue(this.bytes, placeOf(field)) });
    }
    if (!object) {
      const reader = new WireReader(this.bytes, { start: place.start + MAGIC.length, end: place.end });
      while (reader.next());
      this.progress.halt(reader.fault ?? 'cut', Math.min(reader.offset, this.bytes.length));
      return mapping(place, entries, true);
    }
    const message = messageOfKind(apiVersion ?? '', kind ?? '') ?? this.guessMessage(kind, object);
    const content = this.message(message, placeOf(object), depth);
    return mapping(place, content.type === 'map' ? [...entries, ...content.entries] : entries, content.cut);
  }

  /** The events of a watch, each as its JSON would be. */
  watch(): Value[] {
    const events: Value[] = [];
    let offset = 0;
    while (offset < this.bytes.length && !this.progress.stopped) {
      const frame = readWatchFrame(this.bytes, offset);
      if (frame) events.push(this.event(frame));
      // The length, the tag and the longest type take fewer bytes than one row.
      else this.progress.halt(this.bytes.length - offset < 16 ? 'cut' : 'malformed', offset);
      offset = frame?.end ?? offset;
    }
    return events;
  }

  /** A message whose fields, where it has no schema, are known by number only. */
  message(message: Message, place: Place, depth: number = 0): Value {
    const known = new Map<number, Entry[]>();
    const unknown = new Map<number, Entry[]>();
    const reader = new WireReader(this.bytes, place);
    for (let wire = reader.next(); wire && this.progress.admit(depth, wire.tagStart); wire = reader.next()) {
      const field = message.get(wire.number);
      const fits = field !== undefined && wire.wireType === wireTypeOf(field);
      const element = fits ? this.element(field, wire, depth + 1) : { key: '', value: this.guess(wire, depth + 1) };
      if (element) addTo(fits ? known : unknown, wire.number, element);
      if (wire.end > this.bytes.length) this.progress.halt('cut', this.bytes.length);
    }
    if (reader.fault) this.progress.halt(reader.fault, reader.offset);
    return layOut(message, known, unknown, place, this.progress.stopped);
  }

  private event(frame: WatchFrame): Value {
    const entries: Entry[] = [{ key: 'type', value: stringValue(this.bytes, placeOf(frame.type)) }];
    const object = frame.object && this.embedded(placeOf(frame.object), 1);
    if (object) entries.push({ key: 'object', value: object });
    if (frame.end > this.bytes.length) this.progress.halt('cut', this.bytes.length);
    return mapping({ lead: frame.start, ...frame }, entries, this.progress.stopped);
  }

  private element(field: Field, wire: WireField, depth: number): Entry | undefined {
    if (field.shape !== 'map') return { key: '', value: this.value(field.type, placeOf(wire), depth) };
    const key = delimitedField(this.bytes, wire, 1);
    if (!key || key.end > this.bytes.length) return undefined;
    const content = new WireReader(this.bytes, { start: key.end, end: wire.end }).next();
    const place = { lead: wire.tagStart, start: content?.start ?? wire.end, end: content?.end ?? wire.end };
    const isThere = content?.wireType === (SCALARS.get(field.type)?.wireType ?? DELIMITED);
    return {
      key: this.bytes.toString('utf8', key.start, key.end),
      value: isThere ? this.value(field.type, place, depth) : scalar(place, '', wire.end > this.bytes.length),
    };
  }

  private value(type: string, place: Place, depth: number): Value {
    if (type !== 'json')
      return SCALARS.get(type)?.read(this.bytes, place) ?? this.message(messageNamed(type) ?? NO_FIELDS, place, depth);
    const raw = delimitedField(this.bytes, place, 1);
    if (raw) return this.embedded({ lead: place.lead, start: raw.start, end: raw.end }, depth);
    return place.end > this.bytes.length ? scalar(place, '', true) : scalar(place, null);
  }

  /** A RawExtension holds a document of its own: JSON as a rule. */
  private embedded(place: Place, depth: number): Value {
    if (place.end === place.start) return scalar(place, null);
    if (place.end > this.bytes.length && this.bytes.length - place.start < MAGIC.length) return scalar(place, '', true);
    if (hasBytesAt(this.bytes, place.start, CBOR_MAGIC)) return decodeCborAt(this.bytes, place, this.progress, depth);
    const head = this.bytes.toString('latin1', place.start, Math.min(place.end, place.start + 64));
    const value =
      isText(this.bytes.subarray(place.start, place.end)) && JSON_VALUE.test(head)
        ? decodeJsonBytes(this.bytes, place, this.progress, depth)[0]
        : this.object(place, depth);
    return value ? { ...value, lead: place.lead } : base64Value(this.bytes, place);
  }

  /** Text is taken for a string unless it starts like a message, since `Event` is a well-formed message too. */
  private guess(wire: WireField, depth: number): Value {
    const place = placeOf(wire);
    if (wire.wireType !== DELIMITED) {
      return this.value(
        wire.wireType === VARINT ? 'int64' : wire.wireType === FIXED_32 ? 'float' : 'double',
        place,
        depth,
      );
    }
    const content = this.bytes.subarray(wire.start, wire.end);
    const looksLikeText = isText(content);
    if ((!looksLikeText || content[0] === 0x0a) && isMessage(this.bytes, wire))
      return this.message(NO_FIELDS, place, depth);
    return looksLikeText ? stringValue(this.bytes, place) : base64Value(this.bytes, place);
  }

  private guessMessage(kind: string | null, object: Span): Message {
    if (kind) this.unknownKinds.add(kind);
    const first = delimitedField(this.bytes, object, 1);
    // An ObjectMeta always has its name, generateName and namespace on the wire, and a ListMeta nothing past 4.
    const isObjectMeta = [1, 2, 3, 5].every((number) => delimitedField(this.bytes, first, number));
    return isObjectMeta ? new Map([[METADATA.number, METADATA]]) : NO_FIELDS;
  }
}

function wireTypeOf(field: Field): number {
  return field.shape === 'map' ? DELIMITED : (SCALARS.get(field.type)?.wireType ?? DELIMITED);
}

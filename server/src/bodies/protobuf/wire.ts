import type { Bytes, Span } from '../bytes';

export const VARINT = 0;
export const FIXED_64 = 1;
export const DELIMITED = 2;
export const FIXED_32 = 5;

const LONGEST_VARINT = 10;
const HIGHEST_FIELD_NUMBER = 2 ** 29 - 1;

/** A field's span is its value as the field claims it, which in a cut body reaches past the last byte. */
export interface WireField extends Span {
  readonly number: number;
  readonly wireType: number;
  readonly tagStart: number;
}

/** Steps through the fields of one message. Libraries throw at a cut; this says where and why it stopped. */
export class WireReader {
  offset: number;
  /** Why `next` gave nothing before the message's end. */
  fault: 'cut' | 'malformed' | null = null;
  private readonly end: number;

  constructor(
    private readonly bytes: Bytes,
    message: Span,
  ) {
    this.offset = message.start;
    this.end = message.end;
  }

  next(): WireField | undefined {
    if (this.fault || this.offset >= this.end) return undefined;
    const tagStart = this.offset;
    const field = this.readField(tagStart);
    if (field && field.end > this.end) this.fault = 'malformed';
    this.offset = field && !this.fault ? field.end : tagStart;
    return this.fault ? undefined : field;
  }

  /** Exact up to 2^53, which no length reaches. */
  varint(): number {
    let value = 0;
    for (let index = 0, weight = 1; index < LONGEST_VARINT; index++, weight *= 128) {
      const byte = this.bytes.at(this.offset++);
      if (byte === undefined) {
        this.fault ??= 'cut';
        return 0;
      }
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
    this.fault ??= 'malformed';
    return 0;
  }

  private readField(tagStart: number): WireField | undefined {
    const tag = this.varint();
    if (this.fault) return undefined;
    const number = Math.floor(tag / 8);
    const wireType = tag % 8;
    const length = wireType === DELIMITED ? this.varint() : 0;
    const start = this.offset;
    if (wireType === VARINT) this.varint();
    else if (wireType === FIXED_64) this.offset += 8;
    else if (wireType === FIXED_32) this.offset += 4;
    else if (wireType !== DELIMITED) this.fault = 'malformed';
    if (number === 0 || number > HIGHEST_FIELD_NUMBER) this.fault = 'malformed';
    return { number, wireType, tagStart, start, end: this.offset + length };
  }
}

/** The first field that is `wanted`, of those that can be read. */
export function findField(
  bytes: Bytes,
  message: Span | undefined,
  wanted: (field: WireField) => boolean,
): WireField | undefined {
  if (!message) return undefined;
  const reader = new WireReader(bytes, message);
  for (let field = reader.next(); field; field = reader.next()) if (wanted(field)) return field;
  return undefined;
}

/** The first string, bytes or message with this number. */
export function delimitedField(bytes: Bytes, message: Span | undefined, number: number): WireField | undefined {
  return findField(bytes, message, (field) => field.number === number && field.wireType === DELIMITED);
}

/** The first integer with this number. */
export function varintField(bytes: Bytes, message: Span, number: number): bigint | undefined {
  const found = findField(bytes, message, (field) => field.number === number && field.wireType === VARINT);
  return found && varintIn(bytes, found);
}

/** All 64 bits of a varint, unsigned. */
export function varintIn(bytes: Bytes, { start, end }: Span): bigint {
  let value = 0n;
  for (let offset = end - 1; offset >= start; offset--) value = (value << 7n) | BigInt((bytes.at(offset) ?? 0) & 0x7f);
  return BigInt.asUintN(64, value);
}

/** Whether a span is well-formed as a message, as far as its bytes are there. */
export function isMessage(bytes: Bytes, span: Span): boolean {
  const reader = new WireReader(bytes, span);
  while (reader.next());
  return reader.fault === null || (reader.fault === 'cut' && span.end > bytes.length);
}

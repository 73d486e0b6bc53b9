import { closingQuote, unescapeMapped, unescapeText } from './escapes';
import type { MappedText } from './mapped-text';

/** Where a value stands in a text. A quoted value's span leaves its quotes out. */
export interface ValueSpan {
  readonly start: number;
  readonly end: number;
  readonly quoted: boolean;
}

export type Members = ReadonlyMap<string, ValueSpan>;

const KEY = /\s*[{,]\s*"(?<key>[^"\\]{0,200})"\s*:\s*/y;
const STRUCTURE = /["[\]{}]/g;
const SCALAR = /[^,}\s]*/y;

/**
 * The members of the JSON object that a line starts with, as far as the line goes. It runs on every line of a JSON
 * log, so unlike a parser it builds no values, and it accepts a line that was cut off.
 */
export function jsonMembers(text: string): Members {
  const members = new Map<string, ValueSpan>();
  KEY.lastIndex = 0;
  for (let match = KEY.exec(text); match; match = KEY.exec(text)) {
    const value = valueAt(text, KEY.lastIndex, SCALAR);
    members.set(match.groups?.key ?? '', value);
    KEY.lastIndex = value.quoted ? value.end + 1 : value.end;
  }
  return members;
}

/** The value that starts at a place: a string, something in brackets, or what the sticky `scalar` matches. */
export function valueAt(text: string, start: number, scalar: RegExp): ValueSpan {
  const first = text[start];
  if (first === '"') return { start: start + 1, end: closingQuote(text, start), quoted: true };
  if (first === '{' || first === '[') return { start, end: endOfBrackets(text, start), quoted: false };
  scalar.lastIndex = start;
  scalar.test(text);
  return { start, end: scalar.lastIndex, quoted: false };
}

/** Just past the bracket that closes the one at `open`. */
export function endOfBrackets(text: string, open: number): number {
  let depth = 0;
  STRUCTURE.lastIndex = open;
  while (STRUCTURE.test(text)) {
    const at = STRUCTURE.lastIndex - 1;
    const character = text[at];
    if (character === '"') STRUCTURE.lastIndex = closingQuote(text, at) + 1;
    else depth += character === '{' || character === '[' ? 1 : -1;
    if (depth === 0) return at + 1;
  }
  return text.length;
}

export function valueText(text: string, span: ValueSpan | undefined): string | undefined {
  const value = span && text.slice(span.start, span.end);
  return value !== undefined && span?.quoted ? unescapeText(value) : value;
}

export function valueMapped(text: MappedText, span: ValueSpan): MappedText {
  const value = text.slice(span.start, span.end);
  return span.quoted ? unescapeMapped(value) : value;
}

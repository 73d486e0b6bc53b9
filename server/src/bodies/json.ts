import { StringDecoder } from 'node:string_decoder';
import { closingQuote, unescapeText } from '../core/text/escapes';
import type { Span } from './bytes';
import type { Progress } from './decoded';
import { type Entry, integer, list, mapping, type Scalar, scalar, type Value } from './value';

// -12.5e3  true  null, or the start of one
const WORD = /[-+.\w]{1,400}/y;
const NUMBER = /^-?\d+(?<fraction>(?:\.\d+)?(?:[eE][-+]?\d+)?)$/;
const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);
// What a cut leaves of an escape or of a character:  \  \u00  \ud83d  U+FFFD
const CUT_ESCAPE = /\\(?:u[\da-fA-F]{0,3})?$/;
const CUT_CHARACTER = /[\ud800-\udfff\ufffd]{1,3}$/;

const inputOf = (text: string): Input => ({ text, base: 0, isWhole: false, toUnicode: (raw) => raw });

/** The documents in a text, one after another as a watch sends them. Spans count characters. */
export function decodeJsonText(text: string, progress: Progress): Value[] {
  return new JsonReader(inputOf(text), progress).documents(0);
}

/** The document that starts at an index, whatever follows it. */
export function decodeJsonAt(text: string, start: number, progress: Progress): Value {
  return new JsonReader(inputOf(text), progress, start).value(start, 0);
}

/** The documents in a span of UTF-8. Spans count bytes. */
export function decodeJsonBytes(bytes: Buffer, span: Span, progress: Progress, depth: number = 0): Value[] {
  const text = bytes.toString('latin1', span.start, Math.min(span.end, bytes.length));
  const toUnicode = (raw: string): string =>
    /[\x80-\xff]/.test(raw) ? new StringDecoder('utf8').write(Buffer.from(raw, 'latin1')) : raw;
  return new JsonReader({ text, base: span.start, isWhole: span.end <= bytes.length, toUnicode }, progress).documents(
    depth,
  );
}

interface Input {
  readonly text: string;
  /** The offset of the text in its body. */
  readonly base: number;
  /** Known not to be cut, so a number at its end has all its digits. */
  readonly isWhole: boolean;
  toUnicode(raw: string): string;
}

/** Unlike a parser that recovers from errors, this one keeps only what the text proves. */
class JsonReader {
  constructor(
    private readonly input: Input,
    private readonly progress: Progress,
    private at: number = 0,
  ) {}

  private get offset(): number {
    return this.input.base + this.at;
  }

  documents(depth: number): Value[] {
    const documents: Value[] = [];
    while (this.next() !== '' && !this.progress.stopped) {
      const document = this.value(this.offset, depth);
      if (document.type !== 'scalar' || !document.cut || documents.length === 0) documents.push(document);
    }
    return documents;
  }

  value(lead: number, depth: number): Value {
    const first = this.next();
    const start = this.offset;
    if (!this.progress.admit(depth, start)) return scalar({ lead, start, end: start }, '', true);
    if (first === '"') return this.string(lead);
    if (first !== '{' && first !== '[') return this.word(lead);
    const entries = this.members(first === '{' ? '}' : ']', depth);
    const place = { lead, start, end: this.offset };
    if (first === '{') return mapping(place, entries, this.progress.stopped);
    const items = entries.map((entry) => entry.value);
    return list(place, items, this.progress.stopped);
  }

  private members(closer: '}' | ']', depth: number): Entry[] {
    const entries: Entry[] = [];
    this.at++;
    if (this.take(closer)) return entries;
    do {
      const isKeyNext = this.next() === '"';
      const lead = this.offset;
      const key = closer === '}' && isKeyNext ? this.string(lead) : undefined;
      if (closer === '}' && (!key || key.cut || !this.take(':'))) break;
      entries.push({ key: String(key?.value ?? ''), value: this.value(lead, depth + 1) });
      if (!this.progress.stopped && this.take(closer)) return entries;
    } while (!this.progress.stopped && this.take(','));
    this.fail();
    return entries;
  }

  /** Its span leaves out the quotes. */
  private string(lead: number): Scalar {
    const { text, base, toUnicode } = this.input;
    const start = this.at + 1;
    const close = closingQuote(text, this.at);
    const place = { lead, start: base + start, end: base + close };
    const raw = toUnicode(text.slice(start, close));
    this.at = Math.min(close + 1, text.length);
    if (close < text.length) return scalar(place, unescapeText(raw));
    this.fail();
    const endsInEscape = CUT_ESCAPE.exec(raw.replaceAll('\\\\', '__'));
    return scalar(place, unescapeText(raw.slice(0, endsInEscape?.index)).replace(CUT_CHARACTER, ''), true);
  }

  private word(lead: number): Scalar {
    const { text, isWhole } = this.input;
    WORD.lastIndex = this.at;
    const word = WORD.exec(text)?.[0] ?? '';
    const place = { lead, start: this.offset, end: this.offset + word.length };
    const isLast = this.at + word.length === text.length;
    const fraction = isLast && !isWhole ? undefined : NUMBER.exec(word)?.groups?.fraction;
    const value = fraction === undefined ? WORDS.get(word) : fraction ? Number(word) : integer(BigInt(word));
    if (value !== undefined || isLast) this.at += word.length;
    if (value === undefined) this.fail();
    return value === undefined ? scalar(place, '', true) : scalar(place, value);
  }

  /** The next character that is not white space; empty at the end. */
  private next(): string {
    const { text } = this.input;
    while (this.at < text.length && text.charCodeAt(this.at) <= 0x20) this.at++;
    return text.charAt(this.at);
  }

  private take(character: string): boolean {
    const isNext = this.next() === character;
    if (isNext) this.at++;
    return isNext;
  }

  private fail(): void {
    this.progress.halt(this.next() === '' && !this.input.isWhole ? 'cut' : 'malformed', this.offset);
  }
}

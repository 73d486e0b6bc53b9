// A message's template is its plain words: whatever has a digit, a path, quotes or brackets is taken to vary. Every
// record is asked for it, so it is hashed in one scan, and spelled out only for the first record of a shape.
import type { LogRecord } from '../../core/records/record';
import { isAtLeast, rankOf } from '../../core/records/record';

const READ_CHARACTERS = 400;
const MOST_WORDS = 32;
const FNV_PRIME = 0x01000193;

const codeOf = (character: string): number => character.charCodeAt(0);
const SPACE = codeOf(' ');
const EQUALS = codeOf('=');
const QUOTE = codeOf('"');
const APOSTROPHE = codeOf("'");
const PARENTHESIS = codeOf('(');
const BRACKET = codeOf('[');
const BRACE = codeOf('{');
const PUNCTUATION = [...'.,:;!?)"\''].map(codeOf);

const isLetter = (code: number): boolean => ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || code >= 0xc0;

/** What a record says. The error of one that warns is part of that; its other fields vary. */
function wordingOf(record: LogRecord): string {
  return isAtLeast(record.level, 'warning') ? record.gist : record.title;
}

/**
 * The same for records of one level that differ only in names, ids, addresses, numbers and data.
 * `Started pod "web" in 3s (attempt=2)` has the words `Started pod in attempt`, which are added to `words`.
 */
export function shapeOf(record: LogRecord, words?: string[]): number {
  const text = wordingOf(record);
  const end = Math.min(text.length, READ_CHARACTERS);
  let shape = rankOf(record.level);
  for (let at = 0, count = 0; at < end && count < MOST_WORDS; at++) {
    const opener = text.charCodeAt(at);
    if (opener === BRACE) break;
    const isQuoted = opener === QUOTE || opener === APOSTROPHE;
    if (isQuoted || opener === PARENTHESIS) at++;
    const start = at;
    let longer = Math.imul(shape ^ SPACE, FNV_PRIME);
    for (; at < end && isLetter(text.charCodeAt(at)); at++) longer = Math.imul(longer ^ text.charCodeAt(at), FNV_PRIME);
    const isName = isQuoted && text.charCodeAt(at) === opener;
    if (at > start && !isName && endsWord(text, at)) {
      shape = longer;
      count++;
      words?.push(text.slice(start, at));
    }
    at = endOfToken(text, at, end);
  }
  return shape;
}

function endsWord(text: string, from: number): boolean {
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= SPACE || code === EQUALS) return true;
    if (at - from > 3 || !PUNCTUATION.includes(code)) return false;
  }
  return true;
}

/** The next space that is not within `[a list]` or `key="a value"`. Nothing after a brace is read. */
function endOfToken(text: string, from: number, end: number): number {
  for (let at = from; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code <= SPACE) return at;
    if (code === BRACE) return end;
    if (code === BRACKET || (code === QUOTE && text.charCodeAt(at - 1) === EQUALS)) {
      at = text.indexOf(code === BRACKET ? ']' : '"', at + 1);
      if (at < 0) return end;
    }
  }
  return end;
}

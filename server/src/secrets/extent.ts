// Where a value ends, in the syntaxes that logs hold.

import type { Span } from '../bodies/bytes';

/** One value in an indented block. */
export interface Leaf extends Span {
  /** It stands under or beside a key of its own, and is not the block's own text or item. */
  readonly keyed: boolean;
}

/** A quote, after as many backslashes as three layers of quoting put before it. */
export const QUOTE = String.raw`\\{0,7}["']`;

// What stands before the text of a line: its indent, the sign of a diff, the dash of an item, Salt's `|_`
const MARGIN = /[ \t]{0,200}(?:[+-](?![^ \t\r\n]*[+-]{2})[ \t]{0,200})?(?:(?:-|\|_)(?:[ \t]{1,8}|$))?/my;
// tls.key: LS0t…   conf: |   password:
const KEY = /["']?[\w./-]{1,253}["']?:(?:[ \t]{1,200}|(?=\r?$))(?<block>[|>][-+]?(?=\r?$))?/my;
// ----------   |-   @@ -1 +1 @@   ...
const NO_VALUE = /^(?:-{2,}|[|>][-+]?|@@ .*|\.{3}|\{\}|\[\]|)$/;

export function endOfLine(text: string, index: number): number {
  const end = text.indexOf('\n', index);
  return end < 0 ? text.length : end;
}

/** The line up to an index, or its last `most` characters. */
export function lineBefore(text: string, index: number, most: number): string {
  const lead = text.slice(Math.max(0, index - most), index);
  return lead.slice(lead.lastIndexOf('\n') + 1);
}

export function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}

/**
 * Where a string ends that `open` started: a quote after as many backslashes as the layers of quoting around it put
 * there. A quote that is escaped more deeply belongs to the string. One that was cut off ends with its line.
 */
export function endOfQuoted(text: string, start: number, open: string): number {
  const depth = open.length - 1;
  const quote = open.at(-1);
  let backslashes = 0;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '\n') return index;
    if (character === quote && backslashes % (2 * depth + 2) <= depth) {
      // YAML and SQL double a quote to escape it.
      if (open !== "'" || text[index + 1] !== "'" || index === start) return index - Math.min(depth, backslashes);
      index++;
    }
    if (character === ' ' && text.startsWith(' [truncated ', index)) return index;
    backslashes = character === '\\' ? backslashes + 1 : 0;
  }
  return text.length;
}

/** Where the bracket at `start` closes, or `most` characters on. */
export function closingBracket(text: string, start: number, most: number): number {
  const limit = Math.min(text.length, start + most);
  let depth = 0;
  for (let index = start; index < limit; index++) {
    const character = text.charAt(index);
    if (character === '>' && text[start] === '<') return index;
    if ('{[('.includes(character)) depth++;
    else if ('}])'.includes(character) && --depth === 0) return index;
  }
  return limit;
}

/**
 * The values in the lines from `start` on that are indented past `column`: YAML, a diff of it, or Salt's nested
 * output. In a block of `text`, no line has a key.
 */
export function leavesUnder(
  text: string,
  start: number,
  column: number,
  holds: 'text' | 'anything',
): { leaves: Leaf[]; end: number } {
  const leaves: Leaf[] = [];
  let textColumn = holds === 'text' ? column : Number.POSITIVE_INFINITY;
  let keyed = false;
  let at = start;
  for (; at < text.length; at = endOfLine(text, at) + 1) {
    const margin = matchAt(MARGIN, text, at)?.[0].length ?? 0;
    const content = text.slice(at + margin, endOfLine(text, at)).trimEnd();
    if (NO_VALUE.test(content) && (content !== '---' || margin > column)) continue;
    if (margin <= column) break;
    const key = margin > textColumn ? null : matchAt(KEY, text, at + margin);
    if (key) {
      keyed = true;
      textColumn = key.groups?.block ? margin : Number.POSITIVE_INFINITY;
    }
    const value = content.slice(key?.[0].length ?? 0);
    const quotes = /^(?<quote>["']).*\k<quote>$/.test(value) ? 1 : 0;
    const end = at + margin + content.length;
    if (!NO_VALUE.test(value)) leaves.push({ start: end - value.length + quotes, end: end - quotes, keyed });
  }
  return { leaves, end: Math.min(at, text.length) };
}

// All of a string in a list or a map, or of a line that is one word.
// Otherwise not a quote, a bracket, an escape, or what parts a name from its value
const WORD =
  /(?<=["'])\w[^\s"'\\/]{0,255}(?=\\{0,7}["'](?:[,\]})\r\n]|$))|(?<=^ {2,80})[^\s"'\\/]{1,256}(?<![:,])$|(?<!\\)[^\s"'`,;:=(){}[\]<>\\|]+(?:={1,2}(?![\w"'/]\w))?/g;

/** The words in a span that pass a test. */
export function wordsIn(text: string, { start, end }: Span, passes: (word: string) => boolean): Span[] {
  const spans: Span[] = [];
  for (const { 0: match, index } of text.slice(start, end).matchAll(WORD)) {
    const word = match.endsWith('.') ? match.slice(0, -1) : match;
    if (passes(word)) spans.push({ start: start + index, end: start + index + word.length });
  }
  return spans;
}

import type { MappedText } from './mapped-text';

// One character as the escapes of its UTF-8:  \xe6\x97\xa5
const UTF_8 =
  /\\x(?:c[2-9a-f]|d[\da-f]|(?:e0(?=\\x[ab])|ed(?=\\x[89])|e[1-9a-cef]|(?:f0(?=\\x[9ab])|f[1-3]|f4(?=\\x8))\\x[89ab][\da-f])\\x[89ab][\da-f])\\x[89ab][\da-f]/;
// JSON, Go and Python escapes are near enough to share one reader:  \n  \"  \u003c  \U0001f680  \xd9
const SINGLE = /\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|\\[abfnrtv"'/\\]/;
const ESCAPE = new RegExp(`${UTF_8.source}|${SINGLE.source}`, 'g');
const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function decodeEscape(sequence: string): string {
  const letter = sequence.charAt(1);
  // A byte that is no UTF-8 becomes a lone surrogate, so that CBOR in a quoted string can be had back.
  if (/^\\x[89a-f].$/i.test(sequence)) return String.fromCharCode(0xdc00 + Number.parseInt(sequence.slice(2), 16));
  if (letter === 'x') return Buffer.from(sequence.replaceAll('\\x', ''), 'hex').toString('utf8');
  if (letter === 'u' || letter === 'U') return String.fromCodePoint(Number.parseInt(sequence.slice(2), 16));
  return CONTROLS[letter] ?? letter;
}

/** The inside of a quoted string with its escapes undone. */
export function unescapeText(text: string): string {
  return text.includes('\\') ? text.replace(ESCAPE, decodeEscape) : text;
}

export function unescapeMapped(text: MappedText): MappedText {
  return text.text.includes('\\') ? text.replace(ESCAPE, decodeEscape) : text;
}

/** The index of the quote that closes the string opened at `open`, or the text's length where it was cut off. */
export function closingQuote(text: string, open: number): number {
  const quote = text.charAt(open);
  for (let at = text.indexOf(quote, open + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - 1 - backslashes) === 0x5c) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

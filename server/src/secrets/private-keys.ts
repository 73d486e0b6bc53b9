import { matchAt } from './extent';
import { PRIVATE_KEY, type Secret } from './secret';

// -----BEGIN RSA PRIVATE KEY-----   -----BEGIN OpenVPN Static key V1-----
const BEGIN = /-----BEGIN (?:[A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1)-----/g;
const END = /-----END [A-Z\d ]{0,20}PRIVATE KEY/g;
// One line of the key, after a real or escaped line break, a YAML indent or the sign of a diff:  \nMIIEowIBAAKCAQEA
const KEY_LINE =
  /(?:[\s,'"]|\\{1,8}[rn]|#012|-(?=[A-Za-z\d+/ ])|\+(?= )){0,200}(?:(?:Proc-Type|DEK-Info|Version): [\w,. -]{1,80}|(?<key>[A-Za-z\d+/=]+))/y;
const SHORTEST_FIRST_LINE = 16;
// The short last line of a key, after a full one. A log's header may stand before each.
const LAST_LINE =
  /[A-Za-z\d+/]{60}(?:\r?\n(?:[^\n]{0,200}[ \t])?[+-]?|(?:\\{1,8}[rn]){1,2}| )(?<key>[A-Za-z\d+/=]{2,76})(?=(?:\r?\n[^\n]{0,200}|(?:\\{1,8}[rn]){1,2}| )$)/;

/**
 * One find for each line of a PEM key, so that masking keeps the line breaks. The key may be cut off. Full lines that
 * have lost their first line, or have other text between them, are found as long words.
 */
export function findPrivateKeys(text: string): Secret[] {
  const found: Secret[] = [];
  if (!text.includes('-----')) return found;
  for (const begin of text.matchAll(BEGIN)) {
    let width = 0;
    for (let line = matchAt(KEY_LINE, text, begin.index + begin[0].length); line; line = KEY_LINE.exec(text)) {
      const length = line.groups?.key?.length;
      if (length === undefined) continue;
      if (width === 0 && length < SHORTEST_FIRST_LINE) break;
      found.push({ start: KEY_LINE.lastIndex - length, end: KEY_LINE.lastIndex, what: PRIVATE_KEY });
      // Only the last line is shorter than the first; a diff's plus sign may count as one more character.
      if (length < width - 1) break;
      width ||= length;
    }
  }
  for (const { index } of text.matchAll(END)) {
    const from = Math.max(0, index - 600);
    const last = LAST_LINE.exec(text.slice(from, index));
    if (!last) continue;
    const end = from + last.index + last[0].length;
    found.push({ start: end - (last.groups?.key?.length ?? 0), end, what: PRIVATE_KEY });
  }
  return found;
}

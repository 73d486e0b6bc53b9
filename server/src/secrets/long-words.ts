import { peekEnvelope, readEnvelope, WHOLE_BODY } from '../bodies/protobuf/envelope';
import { lineBefore, matchAt } from './extent';
import { decodeBase64, looksRandom, standsOut, textOfBase64 } from './looks';
import { cued, endOf, type Find, PRIVATE_KEY, type Search, type Secret } from './search';
import vendors from './vendors.generated.json';

// Secrets that nothing names, and that only their own look gives away. Each holds a long run of base64's characters.

const SHORTEST_RUN = 12;
const SHORTEST_RANDOM = 16;
const [UPPER, HEX_LETTER, LATER_LETTER, DIGIT, SIGN] = [1, 2, 4, 8, 16];
const LOWER = HEX_LETTER | LATER_LETTER;
const SORTS = Uint8Array.from({ length: 128 }, (_, code) => {
  const sort = [/[A-Z]/, /[a-f]/, /[g-z]/, /\d/, /[+/]/].findIndex((pattern) =>
    pattern.test(String.fromCharCode(code)),
  );
  return sort < 0 ? 0 : 1 << sort;
});
const WORD_START = /(?<=(?<start>[\w.~+/:-]{0,128}))/y;
const WORD_END = /[\w.~+/-]{0,2048}/y;
/** Shapes that secretlint lacks, and that are not of mixed case: kubeadm's, age's, and PostgreSQL's hash. */
const MORE_SHAPES = [
  String.raw`(?<![\w.-])[a-z\d]{6}\.(?=[a-z]{0,15}\d)(?=[\da-f]{0,15}[g-z])[a-z\d]{16}(?![\w.-])`,
  'AGE-SECRET-KEY-1[A-Z\\d]{58}',
  String.raw`\bmd5[\da-f]{32}\b`,
];
const TOKEN = new RegExp([...vendors.patterns, ...MORE_SHAPES].map((source) => `(?:${source})`).join('|'), 'g');
const RANDOM_START = /(?<=(?<start>[A-Za-z\d_-]{0,64}))/y;
const RANDOM_END = /[\w+/-]*={0,2}/y;
// What says that a random word is no secret: requestID=   SHA256:   ssh-rsa   "kid":"
const PUBLIC_LEAD =
  /(?:(?:[_.-]id|\bu?u?id|[a-z]I[Dd]|\b(?:kid|jti)|sha\d{1,3}|md5|h1|hash|sum|digest|etag|fingerprint|nonce|version|continue|pub(?:lic)?[_ -]?key|boundary|serial)[\\"']{0,8} ?[:=-][ \\"'[]{0,9}|(?:ssh-\w{3,8}|nistp\d{3}) )$/i;
// In DER a private key starts with its version, and a certificate or a public key with another sequence.
const DER_KEY = /^0(?:\x82..|\x81.|[^\x81\x82])\x02\x01[\0\x01]|^openssh-key-v1/s;
const DER_PUBLIC = /^0(?:\x82..|\x81.|[^\x81\x82])0|^\0\0\0.(?:ssh|ecdsa)-/s;
/** The widths at which PEM, OpenSSH and base64(1) break their lines. */
const ROW_WIDTHS = [64, 70, 76];
const PUBLIC_BLOCK = /^-----(?:BEGIN|END) (?![A-Z\d ]{0,20}PRIVATE)/;
const BLOCK_REACH = 8192;

/** Vendors' tokens, key material, random words, and base64 in which `find` finds something. */
export function findLongWords(text: string, find: Find): Secret[] {
  const found: Secret[] = [];
  const sortAt = (index: number): number => SORTS[text.charCodeAt(index)] ?? 0;
  let tokensTo = 0;
  // A run must cover every twelfth character, so most characters are never read.
  for (let probe = SHORTEST_RUN - 1; probe < text.length; probe += SHORTEST_RUN) {
    if (sortAt(probe) === 0) continue;
    let [start, end, sorts] = [probe, probe, 0];
    for (; start > 0 && sortAt(start - 1) !== 0; start--) sorts |= sortAt(start - 1);
    for (; end < text.length && sortAt(end) !== 0; end++) sorts |= sortAt(end);
    probe = end;
    if (end - start < SHORTEST_RUN) continue;
    const isMixed = (sorts & UPPER) !== 0 && (sorts & LOWER) !== 0;
    const isRandom = isMixed && looksRandom(text.slice(start, end));
    // Ids in hex are all over a log, and a token in hex has a prefix.
    const isHex = (sorts & ~(HEX_LETTER | DIGIT)) === 0;
    const isCode = isHex ? /[_.]/.test(text.charAt(start - 1)) : (sorts & (DIGIT | SIGN)) === DIGIT;
    if (end > tokensTo && (isRandom || (isCode && end - start >= SHORTEST_RANDOM)))
      tokensTo = addTokens(found, text, Math.max(start, tokensTo), end);
    const secret = isRandom || (isMixed && text[end] === '=') ? inRun(text, start, end, find) : undefined;
    if (secret) found.push(secret);
    if (isRandom) probe = Math.max(end, secret?.end ?? end + (matchAt(RANDOM_END, text, end)?.[0].length ?? 0));
  }
  return found;
}

/** Returns how far it has read. */
function addTokens(found: Secret[], text: string, runStart: number, runEnd: number): number {
  const start = runStart - (matchAt(WORD_START, text, runStart)?.groups?.start?.length ?? 0);
  const end = runEnd + (matchAt(WORD_END, text, runEnd)?.[0].length ?? 0);
  const word = text.slice(start, Math.min(end + 2, start + 4096));
  for (let token = matchAt(TOKEN, word, 0); token; token = TOKEN.exec(word))
    found.push({ start: start + token.index, end: start + TOKEN.lastIndex, what: 'token' });
  return end;
}

function inRun(text: string, runStart: number, runEnd: number, find: Find): Secret | undefined {
  // The n of an escaped line break, or the sign of a diff, is no part of it.
  const isLed = text[runStart - 1] === '\\' || (text[runStart] === '+' && (runEnd - runStart) % 2 === 1);
  const own = isLed ? runStart + 1 : runStart;
  const end = runEnd + (matchAt(RANDOM_END, text, runEnd)?.[0].length ?? 0);
  const run = text.slice(own, end);
  const as = (what: string, start: number = own): Secret => ({ start, end, what });
  const isRow = ROW_WIDTHS.includes(run.length) && !/["'=:]/.test(text.charAt(own - 1));
  if (isRow) return inPublicBlock(text, own) ? undefined : as(PRIVATE_KEY);
  const decoded = textOfBase64(run);
  if (decoded !== undefined) {
    // bob:hunter2, as Docker and HTTP have it
    const holds = standsOut(decoded.replace(/^[\w.@-]{1,64}:/, '').trim()) || find(decoded).length > 0;
    return holds ? as('secret in base64') : undefined;
  }
  const head = decodeBase64(run.slice(0, 24));
  if (head.startsWith('k8s\0')) return exposesSecret(Buffer.from(run, 'base64')) ? as('secret in base64') : undefined;
  if (run.length >= 64 && DER_KEY.test(head)) return as(PRIVATE_KEY);
  const start = isLed ? own : own - (matchAt(RANDOM_START, text, own)?.groups?.start?.length ?? 0);
  if (end - start < SHORTEST_RANDOM || !looksRandom(run) || (run.length >= 44 && DER_PUBLIC.test(head)))
    return undefined;
  const isPublic = PUBLIC_LEAD.test(lineBefore(text, start, 48)) || PUBLIC_LEAD.test(lineBefore(text, own, 48));
  return isPublic || inPublicBlock(text, own)
    ? undefined
    : as('random word', looksRandom(text.slice(start, end)) ? start : own);
}

/** It follows the first line of a certificate or a public key, with nothing but more of its rows between. */
function inPublicBlock(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - BLOCK_REACH), index);
  const begin = before.lastIndexOf('-----BEGIN ');
  if (begin < 0 || !PUBLIC_BLOCK.test(before.slice(begin, begin + 48))) return false;
  return /^-----BEGIN [A-Z\d ]{1,32}-----(?:[\w+/=\s\\]|-(?!-))*$/.test(before.slice(begin));
}

// A protobuf object that is written out as its bytes, and so starts with `k8s\0`.
// 6b3873000a0c…, as `xxd -p` prints it   [107 56 115 0 10 12 …], as Go does
const IN_HEX = cued(['6b3'], /6b387300[\da-f]*(?:\r?\n[\da-f]{2,60}(?=\r?$)){0,40000}/imy);
const IN_DECIMAL = cued(['[10'], /\[(?<bytes>107 56 115 0 [\d ]*)/y);

export function findEncodedObjects(search: Search): Secret[] {
  const found: Secret[] = [];
  const add = (match: RegExpExecArray, written: string, bytes: Buffer): void => {
    if (!exposesSecret(bytes)) return;
    const start = endOf(match) - written.length;
    for (const { 0: row, index } of written.matchAll(/.+/g))
      found.push({ start: start + index, end: start + index + row.length, what: 'Secret as bytes' });
  };
  for (const match of search.all(IN_HEX)) add(match, match[0], Buffer.from(match[0].replace(/\s/g, ''), 'hex'));
  for (const match of search.all(IN_DECIMAL)) {
    const written = match.groups?.bytes ?? '';
    add(match, written, Buffer.from(written.split(' ').map(Number)));
  }
  return found;
}

function exposesSecret(bytes: Buffer): boolean {
  const envelope = readEnvelope(bytes, WHOLE_BODY);
  return envelope !== undefined && peekEnvelope(bytes, envelope).exposesSecret;
}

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

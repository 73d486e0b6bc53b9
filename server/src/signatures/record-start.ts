import { HEXDUMP_ROW, KLOG_HEADER, KLOG_JSON_START } from './klog';
import { SALT_CONSOLE_HEADER, SALT_HEADER } from './salt';

// time="2023-09-18T21:40:13Z" level=error msg="…"
const LOGRUS_START = /time="[^"]{10,40}" level=[a-z]{4,7} /;

export type Signature = 'klog' | 'klog-json' | 'salt' | 'salt-console' | 'logrus' | 'hexdump-row';

/** A known record at the start of a text. */
export interface RecordStart {
  readonly signature: Signature;
  readonly length: number;
}

/** A pattern's source, for use inside another that may have groups of the same names. */
export function withoutGroups({ source }: Pick<RegExp, 'source'>): string {
  return source.replace(/\(\?<\w+>/g, '(?:');
}

/**
 * A signature for matching at one place. A search needs the bounds on its repeats to stay linear; this does not, and V8
 * runs an open repeat several times faster than a counted one.
 */
function inPlace(signature: Signature, pattern: RegExp, before: string = ''): readonly [Signature, RegExp] {
  const source = withoutGroups(pattern)
    .replace(/\{1,\d{2,}\}/g, '+')
    .replace(/\{0,\d{2,}\}/g, '*');
  return [signature, new RegExp(before + source, 'y')];
}

const KLOG = inPlace('klog', KLOG_HEADER);
const SALT = inPlace('salt', SALT_HEADER);
// A klog block indents its rows by a tab.
const ROW = inPlace('hexdump-row', HEXDUMP_ROW, '\\t?');

/** This runs on every line, so it tries only the signatures that can start with the line's first character. */
const BY_FIRST_CHARACTER: (readonly (readonly [Signature, RegExp])[] | undefined)[] = Array.from({ length: 128 });
for (const [characters, ...signatures] of [
  ['IWEF', KLOG],
  ['0', ROW, SALT],
  ['\t', ROW],
  ['12', SALT],
  ['[', SALT, inPlace('salt-console', SALT_CONSOLE_HEADER)],
  ['{', inPlace('klog-json', KLOG_JSON_START)],
  ['t', inPlace('logrus', LOGRUS_START)],
] as const) {
  for (const character of characters) BY_FIRST_CHARACTER[character.charCodeAt(0)] = signatures;
}

export function recordStart(text: string): RecordStart | undefined {
  const candidates = text === '' ? undefined : BY_FIRST_CHARACTER[Math.min(text.charCodeAt(0), 127)];
  if (!candidates) return undefined;
  for (const candidate of candidates) {
    const pattern = candidate[1];
    pattern.lastIndex = 0;
    if (pattern.test(text)) return { signature: candidate[0], length: pattern.lastIndex };
  }
  return undefined;
}

/** Whether a text starts with a known record, so that no wrapper is left to take off. */
export function startsRecord(text: string): boolean {
  return recordStart(text) !== undefined;
}

const ANY = [KLOG_HEADER, HEXDUMP_ROW, SALT_HEADER, SALT_CONSOLE_HEADER, KLOG_JSON_START, LOGRUS_START];
const ANYWHERE = new RegExp(`(?<![A-Za-z0-9])(?:${ANY.map(withoutGroups).join('|')})`);

/** Each signature has one of these. V8 skips along a text for them, which it cannot do for the signatures themselves. */
const PART_OF_ANY = /[\dA-Z ]\]|\d0 {1,2}[\da-f]{2}|[a-f]0 {1,2}[\da-f]{2}|"ts":| level=/;

/** How far into a line a record may start. */
const LONGEST_PREFIX = 600;

/** Where the first known record starts in a line, or -1. */
export function findRecordStart(text: string): number {
  const start = text.slice(0, LONGEST_PREFIX);
  return PART_OF_ANY.test(start) ? start.search(ANYWHERE) : -1;
}

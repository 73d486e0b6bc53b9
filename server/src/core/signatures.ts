import { HEXDUMP_ROW, KLOG_HEADER, KLOG_JSON_START } from '../domains/kubernetes/signatures';
import { type SaltStart, saltStartOf } from '../domains/salt/formats/salt-start';
import { usualSaltStart } from '../domains/salt/formats/usual-salt-start';
import { SALT_CONSOLE_HEADER, SALT_HEADER } from '../domains/salt/signatures';
import { usualRowLength } from './records/hexdump-row';
import type { MappedText } from './text/mapped-text';

// time="2023-09-18T21:40:13Z" level=error msg="…"
const LOGRUS_START = /time="[^"]{10,40}" level=[a-z]{4,7} /;

export type Signature = 'klog' | 'klog-json' | 'salt' | 'salt-console' | 'logrus' | 'hexdump-row';

/** A known record at the start of a text. */
export type RecordStart = { readonly signature: Exclude<Signature, 'salt'>; readonly length: number } | SaltStart;

/** A pattern's source, for use inside another that may have groups of the same names. */
export function withoutGroups({ source }: Pick<RegExp, 'source'>): string {
  return source.replace(/\(\?<\w+>/g, '(?:');
}

interface Matcher {
  readonly signature: Signature;
  readonly pattern: RegExp;
}

/**
 * A signature for matching at one place. A search needs the bounds on its repeats to stay linear; this does not, and V8
 * runs an open repeat several times faster than a counted one.
 */
function inPlace(signature: Signature, pattern: RegExp, before: string = ''): Matcher {
  const source = withoutGroups(pattern)
    .replace(/\{1,\d{2,}\}/g, '+')
    .replace(/\{0,\d{2,}\}/g, '*');
  return { signature, pattern: new RegExp(before + source, 'y') };
}

const KLOG = inPlace('klog', KLOG_HEADER);
const SALT = inPlace('salt', SALT_HEADER);
// A klog block indents its rows by a tab.
const ROW = inPlace('hexdump-row', HEXDUMP_ROW, '\\t?');

/** Only the signatures that can start with a line's first character are tried. */
const BY_FIRST_CHARACTER: (readonly Matcher[] | undefined)[] = Array.from({ length: 128 });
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

export function recordStart(line: MappedText): RecordStart | undefined {
  const at = line.codesAt;
  return (at < 0 ? undefined : usualStart(at, at + line.text.length)) ?? matchStart(line.text);
}

/** The two commonest starts, in their usual form, from a line's codes. */
function usualStart(start: number, end: number): RecordStart | undefined {
  const length = usualRowLength(start, end);
  return length > 0 ? { signature: 'hexdump-row', length } : usualSaltStart(start, end);
}

function matchStart(text: string): RecordStart | undefined {
  const candidates = text === '' ? undefined : BY_FIRST_CHARACTER[Math.min(text.charCodeAt(0), 127)];
  if (!candidates) return undefined;
  for (const { signature, pattern } of candidates) {
    pattern.lastIndex = 0;
    if (!pattern.test(text)) continue;
    return signature === 'salt' ? saltStartOf(text, pattern.lastIndex) : { signature, length: pattern.lastIndex };
  }
  return undefined;
}

/** Whether a text starts with a known record, so that no wrapper is left to take off. */
export function startsRecord(text: string): boolean {
  return matchStart(text) !== undefined;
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

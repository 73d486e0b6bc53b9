import { Vocabulary } from '../core/vocabulary';
import { DOMAINS } from './registry';

const COLOUR_CODE = /\x1b\[[\d;]{0,20}m/g;
/** Enough to place a line. */
const READ_CHARACTERS = 1000;

const SIGNS = DOMAINS.flatMap(({ signs }) => signs ?? []);
const CERTAIN = SIGNS.flatMap(({ certain }) => certain ?? []);
const SHARED = SIGNS.flatMap(({ shared }) => shared ?? []);

/** Whether a text holds a log of ours, anywhere in it and behind any wrapper. */
export function looksLikeLog(text: string): boolean {
  const plain = text.replace(COLOUR_CODE, '').replaceAll('\u00a0', ' ').replaceAll('\\"', '"');
  if (CERTAIN.some((sign) => sign.test(plain))) return true;
  const vocabulary = new Vocabulary(SIGNS);
  const isRecord = (line: string): boolean => SHARED.some((sign) => sign.test(line));
  return plain.split('\n').some((line) => isRecord(line) && vocabulary.add(line.slice(0, READ_CHARACTERS)));
}

// If the pod does not start, look at its events.      2. Ask the on-call engineer to drain the node.
const PROSE = /^(?:[-*] |\d{1,2}[.)] | {0,3})\p{L}[\p{L}'’-]{0,30},?(?: [\p{L}'’-]{1,30}[,.:]?){4}/u;
/** A line of what a program printed starts with a time, a bracket, a prompt or an indent; a document with a word or `# `. */
const DOCUMENT_START = /^\s{0,100}(?:#{1,3} )?\p{L}{1,30}[\s:,]/u;
const LEAST_PROSE_LINES = 4;
/** With more, it is a log with remarks. */
const MOST_QUOTED_LINES = 20;

/** Whether a text that holds a log is a runbook or the like: it starts as a document, and has more prose than log. */
export function onlyQuotesLog(text: string): boolean {
  const lines = text
    .replace(COLOUR_CODE, '')
    .split('\n')
    .map((line) => line.slice(0, READ_CHARACTERS).trimEnd())
    .filter(Boolean);
  const isLogged = (line: string): boolean => [...CERTAIN, ...SHARED].some((sign) => sign.test(line.trimStart()));
  const [first = ''] = lines;
  if (isLogged(first) || !DOCUMENT_START.test(first)) return false;
  const others = lines.filter((line) => !isLogged(line));
  const [logged, prose] = [lines.length - others.length, others.filter((line) => PROSE.test(line)).length];
  return logged <= MOST_QUOTED_LINES && prose >= Math.max(LEAST_PROSE_LINES, logged + 1, lines.length / 4);
}

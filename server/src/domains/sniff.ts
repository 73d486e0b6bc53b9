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

import { DOMAINS } from './registry';

const COLOUR_CODE = /\x1b\[[\d;]{0,20}m/g;
/** Enough to place a line. */
const READ_CHARACTERS = 1000;

const SIGNS = DOMAINS.flatMap(({ signs }) => signs ?? []);
const CERTAIN = SIGNS.flatMap(({ certain }) => certain ?? []);
const SHARED = SIGNS.flatMap(({ shared }) => shared ?? []);

function namesDomain(line: string): boolean {
  return SIGNS.some(({ vocabulary }) => vocabulary?.test(line.slice(0, READ_CHARACTERS)));
}

/** Whether a text holds a log of ours, anywhere in it and behind any wrapper. */
export function looksLikeLog(text: string): boolean {
  const plain = text.replace(COLOUR_CODE, '').replaceAll('\u00a0', ' ').replaceAll('\\"', '"');
  if (CERTAIN.some((sign) => sign.test(plain))) return true;
  return plain.split('\n').some((line) => SHARED.some((sign) => sign.test(line)) && namesDomain(line));
}

import { CODES, tableOf, wordAt } from '../text/codes';

const TAB = 0x09;
const SPACE = 0x20;
const ZERO = 0x30;
const HEX_DIGITS = tableOf(/[\da-f]/);
/** `0` and two spaces, as the low bytes of a word. */
const OFFSET_END = 0x202030;
const LENGTH = '00000010  74 '.length;

/**
 * The length of what `HEXDUMP_ROW` matches in a row as Go writes it, with the tab of a klog block; 0 for any other
 * codes. Rows are most of a verbose log.
 */
export function usualRowLength(start: number, end: number): number {
  const codes = CODES;
  const row = codes[start] === TAB ? start + 1 : start;
  if (row + LENGTH > end || codes[row] !== ZERO || (wordAt(row + 7) & 0xffffff) !== OFFSET_END) return 0;
  let hex = (HEX_DIGITS[codes[row + 10] ?? 0] ?? 0) & (HEX_DIGITS[codes[row + 11] ?? 0] ?? 0);
  for (let at = row + 1; at < row + 7; at++) hex &= HEX_DIGITS[codes[at] ?? 0] ?? 0;
  return hex === 1 && codes[row + 12] === SPACE ? row + LENGTH - start : 0;
}

import type { Signature } from '../signatures';

// 00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|
// Only its start: client-go cuts a dump anywhere, and web pages squeeze the spaces.
export const HEXDUMP_ROW = /0[0-9a-f]{6}0 {1,2}[0-9a-f]{2}(?: |$)/;

// The last row of a cut dump may keep only a part of its offset:  000 [truncated 9397 chars]
const ROW = new RegExp(
  String.raw`^\s{0,8}(?:${HEXDUMP_ROW.source}|[\da-f ]{0,13} ?\[truncated \d+ chars\]$|0000[\da-f ]{0,7}$)`,
);

export function isHexdumpRow(text: string): boolean {
  return ROW.test(text);
}

export const ROW_SIGNATURE: Signature = {
  name: 'hexdump-row',
  pattern: HEXDUMP_ROW,
  // A `key=<` block indents its rows by a tab.
  initials: '0\t',
  hint: /\d0 {1,2}[\da-f]{2}|[a-f]0 {1,2}[\da-f]{2}/,
};

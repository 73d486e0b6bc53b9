import type { Claim, Format } from '../../core/records/format';
import { TextRecord } from '../../core/records/text-record';
import { HEXDUMP_ROW } from '../kubernetes/signatures';

// The last row of a cut dump may keep only a part of its offset:  000 [truncated 9397 chars]
const ROW = new RegExp(
  String.raw`^\s{0,8}(?:${HEXDUMP_ROW.source}|[\da-f ]{0,13} ?\[truncated \d+ chars\]$|0000[\da-f ]{0,7}$)`,
);
const FIRST_ROW = /^\s{0,8}00000000 /;

export function isHexdumpRow(text: string): boolean {
  return ROW.test(text);
}

class HexdumpRecord extends TextRecord {
  override claim(text: string): Claim {
    return isHexdumpRow(text) && !FIRST_ROW.test(text) ? 'certain' : 'no';
  }
}

/** Rows that nothing announces, as when a paste starts in the middle of a record. */
export const hexdump: Format = {
  name: 'hexdump',
  family: 'output',
  examples: [
    ['00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|\n00000010  ee 09', 'none'],
  ],
  open: (payload, clock) =>
    isHexdumpRow(payload.text.text) && HEXDUMP_ROW.test(payload.text.text)
      ? new HexdumpRecord(hexdump, payload, clock, 'none')
      : undefined,
};

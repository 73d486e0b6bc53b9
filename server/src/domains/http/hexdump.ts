import type { Claim, Format } from '../../core/records/format';
import { HEXDUMP_ROW, isHexdumpRow } from '../../core/records/hexdump-row';
import { TextRecord } from '../../core/records/text-record';

const FIRST_ROW = /^\s{0,8}00000000 /;

class HexdumpRecord extends TextRecord {
  override claim(text: string): Claim {
    return isHexdumpRow(text) && !FIRST_ROW.test(text) ? 'certain' : 'no';
  }
}

/** Rows that nothing announces, as when a paste starts in the middle of a record. */
export const hexdump: Format = {
  name: 'hexdump',
  family: 'hexdump',
  examples: [
    ['00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|\n00000010  ee 09', 'none'],
  ],
  open: (payload) =>
    isHexdumpRow(payload.text.text) && HEXDUMP_ROW.test(payload.text.text)
      ? new HexdumpRecord(hexdump, payload, 'none')
      : undefined,
};

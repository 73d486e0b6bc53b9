import type { Span } from '../../bodies/bytes';
import { findCutMarker } from '../../bodies/cut-marker';
import type { Dump, DumpRow } from '../../bodies/dump/dump';
import type { MappedText } from '../../core/text/mapped-text';
import type { Secret } from '../../secrets/secret';
import type { Masks } from './masks';

/** An asterisk, so that the two columns still agree. */
const MASK_DIGITS = '2a';
const UNCHECKED_ROW = 'hexdump row that could not be decoded';
// 00000010  65 74 12 0e 12 0c  |et....|   00000010: 6574 120e 120c  et....   anywhere in a line, or in a string
const LOOSE_ROW =
  /(?<![\da-f])00[\da-f]{5}0:? {1,2}(?<row>(?:[\da-f]{2,4} {1,2}){2,16} {0,48}(?:(?!\\n| \[truncated )[^\n]){0,36})/g;
// 00000010  2a 2a 2a  |***|
const MASKED_ROW = /^\s*\S+(?:\s+2a){1,16}\s*(?:\||$)/;

/** Rows in text that no body accounts for, as behind a prefix that is not understood. They cannot be checked. */
export function findLooseRows(text: string): Secret[] {
  return Array.from(text.matchAll(LOOSE_ROW), ({ 0: match, index, groups }) => {
    const end = index + match.length;
    return { start: end - (groups?.row?.length ?? 0), end, what: UNCHECKED_ROW };
  });
}

/** Overwrites bytes in both columns. Their number stays, so the dump still decodes. */
export function maskBytes(masks: Masks, text: MappedText, dump: Dump, bytes: Span): void {
  // The row in which a dump is cut may hold no whole byte of the span, but half of its first.
  for (const row of dump.rowsOf({ start: bytes.start - 1, end: bytes.end })) maskRow(masks, text, dump, row, bytes);
}

/** Rows that are out of step cannot be checked, so they lose all their bytes. */
export function maskStrays(masks: Masks, text: MappedText, dump: Dump): void {
  for (const row of dump.strays) {
    if (row.count === 0 || MASKED_ROW.test(dump.text.slice(row.start, row.end))) continue;
    maskRow(masks, text, dump, row, { start: 0, end: Number.POSITIVE_INFINITY });
    masks.count(UNCHECKED_ROW);
  }
}

function maskRow(masks: Masks, text: MappedText, dump: Dump, row: DumpRow, bytes: Span): void {
  const columns = dump.columnsOf(row);
  const isMasked = (index: number): boolean => row.offset + index >= bytes.start && row.offset + index < bytes.end;
  for (const [index, column] of columns.hex.entries()) {
    if (!isMasked(index)) continue;
    masks.replace(text, column, MASK_DIGITS.charAt(0));
    masks.replace(text, column + 1, MASK_DIGITS.charAt(1));
    const shown = columns.text[index] ?? -1;
    if (shown >= 0) masks.replace(text, shown, '*');
  }
  const line = dump.text.slice(row.start, row.end);
  const rest = dump.text.slice(columns.rest, row.start + (findCutMarker(line)?.index ?? line.length)).trimEnd();
  if (/^[\da-f]$/i.test(rest)) {
    if (isMasked(row.count)) masks.replace(text, columns.rest, MASK_DIGITS.charAt(0));
  } else if (columns.text.length < row.count && columns.hex.some((_, index) => isMasked(index))) {
    // The text column was cut, or changed on its way here, so it is not known which character shows which byte.
    for (const { index } of rest.matchAll(/[^|]|(?<=.)\|(?=.)/g)) masks.replace(text, columns.rest + index, '*');
  }
}

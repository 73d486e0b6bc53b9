import type { Range } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import type { Position } from '../../core/text/position';
import { bodyPointAt } from './field-at';

/** To each side of the position: more than a screen shows. */
const MOST_BYTES_AROUND = 16 * 300;

/** The bytes of the field at a position in a hexdump, with its tag and length, in both columns. */
export function fieldRanges(log: Log, position: Position): Range[] {
  const { open, offset, field } = bodyPointAt(log, position) ?? {};
  const dump = open?.dump;
  if (!dump || offset === undefined || !field || field.path.length === 0) return [];
  const start = Math.max(field.value.lead, offset - MOST_BYTES_AROUND);
  const bytes = { start, end: Math.min(field.value.end, offset + MOST_BYTES_AROUND) };
  return dump
    .rowsOf(bytes)
    .flatMap((row) => dump.spansIn(row, bytes))
    .map((span) => open.text.rangeOf(span.start, span.end));
}

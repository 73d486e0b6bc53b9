import { findCutMarker, type Span } from '../../bodies/bytes';
import type { Dump, DumpRow } from '../../bodies/dump/dump';
import { compactJson } from '../../bodies/print';
import type { Value } from '../../bodies/value';
import { MappedText } from '../../core/text/mapped-text';
import type { Secret } from '../../secrets/search';
import type { OpenBody } from '../bodies/open-body';
import type { Aliases } from './aliases/aliases';
import type { Fill, Masks } from './masks';

/** With an indent and the marker of a cut. */
const LONGEST_ROW = 110;
const UNCHECKED_ROW = 'hexdump row that could not be decoded';
// 00000010  65 74 12 0e 12 0c  |et....|   00000010: 6574 120e 120c  et....   anywhere in a line, or in a string
const LOOSE_ROW =
  /(?<![\da-f])00[\da-f]{5}0:? {1,2}(?<row>(?:[\da-f]{2,4} {1,2}){2,16} {0,48}(?:(?!\\n| \[truncated | 00[\da-f]{5}0:? )[^\n]){0,36})/g;
//  53 65 63 72  |k8s.....v1..Secr|, the end of a row whose start is on another line or lost
const ROW_END = /\|(?<=(?<row>(?:^|\s)(?:[\da-f]{1,2} {1,2}){0,15}[\da-f]{2} {2,48}\|))[^\n]{1,16}\|(?=\r?\n|$)/g;
// 00000010  2a 2a 2a  |***|
const MASKED_ROW = /^\s*\S+(?:\s+2a){1,16}\s*(?:\||$)/;

/** Rows in text that no body accounts for, as behind a prefix that is not understood. They cannot be checked. */
export function findLooseRows(text: string): Secret[] {
  const rows = Array.from(text.matchAll(LOOSE_ROW), ({ 0: match, index, groups }) => {
    const end = index + match.length;
    return { start: end - (groups?.row?.length ?? 0), end, what: UNCHECKED_ROW };
  });
  const ends = Array.from(text.matchAll(ROW_END), ({ 0: match, index, groups }) => {
    return {
      start: index + 1 - (groups?.row?.trimStart().length ?? 0),
      end: index + match.length,
      what: UNCHECKED_ROW,
    };
  });
  return [...rows, ...ends];
}

/** Overwrites bytes in both columns. Their number stays, so the dump still decodes. */
export function maskBytes(masks: Masks, text: MappedText, dump: Dump, bytes: Span): void {
  // The row in which a dump is cut may hold no whole byte of the span, but half of its first.
  for (const row of dump.rowsOf({ start: bytes.start - 1, end: bytes.end })) maskRow(masks, text, dump, row, bytes);
}

/** A paste that lost its line breaks has the later rows behind the first, where they are not decoded. */
export function maskCollapsedRows(masks: Masks, text: MappedText, dump: Dump): void {
  for (const { start, end } of [...dump.rows, ...dump.strays].filter((row) => row.end - row.start > LONGEST_ROW)) {
    const line = text.slice(start, end);
    for (const row of findLooseRows(line.text)) masks.cover(line, row, row.what);
  }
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
  const isSecret = (index: number): boolean => row.offset + index >= bytes.start && row.offset + index < bytes.end;
  const hex = columns.hex.filter((_, index) => isSecret(index));
  const shown = columns.text.filter((column, index) => column >= 0 && isSecret(index));
  const put = (start: number, fill: Fill): void => masks.fill(text, { start, end: start + 1 }, fill);
  const { start, end } = text.rangeOf(row.start, row.end);
  // An asterisk is 2a, so the two columns still agree.
  if (start.line === end.line && end.character - start.character === row.end - row.start) {
    if (hex.length > 0) masks.fill(text, { start: Math.min(...hex), end: Math.max(...hex) + 2 }, 'bytes');
    if (shown.length > 0) masks.fill(text, { start: Math.min(...shown), end: Math.max(...shown) + 1 }, '*');
  } else {
    // The file has escapes or a line break within the row, and each character must stay one.
    for (const column of hex) put(column, '2');
    for (const column of hex) put(column + 1, 'a');
    for (const column of shown) put(column, 'one *');
  }
  const line = dump.text.slice(row.start, row.end);
  const rest = dump.text.slice(columns.rest, row.start + (findCutMarker(line)?.index ?? line.length)).trimEnd();
  if (/^[\da-f]$/i.test(rest)) {
    if (isSecret(row.count)) put(columns.rest, '2');
  } else if (columns.text.length < row.count && hex.length > 0) {
    // The text column was cut, or changed on its way here, so it is not known which character shows which byte.
    for (const { index } of rest.matchAll(/[^|]|(?<=.)\|(?=.)/g)) put(columns.rest + index, 'one *');
  }
}

const objectsOf = ({ decoded }: OpenBody): readonly Value[] => (decoded.encoding === 'other' ? [] : decoded.objects);

/**
 * A dump's bytes with a line break around each string and key, since the tag or the length beside one may read as a
 * letter or a digit. A column is an offset.
 */
function stringsApart(open: OpenBody): MappedText {
  const content = open.dump?.bytes.toString('latin1') ?? '';
  const cuts = new Set([0, content.length]);
  function walk(value: Value): void {
    if (value.type === 'list') for (const item of value.items) walk(item);
    else if (value.type === 'scalar') cuts.add(value.start).add(value.end);
    else
      for (const { key, value: member } of value.entries) {
        const at = content.slice(member.lead, member.start).indexOf(key);
        if (at >= 0) cuts.add(member.lead + at).add(member.lead + at + key.length);
        walk(member);
      }
  }
  for (const object of objectsOf(open)) walk(object);
  const offsets = [...cuts].filter((cut) => cut >= 0 && cut <= content.length).sort((a, b) => a - b);
  const parts = offsets.map(
    (start, index) => new MappedText(content.slice(start, offsets[index + 1] ?? start), 0, start),
  );
  return MappedText.join(parts, '\n');
}

/** Protobuf does not spell out `nodeName`, so the decoded object is read too. */
export function learnFromDump(aliases: Aliases, open: OpenBody): void {
  aliases.learn([stringsApart(open).text, ...objectsOf(open).map(compactJson)].join('\n'));
}

/** Rewrites bytes in both columns. */
export function replaceInDump(masks: Masks, aliases: Aliases, open: OpenBody): void {
  const { dump, text } = open;
  if (!dump) return;
  const strings = stringsApart(open);
  for (const change of aliases.changesIn(strings.text)) {
    const start = strings.positionAt(change.start).character;
    for (const row of dump.rowsOf({ start, end: start + change.alias.length })) {
      const columns = dump.columnsOf(row);
      for (const [index, column] of columns.hex.entries()) {
        const letter = change.alias[row.offset + index - start];
        if (letter === undefined) continue;
        const shown = columns.text[index] ?? -1;
        masks.write(text, column, letter.charCodeAt(0).toString(16));
        if (shown >= 0) masks.write(text, shown, letter);
      }
    }
  }
}

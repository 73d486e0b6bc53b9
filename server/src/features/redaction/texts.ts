import type { Log } from '../../analysis/log';
import { offsetOfFullRow, Row } from '../../bodies/dump/row';
import { addTo } from '../../core/state/lists';
import { MappedText } from '../../core/text/mapped-text';
import type { Range } from '../../core/text/position';
import { USUAL_WIDTHS } from '../../core/wrappers/margin';
import type { Payload } from '../../core/wrappers/wrapper';
import { NAME_PARTS } from '../../secrets/key-names';
import type { Secret } from '../../secrets/search';
import { bodiesIn, bodyTextIn } from '../bodies/open-body';
import type { Change } from './aliases/aliases';
import type { Masks } from './masks';
import type { Window } from './windows';

/**
 * Masks what `find` finds in some lines of a log, outside the hexdumps that are its bodies. Returns the texts that
 * were searched and that the file does not have as they are, in one piece.
 */
export function maskTexts(
  masks: Masks,
  log: Log,
  window: Window,
  find: (text: string) => (Secret | Change)[],
  scope: 'all' | 'payloads' = 'all',
): { unwrapped: MappedText[]; rejoined: MappedText[] } {
  const payloads = [...log.payloads(window.line, window.reach)];
  const { rows, quoted } = dumpsIn(log, window, payloads);
  const bySource = new Map<string, MappedText[]>();
  for (const payload of payloads) {
    if (rows.has(payload)) continue;
    const dump = quoted.get(payload.text.line);
    for (const part of dump ? around(payload.text, dump) : [payload.text]) addTo(bySource, payload.source, part);
  }
  const search = (parts: readonly MappedText[]): void => {
    const finds = find(parts.map(({ text }) => text).join('\n'));
    if (finds.length === 0) return;
    const text = MappedText.join(parts, '\n');
    for (const found of finds) {
      if ('alias' in found) masks.write(text, found.start, found.alias);
      else masks.cover(text, found, found.what);
    }
  };
  for (const parts of bySource.values()) search(parts);
  if (scope === 'all')
    search(wrappersOf(window, payloads, (payload) => rows.has(payload) || quoted.has(payload.text.line)));
  const rejoined = rejoin(window, payloads, {
    isWhole: ({ text }) => quoted.has(text.line),
    endsInSecret: (payload) => !rows.has(payload) && masks.has(payload.text.positionAt(payload.text.text.length - 1)),
  });
  search(rejoined);
  const isRewritten = ({ text, line, column }: MappedText): boolean =>
    column + text.length !== window.lines[line - window.line]?.length;
  return { unwrapped: [...bySource.values()].flatMap((parts) => parts.filter(isRewritten)), rejoined };
}

/** The payloads that are rows of a hexdump, and by line the dumps that a record holds among its other text. */
function dumpsIn(log: Log, window: Window, payloads: Payload[]): { rows: Set<Payload>; quoted: Map<number, Range> } {
  const lines = new Set<number>();
  const quoted = new Map<number, Range>();
  for (const body of bodiesIn(log, window.line, window.reach).filter(({ form }) => form === 'hexdump')) {
    for (let at = Math.max(body.line, window.line); at <= Math.min(body.endLine, window.reach); at++) lines.add(at);
    if (body.line !== body.recordLine || body.direction === null) continue;
    const text = bodyTextIn(log, body);
    quoted.set(body.line, text.rangeOf(0, text.text.length));
  }
  const row = new Row();
  const isRow = ({ text }: Payload): boolean =>
    lines.has(text.line) && (offsetOfFullRow(text.text) >= 0 || row.read(text.text));
  return { rows: new Set(lines.size > 0 ? payloads.filter(isRow) : []), quoted };
}

/** What a text has before and after a range of the file. */
function around(text: MappedText, { start, end }: Range): MappedText[] {
  const [from, to] = [text.offsetAt(start), text.offsetAt(end)];
  if (from === undefined) return [text];
  return to === undefined ? [text.slice(0, from)] : [text.slice(0, from), text.slice(to)];
}

const NARROWEST = 40;

/** How many lines on either side are compared. */
const NEIGHBOURS = 4;
// |k8s.....v1..Secr|   [truncated 9397 chars]
const ENDS_ROW = / \|.{1,16}\|$| chars\]$/;
// An indent, a key, an item or a prompt
const STARTS_LINE = /^(?: {2}|\t|$|[\w-]{1,32}:(?: |$)|[$#>-] )/;
// Traceback (most   user=app
const STARTS_WITH_WORD = /^(?:[A-Z]?[a-z]{1,24}(?:[ ,.=]|$)|[A-Z_]{2,32}=|[^\w+/=.-])/;

interface Ends {
  /** Nothing can have been broken off it. */
  isWhole(payload: Payload): boolean;
  /** If it is joined by mistake, the next line's first word is masked with that secret. */
  endsInSecret(payload: Payload): boolean;
}

/**
 * The lines that a terminal or a mailer may have broken at a fixed width, put together again, with the lines after
 * them. It is a guess, so they are searched as they stand too.
 */
function rejoin(window: Window, unwrapped: readonly Payload[], ends: Ends): MappedText[] {
  // The rest of a broken line can look like a wrapper: hunter2 | sudo -S true
  const payloads = unwrapped.map((payload, index) => {
    const { text, start, stamp } = payload;
    if (start || stamp !== null || text.column === 0 || text.column === unwrapped[index - 1]?.text.column)
      return payload;
    return { ...payload, text: new MappedText(window.lines[text.line - window.line] ?? '', text.line) };
  });
  const widths = payloads.map(({ text }) => text.column + text.text.length);
  const isBrokenAfter = (payload: Payload, index: number): boolean => {
    const [next, width = 0, nextWidth = 0] = [payloads[index + 1], widths[index], widths[index + 1]];
    if (!next || next.start || next.stamp !== null || width < NARROWEST || nextWidth > width) return false;
    if (ENDS_ROW.test(payload.text.text.slice(-48)) || ends.isWhole(payload)) return false;
    const around = widths.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
    const isLikely = USUAL_WIDTHS.includes(width) || around.filter((other) => other === width).length > 1;
    if (!isLikely && around.some((other) => other > width)) return false;
    const { text } = next.text;
    return !ends.endsInSecret(payload) || !(STARTS_LINE.test(text) || (!isLikely && STARTS_WITH_WORD.test(text)));
  };
  const lines: MappedText[] = [];
  let parts: MappedText[] = [];
  let lastBreak = Number.NEGATIVE_INFINITY;
  for (const [index, payload] of payloads.entries()) {
    const isBroken = isBrokenAfter(payload, index);
    if (isBroken) lastBreak = index;
    // What follows may be the rest of a manifest.
    else if (parts.length === 0 && (payload.start || index > lastBreak + NEIGHBOURS)) continue;
    parts.push(payload.text);
    if (isBroken) continue;
    lines.push(MappedText.join(parts, ''));
    parts = [];
  }
  return lines;
}

/** A time, a host and a unit. A prefix that holds a secret names it, or is longer. */
const SHORT_PREFIX = 48;
const NAME_PART = new RegExp(NAME_PARTS.likely.join('|'), 'i');

/**
 * The lines as the file has them, without what is surely a payload. A wrapper may hold a secret of its own, as a
 * journal's entry holds a command line, and what was taken for a wrapper may be the name of a secret.
 */
function wrappersOf(
  { line: first, lines }: Window,
  payloads: readonly Payload[],
  holdsDump: (payload: Payload) => boolean,
): MappedText[] {
  const isWholeLine = ({ text }: Payload): boolean => text.text === lines[text.line - first];
  if (payloads.length === lines.length && payloads.every(isWholeLine)) return [];
  const isSure = (payload: Payload): boolean => payload.start !== undefined || payload.stamp !== null;
  // Where a line is in doubt, the bare lines around it may be the rest of its block.
  const isAnyInDoubt = payloads.some((payload) => !isSure(payload) && !isWholeLine(payload));
  const parts: MappedText[] = [];
  /** For each line, the column up to which it is accounted for. */
  const done = new Int32Array(lines.length);
  const keepUpTo = (index: number, end: number): void => {
    const start = done[index] ?? 0;
    if (end - start > (start === 0 && end < (lines[index]?.length ?? 0) ? SHORT_PREFIX : 0))
      parts.push(new MappedText(lines[index]?.slice(start, end) ?? '', first + index, start));
  };
  for (const payload of payloads) {
    const { text } = payload;
    const index = text.line - first;
    const isNamed = (): boolean =>
      NAME_PART.test(lines[index]?.slice(Math.max(0, text.column - SHORT_PREFIX), text.column) ?? '');
    const isLeftOut = isWholeLine(payload)
      ? isSure(payload) || !isAnyInDoubt
      : isSure(payload) && text.endLine === text.line && !isNamed();
    if (!isLeftOut && !holdsDump(payload)) continue;
    keepUpTo(index, text.column);
    for (let at = index; at < text.endLine - first; at++) done[at] = lines[at]?.length ?? 0;
    done[text.endLine - first] = text.positionAt(text.text.length).character;
  }
  for (const [index, { length }] of lines.entries()) keepUpTo(index, length);
  return parts.sort((a, b) => a.line - b.line || a.column - b.column);
}

import type { Log } from '../../analysis/log';
import { Row } from '../../bodies/dump/row';
import { MappedText } from '../../core/text/mapped-text';
import type { LineSpan } from '../../core/text/position';
import type { Payload } from '../../core/wrappers/payload';
import { NAME_PARTS } from '../../secrets/key-names';
import type { Find } from '../../secrets/secret';
import { bodyTextIn } from '../bodies/body-text';
import { bodiesIn } from '../bodies/open-body';
import type { Masks } from './masks';
import { rejoin } from './rejoin';
import type { Window } from './windows';

/** Stands for a line that holds nothing but rows, or parts of them. */
const WHOLE_LINE = new MappedText('', -1);
/** A time, a host and a unit: a prefix that holds a secret names it, or is longer. */
const SHORT_PREFIX = 48;
const row = new Row();
const NAME_PART = new RegExp(NAME_PARTS.likely.join('|'), 'i');

/**
 * Masks what `find` finds in some lines of a log, outside the hexdumps that are its bodies. Returns whether any text
 * was searched that the file does not have as it is, in one piece.
 */
export function maskTexts(masks: Masks, log: Log, window: Window, find: Find): boolean {
  const dumps = dumpsIn(log, { line: window.line, endLine: window.reach });
  const payloads = [...log.payloads(window.line, window.reach)];
  const rows = new Set(payloads.filter(({ text }) => dumps.lines.has(text.line) && row.read(text.text)));
  const bySource = new Map<string, MappedText[]>();
  for (const payload of payloads) {
    if (!rows.has(payload) && !bySource.get(payload.source)?.push(payload.text))
      bySource.set(payload.source, [payload.text]);
  }
  const rejoined = rejoin(payloads);
  const isTail = ({ text }: Payload): boolean => isTailOf(window.lines[text.line - window.line] ?? '', text);
  const isBare =
    payloads.length === window.lines.length && payloads.every(({ text }, index) => text.text === window.lines[index]);

  for (const parts of [...bySource.values(), isBare ? [] : wrappersOf(window, payloads, rows), rejoined]) {
    const secrets = find(parts.map(({ text }) => text).join('\n'));
    if (secrets.length === 0) continue;
    const text = MappedText.join(parts, '\n');
    for (const secret of secrets) {
      const position = text.positionAt(secret.start);
      if (!dumps.quoted.get(position.line)?.some((dump) => dump.offsetAt(position) !== undefined)) {
        masks.cover(text, secret, secret.what);
      }
    }
  }
  return rejoined.length > 0 || !payloads.every(isTail);
}

function isTailOf(line: string, { text, column }: MappedText): boolean {
  return column + text.length === line.length;
}

/**
 * The lines as the file has them, since a wrapper may hold a secret of its own, as a journal's entry holds a command
 * line, and what was taken for a wrapper may be the name of a secret. What is surely a payload is left out.
 */
function wrappersOf({ line: first, lines }: Window, payloads: readonly Payload[], rows: Set<Payload>): MappedText[] {
  const sure = new Map<number, MappedText>();
  let isAnyInDoubt = false;
  for (const [index, payload] of payloads.entries()) {
    const { text, start, stamp } = payload;
    const isAlone = payloads[index - 1]?.text.endLine !== text.line && payloads[index + 1]?.text.line !== text.line;
    if (rows.has(payload)) {
      for (let line = text.line; line <= text.endLine; line++) sure.set(line, isAlone ? text : WHOLE_LINE);
    } else if (isAlone && text.endLine === text.line && (start || stamp !== null)) sure.set(text.line, text);
    else isAnyInDoubt ||= text.text !== lines[text.line - first];
  }
  const parts: MappedText[] = [];
  const bare = new Set(isAnyInDoubt ? [] : payloads.map(({ text }) => text.line));
  for (const [index, text] of lines.entries()) {
    const line = first + index;
    const payload = sure.get(line);
    if (!payload) {
      if (!bare.has(line)) parts.push(new MappedText(text, line));
    } else if (payload.endLine === line) {
      const before = text.slice(0, payload.column);
      const after = payload.positionAt(payload.text.length).character;
      const isName = before !== '' && NAME_PART.test(before.slice(-SHORT_PREFIX)) && !row.read(payload.text);
      if (isName) parts.push(new MappedText(text, line));
      else if (before.length > SHORT_PREFIX) parts.push(new MappedText(before, line));
      if (!isName && after < text.length) parts.push(new MappedText(text.slice(after), line, after));
    }
  }
  return parts;
}

/** The lines that hexdumps span, and by line the dumps that a JSON record holds among its other members. */
function dumpsIn(log: Log, { line, endLine }: LineSpan): { lines: Set<number>; quoted: Map<number, MappedText[]> } {
  const lines = new Set<number>();
  const quoted = new Map<number, MappedText[]>();
  for (const body of bodiesIn(log, line, endLine).filter(({ form }) => form === 'hexdump')) {
    const text = body.line === body.recordLine && body.direction !== null ? bodyTextIn(log, body) : undefined;
    for (let at = Math.max(body.line, line); at <= Math.min(body.endLine, endLine); at++) {
      lines.add(at);
      if (text && !quoted.get(at)?.push(text)) quoted.set(at, [text]);
    }
  }
  return { lines, quoted };
}

import type { Log } from '../../analysis/log';
import { offsetOfFullRow, Row } from '../../bodies/dump/row';
import { addTo } from '../../core/state/lists';
import { MappedText } from '../../core/text/mapped-text';
import type { Range } from '../../core/text/position';
import type { Payload } from '../../core/wrappers/payload';
import type { Find } from '../../secrets/secret';
import { bodyTextIn } from '../bodies/body-text';
import { bodiesIn } from '../bodies/open-body';
import type { Masks } from './masks';
import { rejoin } from './rejoin';
import type { Window } from './windows';
import { wrappersOf } from './wrappers';

/**
 * Masks what `find` finds in some lines of a log, outside the hexdumps that are its bodies. Returns the texts that
 * were searched and that the file does not have as they are, in one piece.
 */
export function maskTexts(masks: Masks, log: Log, window: Window, find: Find): MappedText[] {
  const payloads = [...log.payloads(window.line, window.reach)];
  const { rows, quoted } = dumpsIn(log, window, payloads);
  const bySource = new Map<string, MappedText[]>();
  for (const payload of payloads) {
    if (rows.has(payload)) continue;
    const dump = quoted.get(payload.text.line);
    for (const part of dump ? around(payload.text, dump) : [payload.text]) addTo(bySource, payload.source, part);
  }
  const search = (parts: readonly MappedText[]): void => {
    const secrets = find(parts.map(({ text }) => text).join('\n'));
    if (secrets.length === 0) return;
    const text = MappedText.join(parts, '\n');
    for (const secret of secrets) masks.cover(text, secret, secret.what);
  };
  for (const parts of bySource.values()) search(parts);
  search(wrappersOf(window, payloads, (payload) => rows.has(payload) || quoted.has(payload.text.line)));
  const rejoined = rejoin(window, payloads, {
    isWhole: ({ text }) => quoted.has(text.line),
    endsInSecret: (payload) => !rows.has(payload) && masks.has(payload.text.positionAt(payload.text.text.length - 1)),
  });
  search(rejoined);
  const isRewritten = ({ text, line, column }: MappedText): boolean =>
    column + text.length !== window.lines[line - window.line]?.length;
  return [...bySource.values()].flatMap((parts) => parts.filter(isRewritten)).concat(rejoined);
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

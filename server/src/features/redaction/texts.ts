import type { Log } from '../../analysis/log';
import { Row } from '../../bodies/dump/row';
import { MappedText } from '../../core/text/mapped-text';
import type { LineSpan } from '../../core/text/position';
import type { Secret } from '../../secrets/secret';
import { bodyTextIn } from '../bodies/body-text';
import { bodiesIn } from '../bodies/open-body';
import type { Masks } from './masks';

/** A private key or a manifest that starts in a window may go on for this many lines. */
const OVERLAP = 400;

/** Masks what `find` finds in some lines of a log, outside the hexdumps that are its bodies. */
export function maskTexts(masks: Masks, log: Log, window: LineSpan, find: (text: string) => Secret[]): void {
  const reach = { line: window.line, endLine: Math.min(window.endLine + OVERLAP, log.analysis.lineCount - 1) };
  const dumps = dumpsIn(log, reach);
  const row = new Row();
  const bySource = new Map<string, MappedText[]>();
  const wrapped = new Map<number, MappedText>();
  for (let line = window.line; line <= window.endLine; line++) wrapped.set(line, new MappedText(log.line(line), line));
  for (const { text, source } of log.payloads(reach.line, reach.endLine)) {
    const isRow = dumps.lines.has(text.line) && row.read(text.text);
    if (!isRow && !bySource.get(source)?.push(text)) bySource.set(source, [text]);
    if (isRow) for (let line = text.line; line <= text.endLine; line++) wrapped.delete(line);
    else if (text.text === wrapped.get(text.line)?.text) wrapped.delete(text.line);
  }

  // The lines as the file has them are searched too: a wrapper may hold a secret of its own, as in a command line.
  for (const parts of [...bySource.values(), [...wrapped.values()]]) {
    const text = MappedText.join(parts, '\n');
    for (const secret of find(text.text)) {
      const position = text.positionAt(secret.start);
      if (!dumps.quoted.get(position.line)?.some((dump) => dump.offsetAt(position) !== undefined)) {
        masks.cover(text, secret, secret.what);
      }
    }
  }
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

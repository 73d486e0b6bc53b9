import type { Span } from '../bodies/bytes';
import { endOfLine } from './extent';
import { couldBePassword } from './looks';

// user,password,host   | User | Password |   TOKEN   TTL   EXPIRES
const HEADING = /^[A-Za-z \t\r",;|_-]{8,255}$/;
const CELL =
  /(?<=^|[,;|\t]| {2})[ "]{0,80}(?<text>[^\s,;|"](?:[^\s,;|"]| (?! )){0,255}?)(?=[ "]?(?:[,;|\t\r]| {2}|$))/dg;
const LONGEST_ROW = 1024;

function cellsOf(row: string): Span[] {
  return Array.from(row.matchAll(CELL), ({ indices }) => {
    const [start = 0, end = 0] = indices?.groups?.text ?? [];
    return { start, end };
  });
}

/** Where the name at `index` heads a column, the cells under it. */
export function columnUnder(text: string, lineStart: number, index: number): Span[] {
  const [heading = ''] = text.slice(lineStart, lineStart + 256).split('\n', 1);
  const names = HEADING.test(heading) ? cellsOf(heading) : [];
  const column = names.findIndex(({ start, end }) => lineStart + start <= index && index < lineStart + end);
  if (names.length < 2 || column < 0) return [];
  const cells: Span[] = [];
  for (let at = lineStart + heading.length + 1; at < text.length; at = endOfLine(text, at) + 1) {
    const row = text.slice(at, Math.min(endOfLine(text, at), at + LONGEST_ROW));
    if (/^[\s|+=-]{3,}$/.test(row)) continue;
    const own = cellsOf(row);
    const cell = own[column];
    if (!cell || own.length < 2 || own.length > names.length || HEADING.test(row)) break;
    const value = row.slice(cell.start, cell.end);
    if (couldBePassword(value.replace(/^[a-z\d]{6}\./, ''))) cells.push({ start: at + cell.start, end: at + cell.end });
  }
  return cells;
}

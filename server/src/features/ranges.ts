import type { LineSpan, Mark, Position, Range } from '../core/text/position';

/** LSP reads a column past the end of a line as its end, which saves reading the line. */
export const END_OF_LINE = 2 ** 30;

export function rangeOfSpan({ line, endLine }: LineSpan): Range {
  return { start: { line, character: 0 }, end: { line: endLine, character: END_OF_LINE } };
}

/** The start of a line, as a place to go to. */
export function startOf(line: number): Range {
  return { start: { line, character: 0 }, end: { line, character: 0 } };
}

export function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

export function spanHas(span: LineSpan, line: number): boolean {
  return span.line <= line && line <= span.endLine;
}

export function markHas(mark: Mark, { line, character }: Position): boolean {
  return mark.line === line && mark.start <= character && character <= mark.end;
}

export function rangeHas({ start, end }: Range, position: Position): boolean {
  return comparePositions(start, position) <= 0 && comparePositions(position, end) <= 0;
}

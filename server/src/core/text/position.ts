// Lines count from 0 and columns in UTF-16 units, as in LSP. Only text meant for people counts lines from 1.

export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** Whole lines, both ends included. */
export interface LineSpan {
  readonly line: number;
  readonly endLine: number;
}

/** Columns of one line; `end` is exclusive. */
export interface Mark {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

export function rangeOfMark({ line, start, end }: Mark): Range {
  return { start: { line, character: start }, end: { line, character: end } };
}

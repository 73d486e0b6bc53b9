import type { LogRecord } from '../records/record';
import type { Position, Range } from '../text/position';

/** A part of a log that has a name of its own. Sections nest by containment. */
export interface Section {
  /** A run of one Vagrant or Packer `machine`; a described `object`, with its `part`s and `container`s; a `table`. */
  readonly kind: 'machine' | 'object' | 'part' | 'container' | 'table';
  readonly name: string;
  readonly detail: string;
  /** Columns matter in a describe that was collapsed onto one line. */
  readonly range: Range;
}

export function startOf({ lines: [first], line }: LogRecord): Position {
  return first?.positionAt(first.text.length - first.text.trimStart().length) ?? { line, character: 0 };
}

export function endOf({ lines, endLine }: LogRecord): Position {
  const last = lines.at(-1);
  return last?.positionAt(last.text.length) ?? { line: endLine, character: 0 };
}

export function outermostFirst({ range: a }: Section, { range: b }: Section): number {
  return a.start.line - b.start.line || a.start.character - b.start.character || b.end.line - a.end.line;
}

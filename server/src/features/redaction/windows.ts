import type { Log } from '../../analysis/log';
import type { LineSpan } from '../../core/text/position';

/** The lines that are searched at one time. */
export interface Window extends LineSpan {
  /** The search goes on to this line, since a key or a manifest that starts in the window may end after it. */
  readonly reach: number;
  /** From `line` to `reach`. */
  readonly lines: readonly string[];
}

/** Small enough for its blocks to stay decoded while it is read again, and for its strings to die young. */
const WINDOW_CHARACTERS = 110_000;
const OVERLAP_CHARACTERS = 8000;
/** Past this, a window ends even within a block. A Secret holds at most 1 MiB. */
const LONGEST_BLOCK = 4_000_000;
// An indented line, or a line of a diff
const INSIDE_BLOCK = /^[\s+-]/;

export function* windowsOf(log: Log): Iterable<Window> {
  const { lineCount } = log.analysis;
  for (let line = 0; line < lineCount; ) {
    const lines: string[] = [];
    const readOn = (least: number): number => {
      let size = 0;
      for (let at = line + lines.length; at < lineCount && size < LONGEST_BLOCK; at++) {
        const text = log.line(at);
        if (size >= least && !INSIDE_BLOCK.test(text) && log.factsAt(at).recordLine === at) break;
        lines.push(text);
        size += text.length + 1;
      }
      return line + lines.length - 1;
    };
    const endLine = readOn(WINDOW_CHARACTERS);
    yield { line, endLine, reach: readOn(OVERLAP_CHARACTERS), lines };
    line = endLine + 1;
  }
}

export function linesOf(log: Log, line: number, endLine: number): string[] {
  return Array.from({ length: endLine + 1 - line }, (_, index) => log.line(line + index));
}

/** It tells a log from the one that replaced it, at almost no cost. */
export function hashOfLengths(lines: readonly string[]): number {
  return lines.reduce((hash, { length }) => Math.imul(hash ^ length, 0x01000193), 1);
}

// The lines of a view, and the fingerprint that shows whether their log still has them.
import type { Log } from '../../analysis/log';
import { formatNumber } from '../../core/text/phrases';
import type { Fingerprint, Segment, View } from '../../protocol/views';
import { lineLabel } from '../labels';
import type { Pace } from '../pace';

// VS Code stops colouring and folding at 300,000 lines or 20 MB.
export const MOST_LINES = 200_000;
const MOST_CHARACTERS = 15_000_000;

export interface ViewLine {
  readonly text: string;
  /** In its log. */
  readonly line: number;
  readonly column?: number;
  readonly log?: number;
  readonly isContext?: boolean;
  readonly repeats?: number | null;
}

/** Takes lines until a view is full. */
export async function collectView(title: string, lines: Iterable<ViewLine>, pace: Pace): Promise<View> {
  const texts: string[] = [];
  const segments: Segment[] = [];
  let characters = 0;
  let note: string | null = null;
  for (const { text, line, column = 0, log = 0, isContext = false, repeats = null } of lines) {
    characters += text.length + 1;
    if (texts.length === MOST_LINES || characters > MOST_CHARACTERS) {
      note = `The view is full and stops before ${lineLabel(line)}. A view holds at most ${formatNumber(MOST_LINES)} lines or ${MOST_CHARACTERS / 1e6} MB; focus on a time range to see the rest.`;
      break;
    }
    const segment = { line: texts.length, log, sourceLine: line, sourceColumn: column, isContext, repeats };
    if (!continues(segments.at(-1), segment)) segments.push(segment);
    // An escaped \r, once undone, would start a line in the editor that the segments do not know.
    texts.push(text.replaceAll('\r', ' '));
    if (pace.isDue()) await pace.pause();
  }
  return { title, text: texts.join('\n'), lineCount: texts.length, segments, note };
}

function continues(last: Segment | undefined, next: Segment): boolean {
  return (
    last?.log === next.log &&
    last.sourceColumn === next.sourceColumn &&
    last.isContext === next.isContext &&
    last.repeats === null &&
    next.repeats === null &&
    next.sourceLine - last.sourceLine === next.line - last.line
  );
}

/** How many lines of other sources may stand between two lines of one record. */
const MOST_BETWEEN = 1000;

export type Showing = Pick<ViewLine, 'isContext' | 'repeats'>;

/** All lines of some records, as the file has them and in its order. The records are given by their first lines. */
export function* linesOfRecords(log: Log, records: ReadonlyMap<number, Showing>): Iterable<ViewLine> {
  const { lineCount } = log.analysis;
  let line = 0;
  for (const start of Float64Array.from(records.keys()).sort()) {
    let reach = start + MOST_BETWEEN;
    for (line = Math.max(line, start); line <= reach && line < lineCount; line++) {
      const { recordLine } = log.factsAt(line);
      const showing = records.get(recordLine);
      if (!showing) continue;
      reach = line + MOST_BETWEEN;
      const repeats = line === recordLine ? showing.repeats : null;
      yield { text: log.line(line), line, isContext: showing.isContext, repeats };
    }
  }
}

/** Enough for a wrapper, a header with its time, and some of the message. */
const START_CHARACTERS = 200;

/** A rotation changes the first line, and lines that are added or removed in the middle move the last. */
export function fingerprintOf(log: Log): Fingerprint {
  const lines = [0, Math.max(0, log.analysis.lineCount - 1)];
  return lines.map((line) => ({ line, start: log.line(line).slice(0, START_CHARACTERS) }));
}

/** The last line may have been unfinished, and so have grown. */
export function hasFingerprint(log: Log, fingerprint: Fingerprint): boolean {
  return fingerprint.every(({ line, start }) => log.line(line).startsWith(start));
}

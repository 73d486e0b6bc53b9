import type { Log } from '../../analysis/log';
import type { FocusSubject, View } from '../../protocol/views';
import type { Pace } from '../pace';
import { collectView, MOST_LINES } from './collect';
import { selectionOf } from './selection';
import { linesOfRecords, type Showing } from './whole-records';

export interface Focus {
  readonly subject: FocusSubject;
  /** How many records to show on either side. */
  readonly context: number;
}

const CHOSEN: Showing = { isContext: false };
const CONTEXT: Showing = { isContext: true };

/** The whole records that concern one subject. */
export async function focusView(log: Log, { subject, context }: Focus, pace: Pace): Promise<View> {
  const { title, lines } = selectionOf(log, subject);
  const records = new Map<number, Showing>();
  for (const line of lines) {
    if (line !== null) records.set(log.factsAt(line).recordLine, CHOSEN);
    // One more than fits, so that the view knows that it is cut.
    if (records.size > MOST_LINES) break;
    if (pace.isDue()) await pace.pause();
  }

  // Around a mere line, the surroundings are what was asked for.
  const showing = subject.kind === 'line' ? CHOSEN : CONTEXT;
  const chosen = new Set(records.keys());
  for (const start of chosen) {
    for (const step of [-1, 1]) {
      for (const line of neighbours(log, start, step, context)) {
        if (chosen.has(line)) break;
        records.set(line, showing);
      }
    }
    if (pace.isDue()) await pace.pause();
  }
  return collectView(title, linesOfRecords(log, records), pace);
}

/** The first lines of the `count` records before or after one. */
function* neighbours(log: Log, start: number, step: number, count: number): Iterable<number> {
  let left = count;
  for (let line = start + step; left > 0 && line >= 0 && line < log.analysis.lineCount; line += step) {
    if (log.factsAt(line).recordLine !== line) continue;
    left--;
    yield line;
  }
}

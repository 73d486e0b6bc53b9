import type { Log } from '../../analysis/log';
import { type Embedded, findEmbedded } from '../../bodies/embedded';
import type { Position } from '../../core/text/position';
import { comparePositions } from '../ranges';

/** The structs and JSON documents in the record of a line. The pass does not list these. */
export function embeddedIn(log: Log, line: number): Embedded[] {
  const message = log.recordAt(line)?.message;
  return message?.text.includes('{') ? findEmbedded(message) : [];
}

export function embeddedAt(candidates: readonly Embedded[], position: Position): Embedded | undefined {
  return candidates.find(
    ({ range }) => comparePositions(range.start, position) <= 0 && comparePositions(position, range.end) < 0,
  );
}

import type { Log } from '../../analysis/log';
import type { Landmarks } from '../../protocol/views';

/** Enough for a wrapper, a header with its time, and some of the message. */
const START_CHARACTERS = 200;

/** A rotation changes the first line, and lines that are added or removed in the middle move the last. */
export function landmarksOf(log: Log): Landmarks {
  const lines = [0, Math.max(0, log.analysis.lineCount - 1)];
  return lines.map((line) => ({ line, start: log.line(line).slice(0, START_CHARACTERS) }));
}

/** The last line may have been unfinished, and so have grown. */
export function hasLandmarks(log: Log, landmarks: Landmarks): boolean {
  return landmarks.every(({ line, start }) => log.line(line).startsWith(start));
}

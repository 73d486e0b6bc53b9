import type { RecordStart } from '../../../core/signatures';
import { isDigitAt, numberAt } from '../../../core/text/digits';

/** The header of a record in a Salt log file, and where its parts are. */
export interface SaltStart {
  readonly signature: 'salt';
  readonly length: number;
  readonly loggerStart: number;
  readonly loggerEnd: number;
  readonly levelStart: number;
  readonly pid: number | null;
}

/** Within a header, anything but a space, a colon or the closing bracket. */
const isInName = (code: number): boolean => code > 0x20 && code !== 0x3a && code !== 0x5d;

/** The header is known to be well formed, so its parts are found by their brackets. */
export function saltStartOf(text: string, length: number): SaltStart {
  const loggerStart = text.indexOf('[') + 1;
  let loggerEnd = loggerStart;
  while (isInName(text.charCodeAt(loggerEnd))) loggerEnd++;
  const levelStart = text.indexOf('[', loggerEnd) + 1;
  const at = text.indexOf(']', levelStart) + 2;
  const pid = at < length && text[at - 1] === '[' && isDigitAt(text, at) ? numberAt(text, at) : null;
  return { signature: 'salt', length, loggerStart, loggerEnd, levelStart, pid };
}

export function isSaltStart(start: RecordStart | undefined): start is SaltStart {
  return start?.signature === 'salt';
}

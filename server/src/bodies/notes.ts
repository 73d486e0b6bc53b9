import { abridge, figure, plural } from '../core/text/phrases';
import type { Decoded } from './decoded';
import { descend, formatPath } from './path';
import { DEEPEST, MOST_VALUES } from './progress';

/** Everything that the reader of a decoded body should be told, a sentence each. */
export function notesOn(decoded: Decoded): string[] {
  const ending = describeEnding(decoded);
  return ending ? [ending, ...decoded.notes] : [...decoded.notes];
}

function describeEnding({ objects, length, size, stop }: Decoded): string | undefined {
  const missing = Math.max(0, (size ?? 0) - length);
  if (!stop && missing === 0) return undefined;
  const last = objects.at(-1);
  const path = last?.cut ? descend(last, (child) => child.cut).path : [];
  const where = path.length > 0 ? ` in ${abridge(formatPath(path), 120)}` : '';
  switch (stop?.reason) {
    case 'malformed':
      return `Damaged${where} at offset ${figure(stop.offset)}: what follows cannot be decoded.`;
    case 'too deep':
      return `Nested deeper than ${DEEPEST} levels at offset ${figure(stop.offset)}: what follows is not decoded.`;
    case 'too many values':
      return `More than ${figure(MOST_VALUES)} values: what follows offset ${figure(stop.offset)} is not decoded.`;
    default:
      return missing > 0
        ? `Truncated${where}: ${figure(length)} of ${plural(length + missing, 'byte')} are here, ${figure(missing)} missing.`
        : `Truncated${where} after ${plural(length, 'byte')}; the log does not say how much is missing.`;
  }
}

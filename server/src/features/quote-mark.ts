import type { Log } from '../analysis/log';
import { abridge } from '../core/text/phrases';
import type { Mark } from '../core/text/position';
import { maskPart } from '../secrets/mask';

/** The words at a mark, on one short line and without their secrets. */
export function quoteMark(log: Log, { line, start, end }: Mark): string {
  // A wrapper may have split the line between a secret and its name.
  const whole = log.recordAt(line)?.lines.find((text) => text.offsetAt({ line, character: start }) !== undefined);
  const from = whole?.offsetAt({ line, character: start });
  if (!whole || from === undefined) return abridge(maskPart(log.line(line), start, end));
  return abridge(maskPart(whole.text, from, whole.offsetAt({ line, character: end }) ?? from + end - start));
}

import { MappedText } from '../../core/text/mapped-text';
import type { Payload } from '../../core/wrappers/payload';

const NARROWEST = 40;
/** How many lines on either side must be no wider. */
const NEIGHBOURS = 4;
// |k8s.....v1..Secr|   [truncated 9397 chars]
const ENDS_ROW = / \|.{1,16}\|$| chars\]$/;
// A line that stands by itself: indented, or starting with a plain word, a prompt or a sign
const STANDS_ALONE = /^(?:\s|$|[A-Za-z][a-z]{0,24}(?:[ :,.]|$)|[^\w"\\/=:.-]|- )/;

/**
 * The lines that a terminal or a mailer may have broken at a fixed width, put together again, with the lines around
 * them. It is a guess, so they are searched as they stand too.
 */
export function rejoin(payloads: readonly Payload[], isWhole: (payload: Payload) => boolean): MappedText[] {
  const widths = payloads.map(({ text }) => text.column + text.text.length);
  const isBrokenAfter = (payload: Payload, index: number): boolean => {
    const [next, width = 0] = [payloads[index + 1], widths[index]];
    if (!next || next.start || next.stamp !== null || width < NARROWEST) return false;
    if (ENDS_ROW.test(payload.text.text.slice(-48)) || isWhole(payload)) return false;
    const around = widths.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
    const recurs = around.filter((other) => other === width).length > 1;
    if (recurs)
      return (
        around.every((other) => other <= width) ||
        ((widths[index + 1] ?? 0) <= width && !STANDS_ALONE.test(next.text.text))
      );
    return around.every((other) => other <= width) && (width % 10 === 0 || !STANDS_ALONE.test(next.text.text));
  };
  const lines: MappedText[] = [];
  let parts: MappedText[] = [];
  let lastBreak = Number.NEGATIVE_INFINITY;
  for (const [index, payload] of payloads.entries()) {
    const { text, start } = payload;
    const isBroken = isBrokenAfter(payload, index);
    if (isBroken) lastBreak = index;
    // What follows may be the rest of a manifest.
    else if (parts.length === 0 && (start || index > lastBreak + NEIGHBOURS)) continue;
    parts.push(text);
    if (isBroken) continue;
    lines.push(MappedText.join(parts, ''));
    parts = [];
  }
  return lines;
}

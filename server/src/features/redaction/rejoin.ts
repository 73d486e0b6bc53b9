import { MappedText } from '../../core/text/mapped-text';
import { USUAL_WIDTHS } from '../../core/wrappers/margin';
import type { Payload } from '../../core/wrappers/payload';
import type { Window } from './windows';

const NARROWEST = 40;

/** How many lines on either side are compared. */
const NEIGHBOURS = 4;
// |k8s.....v1..Secr|   [truncated 9397 chars]
const ENDS_ROW = / \|.{1,16}\|$| chars\]$/;
// An indent, a key, an item or a prompt
const STARTS_LINE = /^(?: {2}|\t|$|[\w-]{1,32}:(?: |$)|[$#>-] )/;
// Traceback (most   user=app
const STARTS_WITH_WORD = /^(?:[A-Z]?[a-z]{1,24}(?:[ ,.=]|$)|[A-Z_]{2,32}=|[^\w+/=.-])/;

interface Ends {
  /** Nothing can have been broken off it. */
  isWhole(payload: Payload): boolean;
  /** If it is joined by mistake, the next line's first word is masked with that secret. */
  endsInSecret(payload: Payload): boolean;
}

/**
 * The lines that a terminal or a mailer may have broken at a fixed width, put together again, with the lines after
 * them. It is a guess, so they are searched as they stand too.
 */
export function rejoin(window: Window, unwrapped: readonly Payload[], ends: Ends): MappedText[] {
  // The rest of a broken line can look like a wrapper: hunter2 | sudo -S true
  const payloads = unwrapped.map((payload, index) => {
    const { text, start, stamp } = payload;
    if (start || stamp !== null || text.column === 0 || text.column === unwrapped[index - 1]?.text.column)
      return payload;
    return { ...payload, text: new MappedText(window.lines[text.line - window.line] ?? '', text.line) };
  });
  const widths = payloads.map(({ text }) => text.column + text.text.length);
  const isBrokenAfter = (payload: Payload, index: number): boolean => {
    const [next, width = 0, nextWidth = 0] = [payloads[index + 1], widths[index], widths[index + 1]];
    if (!next || next.start || next.stamp !== null || width < NARROWEST || nextWidth > width) return false;
    if (ENDS_ROW.test(payload.text.text.slice(-48)) || ends.isWhole(payload)) return false;
    const around = widths.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
    const isLikely = USUAL_WIDTHS.includes(width) || around.filter((other) => other === width).length > 1;
    if (!isLikely && around.some((other) => other > width)) return false;
    const { text } = next.text;
    return !ends.endsInSecret(payload) || !(STARTS_LINE.test(text) || (!isLikely && STARTS_WITH_WORD.test(text)));
  };
  const lines: MappedText[] = [];
  let parts: MappedText[] = [];
  let lastBreak = Number.NEGATIVE_INFINITY;
  for (const [index, payload] of payloads.entries()) {
    const isBroken = isBrokenAfter(payload, index);
    if (isBroken) lastBreak = index;
    // What follows may be the rest of a manifest.
    else if (parts.length === 0 && (payload.start || index > lastBreak + NEIGHBOURS)) continue;
    parts.push(payload.text);
    if (isBroken) continue;
    lines.push(MappedText.join(parts, ''));
    parts = [];
  }
  return lines;
}

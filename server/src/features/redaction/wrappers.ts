import { MappedText } from '../../core/text/mapped-text';
import type { Payload } from '../../core/wrappers/payload';
import { NAME_PARTS } from '../../secrets/key-names';
import type { Window } from './windows';

/** A time, a host and a unit. A prefix that holds a secret names it, or is longer. */
const SHORT_PREFIX = 48;
const NAME_PART = new RegExp(NAME_PARTS.likely.join('|'), 'i');

/**
 * The lines as the file has them, without what is surely a payload. A wrapper may hold a secret of its own, as a
 * journal's entry holds a command line, and what was taken for a wrapper may be the name of a secret.
 */
export function wrappersOf(
  { line: first, lines }: Window,
  payloads: readonly Payload[],
  holdsDump: (payload: Payload) => boolean,
): MappedText[] {
  const isWholeLine = ({ text }: Payload): boolean => text.text === lines[text.line - first];
  if (payloads.length === lines.length && payloads.every(isWholeLine)) return [];
  const isSure = (payload: Payload): boolean => payload.start !== undefined || payload.stamp !== null;
  // Where a line is in doubt, the bare lines around it may be the rest of its block.
  const isAnyInDoubt = payloads.some((payload) => !isSure(payload) && !isWholeLine(payload));
  const parts: MappedText[] = [];
  /** For each line, the column up to which it is accounted for. */
  const done = new Int32Array(lines.length);
  const keepUpTo = (index: number, end: number): void => {
    const start = done[index] ?? 0;
    if (end - start > (start === 0 && end < (lines[index]?.length ?? 0) ? SHORT_PREFIX : 0))
      parts.push(new MappedText(lines[index]?.slice(start, end) ?? '', first + index, start));
  };
  for (const payload of payloads) {
    const { text } = payload;
    const index = text.line - first;
    const isNamed = (): boolean =>
      NAME_PART.test(lines[index]?.slice(Math.max(0, text.column - SHORT_PREFIX), text.column) ?? '');
    const isLeftOut = isWholeLine(payload)
      ? isSure(payload) || !isAnyInDoubt
      : isSure(payload) && text.endLine === text.line && !isNamed();
    if (!isLeftOut && !holdsDump(payload)) continue;
    keepUpTo(index, text.column);
    for (let at = index; at < text.endLine - first; at++) done[at] = lines[at]?.length ?? 0;
    done[text.endLine - first] = text.positionAt(text.text.length).character;
  }
  for (const [index, { length }] of lines.entries()) keepUpTo(index, length);
  return parts.sort((a, b) => a.line - b.line || a.column - b.column);
}

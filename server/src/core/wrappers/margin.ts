import type { Signatures } from '../signatures';
import type { Syntax } from '../syntax';
import { DATED, lostAtBreak, type Margin, startsAnew, WIDEST, withZeros } from './hard-wrap';

const NARROWEST = 40;
const WIDEST_MAIL = 100;
// What stands at the left edge of a command's indented output by right:  Events:     Summary for web01     ----------
const OUTDENTED = /^(?:$|\s|[\w .-]{1,60}:(?:\s|$)|-{4}|Summary)/;

interface Weight {
  /** Lines of records that break at the margin. Those that differ only in their numbers are as long by nature, and count once. */
  readonly broken: number;
  /** Records that go on in the next line though they had room. */
  readonly roomy: number;
}

/** Whether a record starts in a line, though its header may end in the next. */
function opensRecord(text: string, next: string, signatures: Signatures): boolean {
  if (DATED.test(text)) return true;
  const at = signatures.search(text + next);
  return at >= 0 && at < text.length;
}

function weigh(margin: Margin, lines: readonly string[], signatures: Signatures): Weight {
  const broken = new Set<string>();
  let roomy = 0;
  let first: string | undefined;
  for (const [at, text] of lines.entries()) {
    const next = lines[at + 1] ?? '';
    const full = lostAtBreak(margin, text, next) !== undefined;
    // Output without headers shows a break where an indented line goes on at the left edge.
    const spills = full && margin.breaks !== 'words' && /^\s/.test(text) && !OUTDENTED.test(next);
    if (first === undefined && !spills && !opensRecord(text, next, signatures)) continue;
    first ??= text;
    const goesOn = !startsAnew(next, first, signatures);
    if (goesOn && full) {
      broken.add(withZeros(text));
      continue;
    }
    if (goesOn && text === first) roomy++;
    first = undefined;
  }
  return { broken: broken.size, roomy };
}

const widestOf = (lines: readonly string[]): number => Math.max(0, ...lines.map((text) => text.length));

/** From the first record or output to the gap after the last. The sender's words around that may pass the margin. */
function logAmong(lines: readonly string[], { signatures, phrases }: Syntax): readonly string[] {
  const opens = (text: string, at: number): boolean =>
    opensRecord(text, lines[at + 1] ?? '', signatures) || phrases.outputs.test(text);
  const start = lines.findIndex(opens);
  if (start < 0) return [];
  const last = lines.findLastIndex((text, at) => /^\s+\S/.test(text) || opens(text, at));
  const gap = lines.indexOf('', last);
  return lines.slice(start, gap < 0 ? undefined : gap);
}

/** The margin at which a log was wrapped, if these lines show one. */
export function marginOf(lines: readonly string[], syntax: Syntax): Margin | undefined {
  const log = logAmong(lines, syntax);
  const weighUpTo = (widest: number, margin: Margin): Weight =>
    margin.width >= NARROWEST && margin.width <= widest
      ? weigh(margin, log, syntax.signatures)
      : { broken: 0, roomy: 0 };
  const width = widestOf(log);
  const exact = weighUpTo(WIDEST, { width, breaks: 'anywhere' });
  // Mail leaves a long URL whole.
  const mail: Margin = { width: widestOf(log.filter((text) => text.trim().includes(' '))), breaks: 'words' };
  const loose = weighUpTo(WIDEST_MAIL, mail);
  // Whatever breaks at a terminal's margin also breaks at mail's, which must therefore explain much more.
  const mailed = loose.broken > 2 + 4 * loose.roomy;
  if (exact.broken > Math.max(1, exact.roomy) && !(mailed && loose.broken > 1.5 * exact.broken))
    return { width, breaks: log.some((text) => text.endsWith(' ')) ? 'anywhere' : 'trimmed' };
  return mailed ? mail : undefined;
}

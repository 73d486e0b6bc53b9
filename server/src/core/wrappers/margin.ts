import type { Signatures } from '../signatures';
import { DATED, lostAtBreak, type Margin, shapeOf, startsAnew, WIDEST } from './hard-wrap';

const NARROWEST = 40;
const WIDEST_MAIL = 100;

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
    if (first === undefined && !opensRecord(text, next, signatures)) continue;
    first ??= text;
    const goesOn = !startsAnew(next, first, signatures);
    if (goesOn && lostAtBreak(margin, text, next) !== undefined) {
      broken.add(shapeOf(text));
      continue;
    }
    if (goesOn && text === first) roomy++;
    first = undefined;
  }
  return { broken: broken.size, roomy };
}

const widestOf = (lines: readonly string[]): number => Math.max(0, ...lines.map((text) => text.length));

/** The margin at which a log was wrapped, if these lines show one. The sender's words around it may pass the margin. */
export function marginOf(lines: readonly string[], signatures: Signatures): Margin | undefined {
  const opens = (text: string, at: number): boolean => opensRecord(text, lines[at + 1] ?? '', signatures);
  const start = lines.findIndex(opens);
  if (start < 0) return undefined;
  const gap = lines.indexOf('', lines.findLastIndex(opens));
  const log = lines.slice(start, gap < 0 ? undefined : gap);
  const width = widestOf(log);
  const exact =
    width >= NARROWEST && width <= WIDEST ? weigh({ width, breaks: 'anywhere' }, log, signatures) : undefined;
  if (exact && exact.broken > Math.max(1, exact.roomy))
    return { width, breaks: log.some((text) => text.endsWith(' ')) ? 'anywhere' : 'trimmed' };
  // Mail leaves a long URL whole.
  const mail: Margin = { width: widestOf(log.filter((text) => text.trim().includes(' '))), breaks: 'words' };
  if (mail.width < NARROWEST || mail.width > WIDEST_MAIL) return undefined;
  const { broken, roomy } = weigh(mail, log, signatures);
  return broken > 2 + 4 * roomy ? mail : undefined;
}

import type { Signatures } from '../signatures';
import type { Syntax } from '../syntax';
import { LIMITS } from '../text/limits';
import { MappedText } from '../text/mapped-text';

// A terminal breaks a line at its width, wherever that falls. Mail breaks it at the last space that fits.

export interface Margin {
  readonly width: number;
  /** `trimmed` is a terminal's, whose copy has lost the spaces at the ends of lines. */
  readonly breaks: 'anywhere' | 'trimmed' | 'words';
}

const WIDEST = 400;
const TAB_COLUMNS = 8;
// 2024-03-05 08:14   [2024/03/05T08   Mar  5 08:14:06   {"level":
const DATED = /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\S{2,7} {1,2}\d\d? \d\d:\d\d:\d\d )|^\{"(?:level|log|ts|time)":/;
// What follows a record's first line by right:  Traceback (…     goroutine 1 [     $ command     ```
const OWN_LINE = /^(?:$|Traceback \(|goroutine \d|\$ |```|==> )/;
const SHAPE_CHARACTERS = 6;

const withZeros = (text: string): string => text.replace(/\d/g, '0');

function columnsOf(text: string): number {
  if (text.length > WIDEST || !text.includes('\t')) return text.length;
  const [first = '', ...cells] = text.split('\t');
  return cells.reduce((at, cell) => at + TAB_COLUMNS - (at % TAB_COLUMNS) + cell.length, first.length);
}

/** Whether a line starts as a record does, or as the `first` part of the line before it did, with the same wrapper. */
function startsAnew(text: string, first: string, signatures: Signatures): boolean {
  if (OWN_LINE.test(text) || DATED.test(text) || signatures.startsRecord(text)) return true;
  const start = first.slice(0, SHAPE_CHARACTERS);
  return start.trim() !== '' && withZeros(text.slice(0, SHAPE_CHARACTERS)) === withZeros(start);
}

/** What the break between two lines took the place of, or undefined where the first would have had room for more. */
function lostAtBreak({ width, breaks }: Margin, text: string, next: string): string | undefined {
  const columns = columnsOf(text);
  if (breaks === 'words') {
    const word = /^\S{0,400}/.exec(next)?.[0].length ?? 0;
    if (word === 0 || columns + 1 + word < width) return undefined;
    // `fold -s` does cut a word that fills a line, whose width counts the space that the others have lost.
    const cut = !text.includes(' ') && columns >= width && columns <= width + 1;
    return cut || text.endsWith(' ') ? '' : ' ';
  }
  if (columns === width || text.length === width) return '';
  return breaks === 'trimmed' && columns === width - 1 ? ' ' : undefined;
}

/** The parts of one line, until the next shows that there are no more. */
export class WrappedLine {
  private parts: MappedText[] = [];
  private length = 0;

  constructor(
    private readonly margin: Margin,
    private readonly signatures: Signatures,
  ) {}

  get firstLine(): number | undefined {
    return this.parts[0]?.line;
  }

  /** Returns the line before, if this one is no part of it. */
  add(line: MappedText): MappedText | undefined {
    const last = this.parts.at(-1);
    const goesOn =
      last && this.length < LIMITS.lineBytes && !startsAnew(line.text, this.parts[0]?.text ?? '', this.signatures);
    const lost = goesOn ? lostAtBreak(this.margin, last.text, line.text) : undefined;
    const whole = lost === undefined ? this.take() : undefined;
    // The file has no column for a lost space, so it shares the first of the next line.
    if (lost) this.parts.push(new MappedText(lost, line.line, line.column));
    this.parts.push(line);
    this.length += line.text.length;
    return whole;
  }

  take(): MappedText | undefined {
    const whole = this.parts.length > 0 ? MappedText.join(this.parts, '') : undefined;
    this.parts = [];
    this.length = 0;
    return whole;
  }
}

const NARROWEST = 40;
const WIDEST_MAIL = 100;
/** Of terminals and mailers. */
export const USUAL_WIDTHS: readonly number[] = [72, 76, 78, 79, 80, 100, 120, 132, 160, 200];
// What stands at the left edge of a command's indented output by right:  Events:     Summary for web01     ----------
const OUTDENTED = /^(?:$|\s\s|\t|\x1b|(?:[A-Z][\w .-]{0,60}|[\w.-]{1,60}):(?:\s|$)|-{4}|Summary|[\]}],?$)/;
// Where a column of a table starts
const CELL_START = /(?<=\S {2,400})\S/;

/** A hard wrap that some lines show, or only suggest. */
export interface Wrap {
  readonly margin: Margin;
  readonly isSure: boolean;
}

/** A line that reaches the margin, and goes on in the next. */
interface Break {
  readonly inRecord: boolean;
  /** It falls inside a quotation or a bracket. */
  readonly unclosed: boolean;
}

interface Weight {
  /** Lines that differ only in their numbers, or go on alike, are as long by nature and count once. */
  readonly breaks: readonly Break[];
  /** Records that go on in the next line though they had room. */
  readonly roomy: number;
}

/** Whether a record starts in a line, though its header may end in the next. */
function opensRecord(text: string, next: string, { signatures, phrases }: Syntax): boolean {
  if (DATED.test(text) || phrases.failures.test(text)) return true;
  const at = signatures.search(text + next);
  return at >= 0 && at < text.length;
}

/** At the end of a sentence, a heading or a hexdump's row, or before a line of a stack or of a klog block. */
function endsByItself(text: string, next: string): boolean {
  return /^(?:\t| >)/.test(next) || /[|:]$/.test(text) || (text.endsWith('.') && /^[A-Z]/.test(next));
}

function isUnclosed(text: string): boolean {
  const count = (sign: RegExp): number => text.match(sign)?.length ?? 0;
  return count(/(?<!\\)"/g) % 2 === 1 || count(/\(/g) > count(/\)/g);
}

/** Output without headers shows a break where words go on at the left edge, and not as the next row of a table. */
function spills(text: string, next: string): boolean {
  const cell = text.search(CELL_START);
  const isRow = cell >= 0 && /^ {2}\S/.test(next.slice(cell - 2));
  // Lines of plain text are often equally long by nature, so only indented output and tables count.
  const isLaidOut = cell >= 0 || /^\s/.test(text);
  return isLaidOut && text.trim().includes(' ') && !OUTDENTED.test(next) && !isRow;
}

function weigh(margin: Margin, lines: readonly string[], syntax: Syntax): Weight {
  const breaks: Break[] = [];
  const seen = new Set<string>();
  let roomy = 0;
  let first: { readonly text: string; readonly isRecord: boolean } | undefined;
  for (const [at, text] of lines.entries()) {
    const next = lines[at + 1] ?? '';
    const lost = lostAtBreak(margin, text, next);
    const isFull = lost !== undefined;
    const isRecord = !first && opensRecord(text, next, syntax);
    if (isRecord || (isFull && spills(text, next))) first ??= { text, isRecord };
    if (!first) continue;
    const goesOn = !startsAnew(next, first.text, syntax.signatures);
    if (goesOn && isFull) {
      const [start, rest] = [`${withZeros(text)}\n`, `\n${withZeros(next)}`];

      // A line that stops short of a terminal's margin may go on, but proves nothing.
      const isSign = (lost === '' || margin.breaks === 'words') && !endsByItself(text, next);
      if (isSign && !seen.has(start) && !seen.has(rest))
        breaks.push({ inRecord: first.isRecord, unclosed: isUnclosed(text) });
      seen.add(start).add(rest);
      continue;
    }
    if (goesOn && text === first.text) roomy++;
    first = undefined;
  }
  return { breaks, roomy };
}

const widestOf = (lines: readonly string[]): number => Math.max(0, ...lines.map((text) => text.length));

/** From the first record or output to the gap after the last. The sender's words around that may pass the margin. */
function logAmong(lines: readonly string[], syntax: Syntax): readonly string[] {
  const isOfLog = (text: string, at: number): boolean =>
    /^\s+\S/.test(text) || syntax.phrases.outputs.test(text) || opensRecord(text, lines[at + 1] ?? '', syntax);
  const start = lines.findIndex(isOfLog);
  if (start < 0) return lines;
  const gap = lines.indexOf('', lines.findLastIndex(isOfLog));
  return lines.slice(start, gap < 0 ? undefined : gap);
}

export function wrapOf(lines: readonly string[], syntax: Syntax): Wrap | undefined {
  const log = logAmong(lines, syntax);
  const weighUpTo = (widest: number, margin: Margin): Weight =>
    weigh(margin, margin.width >= NARROWEST && margin.width <= widest ? log : [], syntax);
  const width = widestOf(log);
  const terminal: Margin = { width, breaks: log.some((text) => text.endsWith(' ')) ? 'anywhere' : 'trimmed' };
  const exact = weighUpTo(WIDEST, terminal);
  // Mail leaves a long URL whole.
  const mail: Margin = { width: widestOf(log.filter((text) => text.trim().includes(' '))), breaks: 'words' };
  const loose = weighUpTo(WIDEST_MAIL, mail);
  // Prose is wrapped between words by its author, so only records prove a mailer.
  const isMailed = loose.breaks.filter(({ inRecord }) => inRecord).length > 2 + 4 * loose.roomy;
  // Whatever breaks at a terminal's margin also breaks at mail's, which must therefore explain much more.
  if (isMailed && loose.breaks.length > 1.5 * exact.breaks.length) return { margin: mail, isSure: true };
  const signs = signsIn(exact) + Number(exact.breaks.length > 0 && USUAL_WIDTHS.includes(width));
  if (exact.breaks.length > Math.max(1, exact.roomy) || (signs > 2 && exact.roomy === 0))
    return { margin: terminal, isSure: true };
  if (isMailed) return { margin: mail, isSure: true };
  if (signs > 1) return { margin: terminal, isSure: false };
  return signsIn(loose) > 1 ? { margin: mail, isSure: false } : undefined;
}

/** One line must be the widest in any log, so one break alone is no sign of a wrap. An unclosed one counts twice. */
function signsIn({ breaks }: Weight): number {
  return breaks.length + breaks.filter(({ unclosed }) => unclosed).length;
}

// A terminal breaks a line at its width, wherever that falls. Mail breaks it at the last space that fits.

import type { Signatures } from '../signatures';
import { LIMITS } from '../text/limits';
import { MappedText } from '../text/mapped-text';

export interface Margin {
  readonly width: number;
  /** `trimmed` is a terminal's, whose copy has lost the spaces at the ends of lines. */
  readonly breaks: 'anywhere' | 'trimmed' | 'words';
}

export const WIDEST = 400;
const TAB_COLUMNS = 8;
// 2024-03-05 08:14   [2024/03/05T08   Mar  5 08:14:06   {"level":
export const DATED =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|\S{2,7} {1,2}\d\d? \d\d:\d\d:\d\d )|^\{"(?:level|log|ts|time)":/;
// What follows a record's first line by right:  Traceback (…     goroutine 1 [     $ command     ```
const OWN_LINE = /^(?:$|Traceback \(|goroutine \d|\$ |```|==> )/;
const SHAPE_CHARACTERS = 6;

export const withZeros = (text: string): string => text.replace(/\d/g, '0');

function columnsOf(text: string): number {
  if (text.length > WIDEST || !text.includes('\t')) return text.length;
  const [first = '', ...cells] = text.split('\t');
  return cells.reduce((at, cell) => at + TAB_COLUMNS - (at % TAB_COLUMNS) + cell.length, first.length);
}

/** Whether a line starts as a record does, or as the `first` part of the line before it did, with the same wrapper. */
export function startsAnew(text: string, first: string, signatures: Signatures): boolean {
  if (OWN_LINE.test(text) || DATED.test(text) || signatures.startsRecord(text)) return true;
  const start = first.slice(0, SHAPE_CHARACTERS);
  return start.trim() !== '' && withZeros(text.slice(0, SHAPE_CHARACTERS)) === withZeros(start);
}

/** What the break between two lines took the place of, or undefined where the first would have had room for more. */
export function lostAtBreak({ width, breaks }: Margin, text: string, next: string): string | undefined {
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

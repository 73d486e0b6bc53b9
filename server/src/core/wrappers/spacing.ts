import type { MappedText } from '../text/mapped-text';

const FEWEST_LINES = 3;
// A number that `cat -n` or `less -N` aligned, or a flag in a command's help:      12 text      --wait
const INDENTED_BY_RIGHT = /^ {1,8}(?:\d{1,8}(?:\s|$)|--?\w)/;

// The indented prefix of Vagrant and Packer, which stands on every line:      edge: text
const NAMED = /^ {3,4}[\w.-]{1,100}:(?: |$)/;

/** The white space that saving put around every line of a file, as its first lines show it. */
export class Spacing {
  /** A terminal's copy fills each line with blanks. */
  private readonly isPadded: boolean;
  /** As in a block of Markdown or YAML. */
  private readonly indentation: string;
  /** The first line that lacks it. */
  private outdentedLine = Number.POSITIVE_INFINITY;
  /** `CR CR LF`, which a remote terminal leaves on Windows, makes the even or the odd lines empty. */
  private readonly emptyParity: number | undefined;

  /** Undefined where they show none. */
  static of(lines: readonly string[]): Spacing | undefined {
    const texts = lines.filter((text) => text.trim() !== '');
    if (texts.length < FEWEST_LINES) return undefined;
    const spacing = new Spacing(lines, texts);
    return spacing.isPadded || spacing.indentation !== '' || spacing.emptyParity !== undefined ? spacing : undefined;
  }

  private constructor(lines: readonly string[], texts: readonly string[]) {
    const [first = ''] = texts;
    const shareEndingIn = (blanks: string): number =>
      texts.filter((text) => text.endsWith(blanks)).length / texts.length;
    // A line that the terminal broke is full, and has no blanks. The part of a split line may end in one by right.
    this.isPadded = shareEndingIn('  ') > 1 / 3 || shareEndingIn(' ') > 2 / 3;
    const isByRight = INDENTED_BY_RIGHT.test(first) || texts.every((text) => NAMED.test(text));
    this.indentation = isByRight ? '' : ' '.repeat(Math.min(...texts.map((text) => text.search(/[^ ]/))));
    this.emptyParity = [1, 0].find((parity) => lines.every((text, at) => at % 2 !== parity || text === ''));
  }

  /** Undefined for a line that is nothing but spacing. */
  takeOff(line: MappedText): MappedText | undefined {
    const { text } = line;
    if (text.trim() === '') return line.line % 2 === this.emptyParity ? undefined : line.slice(0, 0);
    if (!text.startsWith(this.indentation)) this.outdentedLine = Math.min(this.outdentedLine, line.line);
    const start = line.line < this.outdentedLine ? this.indentation.length : 0;
    return line.slice(start, this.isPadded ? text.trimEnd().length : text.length);
  }
}

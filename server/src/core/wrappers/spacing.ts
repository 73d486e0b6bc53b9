import type { MappedText } from '../text/mapped-text';

const FEWEST_LINES = 3;
// A number that `cat -n` or `less -N` aligned, or a flag in a command's help:      12 text      --wait
const INDENTED_BY_RIGHT = /^ {1,8}(?:\d{1,8}(?:\s|$)|--?\w)/;

// The indented prefix of Vagrant and Packer, which stands on every line:      edge: text
const NAMED = /^ {3,4}[\w.-]{1,100}:(?: |$)/;

// How a terminal's text starts in Markdown:      root@n1:~# salt …      or a minion's name above its return
const CODE_START = /^( {4,16})(?:(?:\S{0,200}\$|\S{1,80}@\S{1,200}#) \S|[\w.-]{1,253}:\s*\n\1(?:-{10}| {2}))/;

/** How far in each line was put: all of them by `common`, or else the blocks of code between the prose of Markdown. */
function indentsOf(lines: readonly string[], common: number): number[] {
  let [indent, followsProse] = [common, true];
  return lines.map((text, at) => {
    if (text.trim() === '') return indent;
    const mayStart = indent === 0 && followsProse && !lines[at - 1]?.trim();
    if (mayStart && CODE_START.test(`${text}\n${lines[at + 1]}`)) indent = text.search(/[^ ]/);
    if (text.search(/[^ ]/) < indent) indent = 0;
    followsProse = !text.startsWith(' ');
    return indent;
  });
}

/** The white space that saving put around the lines of a file, as its first lines show it. */
export class Spacing {
  /** A terminal's copy fills each line with blanks. */
  private readonly isPadded: boolean;
  /** Of each of the first lines. That of the last holds on, up to the first line that lacks it. */
  private readonly indents: readonly number[];
  private outdentedLine = Number.POSITIVE_INFINITY;
  /** `CR CR LF`, which a remote terminal leaves on Windows, makes the even or the odd lines empty. */
  private readonly emptyParity: number | undefined;

  /** Undefined where they show none. */
  static of(lines: readonly string[]): Spacing | undefined {
    const texts = lines.filter((text) => text.trim() !== '');
    if (texts.length < FEWEST_LINES) return undefined;
    const spacing = new Spacing(lines, texts);
    return spacing.isPadded || spacing.indents.some(Boolean) || spacing.emptyParity !== undefined ? spacing : undefined;
  }

  private constructor(lines: readonly string[], texts: readonly string[]) {
    const [first = ''] = texts;
    const shareEndingIn = (blanks: string): number =>
      texts.filter((text) => text.endsWith(blanks)).length / texts.length;
    // A line that the terminal broke is full, and has no blanks. The part of a split line may end in one by right.
    this.isPadded = shareEndingIn('  ') > 1 / 3 || shareEndingIn(' ') > 2 / 3;
    const isByRight = INDENTED_BY_RIGHT.test(first) || texts.every((text) => NAMED.test(text));
    this.indents = indentsOf(lines, isByRight ? 0 : Math.min(...texts.map((text) => text.search(/[^ ]/))));
    this.emptyParity = [1, 0].find((parity) => lines.every((text, at) => at % 2 !== parity || text === ''));
  }

  /** Undefined for a line that is nothing but spacing. */
  takeOff(line: MappedText): MappedText | undefined {
    const { text } = line;
    if (text.trim() === '') return line.line % 2 === this.emptyParity ? undefined : line.slice(0, 0);
    const indent = this.indents[line.line] ?? this.indents.at(-1) ?? 0;
    if (text.search(/[^ ]/) < indent) this.outdentedLine = Math.min(this.outdentedLine, line.line);
    const start = line.line < this.outdentedLine ? indent : 0;
    return line.slice(start, this.isPadded ? text.trimEnd().length : text.length);
  }
}

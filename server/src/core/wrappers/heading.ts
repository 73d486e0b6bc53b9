// ==> kube-proxy [4c1e9a7b03d2] <==
const HEADING = /^==> (?<name>[^<]{1,300}) <==$/;

/** A Go test that quotes such a report goes on after this line. The report's own lines are indented further, or not at all. */
const END_OF_QUOTE = /^ {4,16}-- \/stdout --$/;

/** The marks around each of several logs in one file. The opening one ends in `=`, by which other lines are set aside. */
export interface SectionMarks {
  /** The source of the log that a line opens. */
  sourceIn(text: string): string | undefined;
  /** Where the mark that closes a log starts, or -1. A log without a last newline has it on its last line. */
  closingIn(text: string): number;
}

/** As `tail` prints it, and the reports that copy its style. */
export const TAIL_MARKS: SectionMarks = {
  sourceIn: (text) => HEADING.exec(text)?.groups?.name,
  closingIn: (text) => (END_OF_QUOTE.test(text) ? 0 : -1),
};

/** The marks of all domains together. */
export class Headings {
  constructor(private readonly marks: readonly SectionMarks[]) {}

  sourceIn(text: string): string | undefined {
    return text[text.length - 1] === '=' ? this.marks.map((marks) => marks.sourceIn(text)).find(Boolean) : undefined;
  }

  closingIn(text: string): number {
    return this.marks.reduce((at, marks) => Math.max(at, marks.closingIn(text)), -1);
  }
}

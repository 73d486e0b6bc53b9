import type { Format } from './records/format';
import { ROW_SIGNATURE } from './records/hexdump-row';
import { anyOf, type Signature, Signatures } from './signatures';
import { memoised } from './text/memo';
import { type Layout, Layouts } from './wrappers/collapsed';
import { type SectionMarks, TAIL_MARKS, type Wrapper } from './wrappers/wrapper';

/** A domain's own wordings of things that any program prints. Each matches at the start of a line. */
interface Phrases {
  /** The names of its commands, by which a prompt is known. */
  readonly commands: RegExp;
  /** How its commands say that they failed. */
  readonly failures: RegExp;
  /** The first line of what a command prints, which continues no record. */
  readonly outputs: RegExp;
  /** The start of a JSON document that is more than a lone bracket. */
  readonly documents: RegExp;
}

/** How a domain's lines are written. Wrappers and formats are tried in order. */
export interface DomainSyntax {
  readonly signatures?: readonly Signature[];
  readonly wrappers?: readonly Wrapper[];
  readonly layouts?: readonly Layout[];
  readonly sections?: SectionMarks;
  readonly formats?: readonly Format[];
  readonly phrases?: Partial<Phrases>;
}

/** The syntax of all domains together. It holds nothing of any one log. */
export class Syntax {
  readonly signatures: Signatures;
  readonly layouts: Layouts;
  readonly headedFormats: readonly Format[];
  readonly otherFormats: readonly Format[];
  readonly phrases: Phrases;
  private readonly marks: readonly SectionMarks[];
  private readonly wrappers: readonly Wrapper[];
  private readonly withoutStart: readonly Wrapper[];
  private readonly wrapperStart: RegExp;

  /** Whether a line without a header starts something of its own: a command, or what one prints. */
  readonly startsOutput = memoised(
    (text): boolean =>
      this.phrases.outputs.test(text) || this.otherFormats.some((format) => format.interrupts?.(text, this)),
  );

  constructor(domains: readonly DomainSyntax[]) {
    const signatures = domains.flatMap((domain) => domain.signatures ?? []);
    // Frozen, since records refer to them and snapshots copy records.
    const formats = domains.flatMap((domain) => domain.formats ?? []).map((format) => Object.freeze(format));
    const phrase = (name: keyof Phrases): RegExp =>
      new RegExp(`^${anyOf(domains.flatMap(({ phrases }) => phrases?.[name] ?? []))}`);
    this.signatures = new Signatures([ROW_SIGNATURE, ...signatures]);
    this.layouts = new Layouts(
      domains.flatMap((domain) => domain.layouts ?? []),
      signatures,
    );
    this.marks = [TAIL_MARKS, ...domains.flatMap(({ sections }) => sections ?? [])];
    this.headedFormats = formats.filter(({ headed }) => headed);
    this.otherFormats = formats.filter(({ headed }) => !headed);
    this.phrases = {
      commands: phrase('commands'),
      failures: phrase('failures'),
      outputs: phrase('outputs'),
      documents: phrase('documents'),
    };
    this.wrappers = domains.flatMap((domain) => domain.wrappers ?? []);
    this.withoutStart = this.wrappers.filter(({ start }) => !start);
    this.wrapperStart = new RegExp(anyOf(this.wrappers.flatMap(({ start }) => start ?? [])));
    Object.freeze(this);
  }

  /** The source of the log that a line opens. */
  headingIn(text: string): string | undefined {
    return text.endsWith('=') ? this.marks.map((marks) => marks.sourceIn(text)).find(Boolean) : undefined;
  }

  closingIn(text: string): number {
    return this.marks.reduce((at, marks) => Math.max(at, marks.closingIn(text)), -1);
  }

  /** For most lines that continue a record, one test sets aside all wrappers that have a `start`. */
  wrappersFor(text: string): readonly Wrapper[] {
    return this.wrapperStart.test(text) ? this.wrappers : this.withoutStart;
  }
}

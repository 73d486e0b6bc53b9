import type { Syntax } from '../syntax';
import type { MappedText } from '../text/mapped-text';
import { type Wrap, WrappedLine, wrapOf } from './margin';
import { Spacing } from './spacing';
import type { Unwrapper } from './unwrapper';

const SAMPLE_LINES = 400;
const SAMPLE_CHARACTERS = 100_000;

/** Stands before the unwrapper, and undoes what saving did to the whole file: its spacing, and a hard wrap. */
export class Rejoiner {
  /** For the reader of a log that was hard-wrapped, or may have been. */
  note: string | undefined = undefined;
  /** The first lines of a file, which wait until they have shown how it was saved. */
  private sample: MappedText[] | undefined;
  private sampled = 0;
  private wrapped: WrappedLine | undefined = undefined;

  constructor(
    private readonly unwrapper: Unwrapper,
    private readonly syntax: Syntax,
    /** `known` where the unwrapper's state comes from a pass over the whole file. */
    saving: 'known' | 'unknown',
    /** It is offered each whole line first, and the unwrapper gets those that it leaves. */
    private readonly first?: { takeLine(line: MappedText, plain: boolean): boolean },
  ) {
    this.sample = saving === 'unknown' ? [] : undefined;
    this.adoptMargin();
  }

  /** Whether something that began at or before a line waits for what may be its next part. */
  holds(line: number): boolean {
    return this.unwrapper.isJoining || (this.wrapped?.firstLine ?? Number.POSITIVE_INFINITY) <= line;
  }

  addLine(line: MappedText, plain: boolean = false): void {
    if (this.sample) {
      this.sampled += line.text.length;
      if (this.sample.push(line) >= SAMPLE_LINES || this.sampled >= SAMPLE_CHARACTERS) this.endSample();
      return;
    }
    const own = this.unspaced(line);
    if (own && this.wrapped) this.pass(this.wrapped.add(own));
    else this.pass(own, plain);
  }

  finish(): void {
    this.endSample();
    this.pass(this.wrapped?.take());
    this.unwrapper.finish();
  }

  /** Decides on the spacing and the margin by the lines so far. */
  endSample(): void {
    const { sample, syntax } = this;
    const { state, seen } = this.unwrapper;
    if (!sample) return;
    this.sample = undefined;
    state.spacing = Spacing.of(sample.map(({ text }) => text));
    if (state.spacing) seen.add('spacing');
    const wrap = wrapOf(
      sample.flatMap((line) => this.unspaced(line)?.text ?? []),
      syntax,
    );
    if (wrap?.isSure) state.margin = wrap.margin;
    this.note = wrap && noteOn(wrap);
    this.adoptMargin();
    for (const line of sample) this.addLine(line);
  }

  private unspaced(line: MappedText): MappedText | undefined {
    const { spacing } = this.unwrapper.state;
    return spacing ? spacing.takeOff(line) : line;
  }

  private adoptMargin(): void {
    const { margin } = this.unwrapper.state;
    if (!margin) return;
    this.wrapped = new WrappedLine(margin, this.syntax.signatures);
    this.unwrapper.seen.add('hard-wrap');
  }

  private pass(line: MappedText | undefined, plain: boolean = false): void {
    if (line && !this.first?.takeLine(line, plain)) this.unwrapper.addLine(line, plain);
  }
}

function noteOn({ margin, isSure }: Wrap): string {
  const what = isSure
    ? `Lines were wrapped at ${margin.width} columns, and are joined again by a guess.`
    : `Lines may have been wrapped at ${margin.width} columns, and are read as they stand.`;
  return `${what} For a sure answer, save the log without wrapping.`;
}

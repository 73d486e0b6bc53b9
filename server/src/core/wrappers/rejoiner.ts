import type { Syntax } from '../syntax';
import type { MappedText } from '../text/mapped-text';
import { WrappedLine } from './hard-wrap';
import { marginOf } from './margin';
import type { Unwrapper } from './unwrapper';

const SAMPLE_LINES = 400;
const SAMPLE_CHARACTERS = 100_000;

/** Stands before the unwrapper, and puts together the lines that were hard-wrapped. */
export class Rejoiner {
  /** The first lines of a file, which wait until they have shown whether it has a margin. */
  private sample: MappedText[] | undefined;
  private sampled = 0;
  private wrapped: WrappedLine | undefined = undefined;

  constructor(
    private readonly unwrapper: Unwrapper,
    private readonly syntax: Syntax,
    /** `known` where the unwrapper's state comes from a pass over the whole file. */
    margin: 'known' | 'unknown',
    /** It is offered each whole line first, and the unwrapper gets those that it leaves. */
    private readonly first?: { takeLine(line: MappedText, plain: boolean): boolean },
  ) {
    this.sample = margin === 'unknown' ? [] : undefined;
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
    } else if (this.wrapped) {
      this.pass(this.wrapped.add(line));
    } else {
      this.pass(line, plain);
    }
  }

  finish(): void {
    this.endSample();
    this.pass(this.wrapped?.take());
    this.unwrapper.finish();
  }

  /** Decides on the margin by the lines so far. */
  endSample(): void {
    const { sample, unwrapper } = this;
    if (!sample) return;
    this.sample = undefined;
    unwrapper.state.margin = marginOf(
      sample.map(({ text }) => text),
      this.syntax,
    );
    this.adoptMargin();
    for (const line of sample) this.addLine(line);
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

import type { Fingerprint, Segment } from '../../../server/src/protocol/views';

interface Origin {
  readonly uri: string;
  readonly line: number;
  readonly character: number;
  readonly fingerprint: Fingerprint;
}

/** A log that a view was made from. If that is a view itself, its lines lead further back. */
interface Parent {
  readonly uri: string;
  readonly origins: Origins | undefined;
  /** As they were when the view was made. */
  readonly fingerprint: Fingerprint;
}

/** Where each line of a view came from. */
export class Origins {
  /** The highest line of any log that the view shows. */
  readonly lastLine: number = 0;
  readonly mostRepeats: number = 1;
  private readonly segmentOfLine: Segment[] = [];

  constructor(
    segments: readonly Segment[],
    readonly lineCount: number,
    private readonly parents: readonly Parent[],
  ) {
    for (const [index, segment] of segments.entries()) {
      const end = segments[index + 1]?.line ?? lineCount;
      while (this.segmentOfLine.length < end) this.segmentOfLine.push(segment);
      this.lastLine = Math.max(this.lastLine, this.originOf(end - 1)?.line ?? 0);
      this.mostRepeats = Math.max(this.mostRepeats, segment.repeats ?? 1);
    }
  }

  segmentAt(line: number): Segment | undefined {
    return this.segmentOfLine[line];
  }

  /** In a real log, however many views lie between. */
  originOf(line: number): Origin | undefined {
    const segment = this.segmentAt(line);
    const parent = segment && this.parents[segment.log];
    if (!parent) return undefined;
    const sourceLine = segment.sourceLine + line - segment.line;
    return parent.origins
      ? parent.origins.originOf(sourceLine)
      : { uri: parent.uri, line: sourceLine, character: segment.sourceColumn, fingerprint: parent.fingerprint };
  }

  /** Lines of the log were left out just above this one. */
  followsGap(line: number): boolean {
    const [above, here] = [this.originOf(line - 1), this.originOf(line)];
    return here !== undefined && above?.uri === here.uri && here.line > above.line + 1;
  }

  /** The first line that is not mere context, and comes from at least this far into its parent. */
  firstFrom(sourceLine: number): number {
    const found = this.segmentOfLine.findIndex(
      (segment, line) => !segment.isContext && segment.sourceLine + line - segment.line >= sourceLine,
    );
    return found < 0 ? this.lineCount - 1 : found;
  }
}

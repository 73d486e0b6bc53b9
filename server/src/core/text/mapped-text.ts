import { partitionPoint } from '../state/sorted';
import { isStaged, NO_BLOCK, sameCodes } from './codes';
import type { Mark, Position, Range } from './position';

/** From `offset` on, the text runs in step with the file from `line` and `column`. */
interface Anchor {
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

const shift = ({ offset, line, column }: Anchor, by: number): Anchor => ({ offset: offset + by, line, column });

const NO_ANCHORS: readonly Anchor[] = [];

/** Text taken from a log that still knows where each of its characters stands in the file. Immutable. */
export class MappedText {
  constructor(
    readonly text: string,
    /** Where the text starts. */
    readonly line: number,
    readonly column: number = 0,
    /** The later places where text and file part ways: an escape, a removed colour code, a joined line. */
    private readonly anchors: readonly Anchor[] = NO_ANCHORS,
    /** The block that it was cut from as it is, and where in that block's codes. */
    private readonly block: number = NO_BLOCK,
    private readonly address: number = 0,
  ) {}

  static join(parts: readonly MappedText[], separator: string): MappedText {
    const [first = new MappedText('', 0)] = parts;
    if (parts.length < 2) return first;
    const anchors: Anchor[] = [];
    let offset = 0;
    for (const part of parts) {
      anchors.push({ offset, line: part.line, column: part.column });
      for (const anchor of part.anchors) anchors.push(shift(anchor, offset));
      offset += part.text.length + separator.length;
    }
    return new MappedText(parts.map((part) => part.text).join(separator), first.line, first.column, anchors);
  }

  get endLine(): number {
    return this.anchors === NO_ANCHORS ? this.line : (this.anchors.at(-1)?.line ?? this.line);
  }

  /** Where its codes are, for as long as its block is staged; otherwise -1. */
  get codesAt(): number {
    return isStaged(this.block) ? this.address : -1;
  }

  startsWith(prefix: MappedText): boolean {
    const { length } = prefix.text;
    if (!isStaged(this.block) || prefix.block !== this.block) return this.text.slice(0, length) === prefix.text;
    return length <= this.text.length && sameCodes(this.address, prefix.address, length);
  }

  positionAt(offset: number): Position {
    const anchor = this.anchor(this.countAnchors((candidate) => candidate.offset <= offset));
    return { line: anchor.line, character: anchor.column + offset - anchor.offset };
  }

  rangeOf(start: number, end: number): Range {
    const from = this.positionAt(start);
    if (end <= start) return { start: from, end: from };
    const last = this.positionAt(end - 1);
    const after = this.positionAt(end);
    return { start: from, end: after.line === last.line ? after : { line: last.line, character: last.character + 1 } };
  }

  /** As much of a range as lies on its first line of the file. */
  markOf(start: number = 0, end: number = this.text.length): Mark {
    if (this.anchors.length === 0) return { line: this.line, start: this.column + start, end: this.column + end };
    const { line, character } = this.positionAt(start);
    const nextLine = this.anchors[this.countAnchors((anchor) => anchor.line <= line)];
    const range = this.rangeOf(start, Math.min(end, nextLine?.offset ?? end));
    return { line, start: character, end: range.end.character };
  }

  /** The character at a place in the file, or undefined where the file holds something else, such as a wrapper. */
  offsetAt({ line, character }: Position): number | undefined {
    const count = this.countAnchors((next) => next.line < line || (next.line === line && next.column <= character));
    const anchor = this.anchor(count);
    if (anchor.line !== line || character < anchor.column) return undefined;
    const offset = anchor.offset + character - anchor.column;
    const next = this.anchors[count];
    if (offset < (next?.offset ?? this.text.length + 1)) return offset;
    return next?.line === line && next.offset > anchor.offset ? next.offset - 1 : undefined;
  }

  slice(start: number, end: number = this.text.length): MappedText {
    const text = this.text.slice(start, end);
    if (this.anchors.length === 0)
      return new MappedText(text, this.line, this.column + start, NO_ANCHORS, this.block, this.address + start);
    const { line, character } = this.positionAt(start);
    const inside = this.anchors.slice(
      this.countAnchors((anchor) => anchor.offset <= start),
      this.countAnchors((anchor) => anchor.offset <= end),
    );
    const shifted = inside.map((anchor) => shift(anchor, -start));
    return new MappedText(text, line, character, shifted);
  }

  /** Like `String.replace` with a global pattern. A replacement stands where its match stood. */
  replace(pattern: RegExp, replacement: (match: string) => string): MappedText {
    const anchors: Anchor[] = [];
    let growth = 0;
    let next = 0;
    const carryAnchors = (before: number): void => {
      for (let anchor = this.anchors[next]; anchor && anchor.offset <= before; anchor = this.anchors[++next]) {
        anchors.push(shift(anchor, growth));
      }
    };
    let text = '';
    let done = 0;
    for (const { 0: match, index } of this.text.matchAll(pattern)) {
      const written = replacement(match);
      text += this.text.slice(done, index) + written;
      done = index + match.length;
      carryAnchors(index);
      while ((this.anchors[next]?.offset ?? Number.POSITIVE_INFINITY) <= done) next++;
      growth += written.length - match.length;
      const { line, character } = this.positionAt(done);
      anchors.push({ offset: done + growth, line, column: character });
    }
    if (anchors.length === 0) return this;
    carryAnchors(this.text.length);
    return new MappedText(text + this.text.slice(done), this.line, this.column, anchors);
  }

  lines(): MappedText[] {
    const lines: MappedText[] = [];
    let start = 0;
    for (let end = this.text.indexOf('\n'); end >= 0; end = this.text.indexOf('\n', start)) {
      lines.push(this.slice(start, this.text[end - 1] === '\r' && end > start ? end - 1 : end));
      start = end + 1;
    }
    lines.push(start === 0 ? this : this.slice(start));
    return lines;
  }

  /** Being immutable, it is its own fork. */
  fork(): this {
    return this;
  }

  /** The anchor in force after `count` anchors have passed. */
  private anchor(count: number): Anchor {
    return (count > 0 ? this.anchors[count - 1] : undefined) ?? { offset: 0, line: this.line, column: this.column };
  }

  /** How many leading anchors satisfy `passed`, by binary search. */
  private countAnchors(passed: (anchor: Anchor) => boolean): number {
    return partitionPoint(this.anchors, passed);
  }
}

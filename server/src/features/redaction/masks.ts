import type { Span } from '../../bodies/bytes';
import type { MappedText } from '../../core/text/mapped-text';
import type { Mark } from '../../core/text/position';

/** Columns to overwrite: each with an asterisk, or all of them with one character. */
interface Mask extends Mark {
  readonly replacement?: string;
}

/** Keeps a line with a great many secrets linear, at the price of counting a few twice. */
const MOST_COMPARED = 256;

/** What to overwrite in a log, by line of the file. */
export class Masks {
  private readonly byLine = new Map<number, Mask[]>();
  /** How many places of each sort. */
  readonly counts = new Map<string, number>();

  count(what: string): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }

  /** Overwrites a span of a text with asterisks, and counts it unless it was already masked. */
  cover(text: MappedText, { start, end }: Span, what: string): void {
    if (end <= start) return;
    const range = text.rangeOf(start, end);
    const first = text.markOf(start, end);
    const known = this.byLine.get(first.line)?.slice(-MOST_COMPARED) ?? [];
    if (!known.some((mask) => mask.start < first.end && first.start < mask.end)) this.count(what);
    if (range.start.line === range.end.line) this.add(first);
    // A wrapper may have split the line in the middle of the secret.
    else
      for (let index = start; index < end; index++)
        if (text.text[index] !== '\n') this.add(text.markOf(index, index + 1));
  }

  /** Overwrites one character of a text, however many the file takes to escape it. */
  replace(text: MappedText, index: number, replacement: string): void {
    this.add({ ...text.markOf(index, index + 1), replacement });
  }

  apply(line: number, text: string): string {
    const masks = this.byLine.get(line);
    if (!masks) return text;
    let masked = '';
    let done = 0;
    for (const { start, end, replacement } of masks.toSorted((a, b) => a.start - b.start)) {
      const [from, to] = [Math.max(start, done), Math.min(end, text.length)];
      if (to <= from) continue;
      masked += text.slice(done, from) + (replacement ?? '*'.repeat(to - from));
      done = to;
    }
    return masked + text.slice(done);
  }

  private add(mask: Mask): void {
    if (!this.byLine.get(mask.line)?.push(mask)) this.byLine.set(mask.line, [mask]);
  }
}

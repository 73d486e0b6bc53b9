import type { Signatures } from '../signatures';
import type { Syntax } from '../syntax';
import type { MappedText } from '../text/mapped-text';
import type { WrapperState } from './wrapper-state';

/** What is left of a line when one wrapper is off, and what that wrapper said. */
export interface Layer {
  /** May hold newlines, and further wrappers. */
  readonly text: MappedText;
  readonly source?: string | undefined;
  readonly stream?: string | undefined;
  readonly stamp?: string | undefined;
  /** The text goes on in the next line of this source and stream. */
  readonly partial?: boolean;
  /** Only a prefix came off, and the same would come off any line that starts with it. */
  readonly prefixOnly?: boolean;
}

export interface Wrapper {
  readonly name: string;
  /** Lines of a file, each with the bare text in it. One test runs them all, in order. */
  readonly examples: readonly (readonly [wrapped: string, bare: string])[];
  /** Anchored, and matches every line that `peel` takes or learns from. Without it, `peel` is tried on every line. */
  readonly start?: RegExp;
  peel(line: MappedText, state: WrapperState, signatures: Signatures, syntax: Syntax): Layer | undefined;
}

/** Takes off what an anchored pattern matches. Its groups `source`, `stream` and `stamp` describe the line. */
export function peelPrefix(pattern: RegExp, line: MappedText): Layer | undefined {
  const match = pattern.exec(line.text);
  if (!match) return undefined;
  const { source, stream, stamp } = match.groups ?? {};
  return { text: line.slice(match[0].length), source, stream, stamp, prefixOnly: true };
}

/** All there is to a wrapper that is only such a prefix. */
export function byPrefix(pattern: RegExp): Pick<Wrapper, 'start' | 'peel'> {
  return { start: pattern, peel: (line) => peelPrefix(pattern, line) };
}

// 2024-10-02T11:27:09.05Z   2023-09-18T21:40:13+0000   2021-11-03 09:02:36,176
export const ISO_STAMP = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;

import type { RecordStart, Signatures } from '../signatures';
import type { Syntax } from '../syntax';
import { detach } from '../text/detach';
import type { MappedText } from '../text/mapped-text';
import type { Margin } from './margin';
import type { Spacing } from './spacing';

/**
 * One line of the bare log. A line of the file gives several where it holds escaped newlines or a collapsed paste,
 * and none where it is only the first part of a split line.
 */
export interface Payload {
  readonly text: MappedText;
  /** The host, unit, pod or machine that the wrappers name, such as `node-1 kubelet`; empty where they name none. */
  readonly source: string;
  /** `stdout` or `stderr`, whose lines interleave within a source; empty where no wrapper tells. */
  readonly stream: string;
  /** The time that a wrapper gives, as logged. */
  readonly stamp: string | null;
  /** The known record that it starts with. */
  readonly start: RecordStart | undefined;
}

export interface PayloadSink {
  addPayload(payload: Payload): void;
}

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

/** As many pods as stern is likely to follow at once. */
const KEPT_PREFIXES = 64;
const KEPT_NAMES = 1024;

/** What earlier lines showed of a file's wrappers, for those that one line alone cannot prove. */
export class WrapperState {
  /** Vagrant machines and Packer builders. Their indented prefix looks like any YAML key. */
  readonly machines = new Set<string>();
  /** The name in the last line that had the shape of that prefix, and the line. */
  indented: { readonly name: string; readonly line: number } | null = null;
  /** Prefixes without a name that stood before a known record, latest first. */
  prefixes: string[] = [];
  /** The indentation of a pasted block, while it lasts. */
  indentation = '';
  /** The last line that it came off. What is left of that line is unwrapped again, and must not end the block. */
  unindentedLine = -1;
  /** Docker ends each whole line with a newline, so a line without one is a part. Other shippers drop them all. */
  jsonKeepsNewlines = false;
  /** grep has numbered a line, so `13-` is the number of a line of context. */
  numbered = false;
  /** The source that the last heading named, such as `==> name <==`. */
  heading = '';
  headingLine = -1;
  readonly headings = new Set<string>();
  /** The last payload opened or continued a klog `key=<` block, whose tab is no wrapper. */
  inBlock = false;
  /** The last line whose JSON string held a log. */
  outputLine = Number.NEGATIVE_INFINITY;
  /** The last line of a JSON list of output lines, and whether the list only repeats that string. */
  listed: { readonly line: number; readonly repeats: boolean } | null = null;
  spacing: Spacing | undefined = undefined;
  /** Where the file's lines were hard-wrapped. */
  margin: Margin | undefined = undefined;

  learnPrefix(prefix: string): void {
    if (this.prefixes.includes(prefix)) return;
    this.prefixes = [detach(prefix), ...this.prefixes.slice(0, KEPT_PREFIXES - 1)];
  }

  learnHeading(name: string, line: number): void {
    this.headingLine = line;
    this.heading = detach(name);
    if (this.headings.size < KEPT_NAMES) this.headings.add(this.heading);
  }

  learnMachine(name: string): void {
    if (this.machines.size < KEPT_NAMES && !this.machines.has(name)) this.machines.add(detach(name));
  }
}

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

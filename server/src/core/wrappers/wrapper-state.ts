import { detach } from '../text/detach';
import type { Margin } from './hard-wrap';
import type { Spacing } from './spacing';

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

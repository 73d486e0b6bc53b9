import type { LogParams, Verdict } from './editor';

interface BundledLog extends LogParams {
  /** Its path inside the folder or the archive. */
  readonly name: string;
  readonly program: string;
  /** It holds evidence of the first cause or of its effects. */
  readonly isInvolved: boolean;
}

export interface BundleStatus extends Verdict {
  readonly title: string;
  /** Those that are involved come first. */
  readonly logs: readonly BundledLog[];
  /** Where it was compared with a good run. */
  readonly comparison?: { readonly summary: string; readonly urisWithNews: readonly string[] };
}

export interface BundleParams {
  readonly uris: readonly string[];
  /** The logs of a good run, to compare with. */
  readonly baseline?: readonly string[];
}

/** Of a log that is too large for a document, lines are left empty. The first and last of each such gap start so. */
export const GAP_SIGN = '⋯';

export interface RedactBundleParams {
  /** A file, a folder or an archive. */
  readonly uri: string;
  /** A new folder, .tar.gz or .zip. */
  readonly output: string;
  /** `map` is the uri of their table. */
  readonly aliases?: { readonly words: readonly string[]; readonly map?: string | undefined } | undefined;
}

export interface RedactedBundle {
  readonly account: string;
  /** A line for each. */
  readonly leftOut: readonly string[];
}

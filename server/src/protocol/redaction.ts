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

/** A shorter name would match by chance. */
export const SHORTEST_NAME = 3;
export const ALIAS_WORD_RULE = `A word needs at least ${SHORTEST_NAME} characters, and a letter among them.`;
export const isAliasWord = (word: string): boolean => word.length >= SHORTEST_NAME && /\p{L}/u.test(word);

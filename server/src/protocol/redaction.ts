/** A shorter name would match by chance. */
export const SHORTEST_NAME = 3;
export const ALIAS_WORD_RULE = `A word needs at least ${SHORTEST_NAME} characters, and a letter among them.`;
export const isAliasWord = (word: string): boolean => word.length >= SHORTEST_NAME && /\p{L}/u.test(word);

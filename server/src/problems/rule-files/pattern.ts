// A rule's `match` or `regex` as something to run. Each is compiled when it is first tried, which most never are.

import { RE2JS } from 're2js';
import { SHORTEST_CUE } from '../cues';
import { cuesOf } from '../cues-of';
import type { Groups, Pattern } from '../known-message';

export type Notation = 'match' | 'regex';
export type PatternCompiler = (text: string, notation: Notation) => Pattern;

/** `{pool}`, or `{}` for text that is passed over. */
const PLACEHOLDER = /\{([A-Za-z]\w*|)\}/;
const SPECIAL = /[\\^$.*+?()[\]{}|]/g;
/** RE2's way to set flags, which JavaScript lacks. */
const FLAGS = /^\(\?(?<flags>[ims]+)\)/;

/** A backtracking engine needs bounds to stay linear, and RE2 is quicker without. */
const BOUNDED = { gap: '[^]{0,400}?', word: String.raw`\S{1,253}`, text: '.{1,400}?', rest: '.{1,1000}' };
const UNBOUNDED = { gap: String.raw`[\s\S]*?`, word: String.raw`\S+`, text: '.+?', rest: '.+' };

/** A placeholder takes a word at the start of a phrase, the rest of the line at its end, and else as little as it can. */
function regexOfPhrase(phrase: string, { gap, word, text, rest }: typeof BOUNDED): string {
  const [fromStart, toEnd] = [phrase.startsWith('^'), phrase.endsWith('$')];
  // Text and names take turns, with text at both ends.
  const parts = phrase.slice(fromStart ? 1 : 0, toEnd ? -1 : undefined).split(PLACEHOLDER);
  const source = parts.map((part, index) => {
    if (index % 2 === 0) return part.replace(SPECIAL, '\\$&');
    if (part === '') return gap;
    if (index === 1 && parts[0] === '' && !fromStart) return `(?<${part}>${word})`;
    return `(?<${part}>${index === parts.length - 2 && parts.at(-1) === '' ? rest : text})`;
  });
  return `(?i)${fromStart ? '^' : ''}${source.join('')}${toEnd ? String.raw`\s{0,4}$` : ''}`;
}

/** A log may escape quotes and backslashes. */
const BETWEEN_CUES = /^\^|\{\w*\}|["\\]|[^ -~]|\$$/;
/** A longer cue is hardly rarer, and takes longer to index. */
const CUE_CHARACTERS = 16;

const longestOf = (texts: readonly string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a));

function cuesOfPhrase(phrase: string): string[] | undefined {
  const longest = longestOf(phrase.split(BETWEEN_CUES));
  return longest.length < SHORTEST_CUE ? undefined : [longest.slice(-CUE_CHARACTERS).toLowerCase()];
}

/** RE2's syntax that JavaScript lacks or reads in another way: \pL, \Q…\E, \x{41}, [[:alpha:]], []a], (?i:…) */
const RE2_ONLY = /\\[^bBdDsSwWnrt\W]|\[:|\[\^?\]|\(\?[^:<]|[$^][*+?{]|\\[bB][*+?{]/;

function cuesOfRe2(regex: string): readonly string[] | undefined {
  const source = regex.replace(FLAGS, '').replaceAll('(?P<', '(?<');
  try {
    return RE2_ONLY.test(source) ? undefined : cuesOf({ source });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * For each way in which a user's pattern can match, a word that is then in the record as it was logged, or undefined.
 * A phrase might not be: a message is put together from fields, with signs and spaces between them.
 */
export function wordsOfPattern(text: string, notation: Notation): (string | undefined)[] {
  const phrases =
    notation === 'match'
      ? [
          text
            .split(PLACEHOLDER)
            .filter((_, index) => index % 2 === 0)
            .join(' '),
        ]
      : (cuesOfRe2(text) ?? ['']);
  return phrases.map((phrase) => {
    const longest = longestOf(phrase.split(/[^\w-]/));
    return longest.length < SHORTEST_CUE ? undefined : longest.slice(0, CUE_CHARACTERS).toLowerCase();
  });
}

export function placeholdersOfPattern(text: string, notation: Notation): string[] {
  const names = notation === 'match' ? /\{([A-Za-z]\w*)\}/g : /\(\?P?<(\w+)>/g;
  return Array.from(text.matchAll(names), ([, name = '']) => name);
}

/** For built-in rules, where speed counts. Their authors keep them linear. */
export const nativePattern: PatternCompiler = (text, notation) => {
  let compiled: RegExp | undefined;
  const compile = (): RegExp => {
    const regex = notation === 'match' ? regexOfPhrase(text, BOUNDED) : text;
    return new RegExp(regex.replace(FLAGS, ''), FLAGS.exec(regex)?.groups?.flags);
  };
  return {
    cues: () => (notation === 'match' ? cuesOfPhrase(text) : cuesOf({ source: text.replace(FLAGS, '') })),
    exec(message) {
      compiled ??= compile();
      const match = compiled.exec(message);
      return match ? { phrase: match[0], groups: match.groups ?? {} } : undefined;
    },
  };
};

/** For a user's rules. RE2 has no backreferences or lookaround, and so cannot take more than linear time. */
export const re2Pattern: PatternCompiler = (text, notation) => {
  const cues = notation === 'match' ? cuesOfPhrase(text) : undefined;
  // It is tried on every line, and RE2 is linear but not quick.
  const cue = cues && new RegExp(cues.join('').replace(SPECIAL, '\\$&'), 'i');
  let compiled: RE2JS | undefined;
  return {
    cues: () => cues,
    exec(message) {
      if (cue?.test(message) === false) return undefined;
      compiled ??= RE2JS.compile(notation === 'match' ? regexOfPhrase(text, UNBOUNDED) : text);
      // To test is much quicker than to capture.
      if (!compiled.test(message)) return undefined;
      const matcher = compiled.matcher(message);
      matcher.find();
      const groups: Groups = {};
      for (const name of Object.keys(compiled.namedGroups())) groups[name] = matcher.group(name) ?? undefined;
      return { phrase: matcher.group() ?? '', groups };
    },
  };
};

import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { SHORTEST_CUE } from './cues';
import { DERIVED_CUES } from './derived-cues';

/** Longer cues are no rarer. */
const LONG_ENOUGH = 12;
const MOST_SPELLINGS = 24;
/** Cues are looked for in the line as it was logged, where these may be escaped or the words set apart. */
const UNSAFE = /[^ -~]|["\\]/;
const DIGITS = [...'0123456789'];

type Cues = readonly string[];

const parser = new RegExpParser();

/** All that an element can match, in lower case; undefined if that is much. */
function spellingsOf(element: AST.Element | AST.CharacterClassElement): Cues | undefined {
  switch (element.type) {
    case 'Character': {
      const character = String.fromCodePoint(element.value).toLowerCase();
      return UNSAFE.test(character) ? undefined : [character];
    }
    case 'CharacterSet':
      return element.kind === 'digit' && !element.negate ? DIGITS : undefined;
    case 'CharacterClass':
      return element.negate ? undefined : union(element.elements.map(spellingsOf));
    case 'Group':
    case 'CapturingGroup':
      return union(element.alternatives.map(({ elements }) => elements.map(spellingsOf).reduce(product, [''])));
    case 'Quantifier':
      return element.max === 1 ? union([spellingsOf(element.element), element.min === 0 ? [''] : []]) : undefined;
    case 'Assertion':
      return element.kind === 'lookbehind' && !element.negate ? undefined : [''];
    default:
      return undefined;
  }
}

function union(sets: readonly (Cues | undefined)[]): Cues | undefined {
  return sets.includes(undefined) ? undefined : [...new Set(sets.flatMap((set) => set ?? []))];
}

function product(starts: Cues | undefined, ends: Cues | undefined): Cues | undefined {
  if (!starts || !ends || starts.length * ends.length > MOST_SPELLINGS) return undefined;
  return starts.flatMap((start) => ends.map((end) => start + end));
}

const shortest = (cues: Cues): number => Math.min(LONG_ENOUGH, ...cues.map(({ length }) => length));

/** Each further spelling slows the search, and is worth it only for a much longer cue. */
const worth = (cues: Cues): number => shortest(cues) - Math.log2(cues.length);

/** Of the stretches of plain text that a sequence must hold, and of its groups, the one least likely to turn up. */
function cuesOfSequence({ elements }: AST.Alternative): Cues | undefined {
  const candidates: (Cues | undefined)[] = [];
  let stretch: Cues = [''];
  for (const element of elements) {
    const repeats = element.type === 'Quantifier' && element.min > 0 && element.max > 1;
    const once = repeats ? element.element : element;
    const behind = once.type === 'Assertion' && once.kind === 'lookbehind' && !once.negate;
    const spellings = behind
      ? union(once.alternatives.map(({ elements }) => elements.map(spellingsOf).reduce(product, [''])))
      : spellingsOf(once);
    const longer = behind ? undefined : product(stretch, spellings);
    if (!longer || longer.length > stretch.length) candidates.push(stretch);
    if (once.type === 'Group' || once.type === 'CapturingGroup') candidates.push(cuesOfAny(once.alternatives));
    if (repeats) candidates.push(longer);
    stretch = (repeats ? spellings : (longer ?? spellings)) ?? [''];
  }
  return [...candidates, stretch]
    .filter((cues): cues is Cues => cues !== undefined && shortest(cues) >= SHORTEST_CUE)
    .sort((a, b) => worth(b) - worth(a))[0];
}

function cuesOfAny(alternatives: readonly AST.Alternative[]): Cues | undefined {
  return union(alternatives.map(cuesOfSequence));
}

/** Phrases in lower case, one of which is in any text that a pattern matches; undefined if there are none long enough. */
export function cuesOf({ source }: Pick<RegExp, 'source'>): Cues | undefined {
  if (!DERIVED_CUES.has(source)) DERIVED_CUES.set(source, cuesOfAny(parser.parsePattern(source).alternatives) ?? null);
  return DERIVED_CUES.get(source) ?? undefined;
}

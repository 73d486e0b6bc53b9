import type { Span } from '../bodies/bytes';
import { endOfBrackets, endOfLine, leavesUnder, matchAt, QUOTE, wordsIn } from './extent';
import { judgePair } from './judge-pair';
import { NAME_PARTS } from './key-names';
import { couldBeKey, couldBePassword, isStandIn, standsOut } from './looks';
import { endOfValue, type Pair, pairAt, startsLine } from './pair';
import { type Cued, cued, endOf, type Search } from './search';
import type { Confidence, Secret } from './secret';

const nameEnding = (parts: readonly string[]): Cued =>
  cued(parts, new RegExp(String.raw`(?:${parts.join('|')})(?:[\w.-]{0,48}\w)?`, 'iy'));
const NAME_ENDINGS = { certain: nameEnding(NAME_PARTS.certain), likely: nameEnding(NAME_PARTS.likely) };
// ["a","b"]   []string{"a"}   map[ci:a]   {'ci': 'a'}   &Token{
const COLLECTION = /(?:\[\]\w{1,8}|map|&?[A-Z][\w.]{0,64})?(?<bracket>[[{])/y;
// {'value': 'x', 'name': '
const VALUE_FIRST = new RegExp(
  String.raw`\bvalue(?:${QUOTE})?: ?u?(?:${QUOTE})?(?<value>[^\s"'\\]{1,128})(?=(?:${QUOTE})?,?\s{0,80}u?(?:${QUOTE})?name(?:${QUOTE})?: ?u?(?:${QUOTE})?$)`,
);
const JUDGED_CHARACTERS = 256;
const LONGEST_COLLECTION = 4096;
const PROSE_CHARACTERS = 100;
/** Secrets that are known by the name of their key, flag, element or variable. */
export function findPairs(search: Search, least: Confidence): Secret[] {
  const found: Secret[] = [];
  const ending = NAME_ENDINGS[least];
  /** Blocks and collections nest. To read the inner ones again would not be linear. */
  const collectedTo = { possible: 0, telling: 0 };
  let done = 0;
  for (let match = search.first(ending, done); match; match = search.first(ending, done)) {
    done = endOf(match);
    const pair = pairAt(search.text, match.index, done);
    if (!pair) continue;
    const { key, link } = pair;
    const add = (spans: readonly Span[]): void => {
      for (const { start, end } of spans) found.push({ start, end, what: key.what });
    };
    if (link.kind === 'block' || opensCollection(pair)) {
      const sort = key.confidence === 'possible' ? 'possible' : 'telling';
      if (least === 'certain' || link.end < collectedTo[sort]) continue;
      const { spans, end } = link.kind === 'block' ? valuesBelow(pair) : valuesInBrackets(pair);
      add(spans);
      collectedTo[sort] = end;
      continue;
    }
    // A value that is no secret may hold another pair. To read each to its end would not be linear.
    const confidence = judgePair(pair, { start: link.end, end: endOfValue(pair, link.end + JUDGED_CHARACTERS) });
    if (confidence) done = endOfValue(pair, search.text.length);
    if (confidence === 'certain' || (confidence && least === 'likely')) add([{ start: link.end, end: done }]);
    else if (least === 'likely') add(valuesNearby(pair, match.index));
  }
  return found;
}

function opensCollection({ text, link }: Pair): boolean {
  if (link.open || (link.kind !== 'colon' && link.kind !== 'assignment')) return false;
  return matchAt(COLLECTION, text, link.end) !== null && !/^\{[{%]/.test(text.slice(link.end, link.end + 2));
}

/** The lines under a name. Where they have keys of their own, as under `credentials:`, their look decides. */
function valuesBelow(pair: Pair): { spans: Span[]; end: number } {
  const { text, before, key, link } = pair;
  const holds = /[|>]/.test(link.text) ? 'text' : 'anything';
  const { leaves, end } = startsLine(pair)
    ? leavesUnder(text, link.end, before.length, holds)
    : { leaves: [], end: link.end };
  const spans = leaves.filter(({ start, end, keyed }) => {
    const value = text.slice(start, end);
    if (value.startsWith('-----')) return false;
    if (key.confidence === 'possible') return couldBeKey(value);
    return keyed ? couldBePassword(value) : !isStandIn(value);
  });
  if (leaves.length > 0) return { spans, end };
  // Using certificate key:⏎9f9f…
  const line = { start: link.end, end: endOfLine(text, link.end + 1) };
  const word = line.end - line.start < LONGEST_COLLECTION ? text.slice(line.start, line.end).trim() : '';
  const isSecret = key.confidence === 'possible' ? couldBeKey(word) : couldBePassword(word);
  return { spans: isSecret ? wordsIn(text, line, () => true) : [], end };
}

function valuesInBrackets({ text, key, link }: Pair): { spans: Span[]; end: number } {
  const start = link.end + (matchAt(COLLECTION, text, link.end)?.[0].length ?? 1);
  const end = endOfBrackets(text, start - 1, LONGEST_COLLECTION);
  if (key.confidence === 'possible') return { spans: wordsIn(text, { start, end }, standsOut), end };
  const isList = !/[:=]/.test(text.slice(start, end).replace(/=(?![\w"'])/g, ''));
  const passes = isList ? (word: string): boolean => !isStandIn(word) && !/^[ub]$/.test(word) : couldBePassword;
  return { spans: wordsIn(text, { start, end }, passes), end };
}

/** The value is not right after the name: `the password for admin is x`, or a pair that has its value first. */
function valuesNearby({ text, before, name, key, link }: Pair, index: number): Span[] {
  if (key.confidence === 'possible' && !/^(?:secret|key|pass)$/i.test(name)) return [];
  const lead = /name\W{1,12}$/.test(before) ? text.slice(Math.max(0, index - JUDGED_CHARACTERS), index) : '';
  const first = VALUE_FIRST.exec(lead.replace(/[\w.-]{0,48}$/, ''));
  if (first && key.confidence !== 'possible') {
    const end = index - lead.length + first.index + first[0].length;
    const value = first.groups?.value ?? '';
    return isStandIn(value) ? [] : [{ start: end - value.length, end }];
  }
  if (link.kind !== 'space') return [];
  const start = link.end - link.text.length;
  const [line = '', next = ''] = text.slice(start, start + 3 * PROSE_CHARACTERS).split(/\n+/, 2);
  const reach = line.trimEnd().endsWith(':')
    ? text.indexOf(next, start + line.length) + next.length
    : start + line.length;
  const passes = key.what === 'password' && key.confidence !== 'possible' ? couldBePassword : couldBeKey;
  return wordsIn(text, { start, end: reach }, passes)
    .filter((word) => word.start < start + PROSE_CHARACTERS && /[\s"'`(]/.test(text.charAt(word.start - 1)))
    .filter(
      ({ start, end }) =>
        standsOut(text.slice(start, end)) ||
        (key.confidence !== 'possible' && /(?:\b(?:is|was|to)|:)\s{1,8}["']?$/.test(text.slice(start - 14, start))),
    )
    .slice(0, 1);
}

import type { Span } from '../bodies/bytes';
import { closingBracket, endOfLine, leavesUnder, matchAt, QUOTE, wordsIn } from './extent';
import { judgePair } from './judge-pair';
import { fitsHint, NAME_PARTS } from './key-names';
import { couldBePassword, isStandIn, standsOut } from './looks';
import { endOfValue, type Pair, pairAt, startsLine } from './pair';
import { valueInProse } from './prose';
import { type Cued, cued, endOf, type Search } from './search';
import type { Confidence, Secret } from './secret';
import { columnUnder } from './tables';

const nameEnding = (parts: readonly string[]): Cued =>
  cued(parts, new RegExp(String.raw`(?:${parts.join('|')})(?:[\w.-]{0,48}\w)?`, 'iy'));
const NAME_ENDINGS = { certain: nameEnding(NAME_PARTS.certain), likely: nameEnding(NAME_PARTS.likely) };
// ["a","b"]   []string{"a"}   map[ci:a]   {'ci': 'a'}   &Token{   <key:"a" value:"b" >
const COLLECTION = /map\[|(?:\[\]\w{1,8}|&?[A-Z][\w.]{0,64})?\{|\[|<(?=key:)/y;
// What follows the bracket of a collection, and not one in a password: a string, a key, a bracket or a blank
const FIRST_ITEM = /[\s\\[\]{}]|[ub]?["']|[\w.-]{1,64}:|[^\s]{0,256}[\]}](?![^\s,;\]}"'\\])|\w{1,64},? /y;
// {'value': 'x', 'name': '
const VALUE_FIRST = new RegExp(
  String.raw`\bvalue(?:${QUOTE})?: ?u?(?:${QUOTE})?(?<value>[^\s"'\\]{1,128})(?=(?:${QUOTE})?,?\s{0,80}u?(?:${QUOTE})?name(?:${QUOTE})?: ?u?(?:${QUOTE})?$)`,
);
const HEADS_COLUMN = /^"?(?:[,;\t\r\n]| [ |\n])/;
const JUDGED_CHARACTERS = 256;
const LONGEST_COLLECTION = 4096;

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
    if (least === 'likely' && key.confidence !== 'possible' && HEADS_COLUMN.test(link.text))
      add(columnUnder(search.text, done - pair.name.length - pair.before.length, match.index));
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
    else if (least === 'likely') add(valueApart(pair, match.index));
  }
  return found;
}

function opensCollection({ text, link }: Pair): boolean {
  if (link.open || (link.kind !== 'colon' && link.kind !== 'assignment')) return false;
  const opening = /^\{[{%]/.test(text.slice(link.end, link.end + 2)) ? null : matchAt(COLLECTION, text, link.end);
  return opening !== null && matchAt(FIRST_ITEM, text, endOf(opening)) !== null;
}

/** The lines under a name. Where they have keys of their own, as under `credentials:`, their look decides. */
function valuesBelow(pair: Pair): { spans: Span[]; end: number } {
  const { text, before, name, key, link } = pair;
  const holds = /[|>]/.test(link.text) ? 'text' : 'anything';
  const { leaves, end } = startsLine(pair)
    ? leavesUnder(text, link.end, before.length, holds)
    : { leaves: [], end: link.end };
  const spans = leaves.filter(({ start, end, keyed }) => {
    const value = text.slice(start, end);
    if (value.startsWith('-----')) return false;
    if (key.confidence === 'possible') return fitsHint(name, value);
    return keyed ? couldBePassword(value.replace(/^\w{1,32}:/, '')) : !isStandIn(value);
  });
  if (leaves.length > 0) return { spans, end };
  // Using certificate key:⏎9f9f…
  const line = { start: link.end, end: endOfLine(text, link.end + 1) };
  const word = line.end - line.start < LONGEST_COLLECTION ? text.slice(line.start, line.end).trim() : '';
  const isSecret = key.confidence === 'possible' ? fitsHint(name, word) : couldBePassword(word);
  return { spans: isSecret ? wordsIn(text, line, () => true) : [], end };
}

function valuesInBrackets({ text, name, key, link }: Pair): { spans: Span[]; end: number } {
  const start = link.end + (matchAt(COLLECTION, text, link.end)?.[0].length ?? 1);
  const end = closingBracket(text, start - 1, LONGEST_COLLECTION);
  // What is about Secrets holds their UIDs.
  const fits = (word: string): boolean => (word.includes('-') ? standsOut(word) : fitsHint(name, word));
  if (key.confidence === 'possible') return { spans: wordsIn(text, { start, end }, fits), end };
  const isList = !/[:=]/.test(text.slice(start, end).replace(/(?<quote>["'])[^"']{0,256}\k<quote>|=(?![\w"'])/g, ''));
  const passes = isList ? (word: string): boolean => !isStandIn(word) && !/^[ub]$/.test(word) : couldBePassword;
  return { spans: wordsIn(text, { start, end }, passes), end };
}

/** The value is not right after the name, but before it or further on in a sentence. */
function valueApart(pair: Pair, index: number): Span[] {
  const { text, name, key, link } = pair;
  if (key.confidence === 'possible' && !/^(?:secret|key|pass|auth)$/i.test(name)) return [];
  const before = key.confidence === 'possible' ? [] : valueBefore(pair, index);
  return before.length === 0 && link.kind === 'space' ? valueInProse(text, link.end - link.text.length, key) : before;
}

/** Of a pair that has its value first. */
function valueBefore({ text, before }: Pair, index: number): Span[] {
  const lead = /name\W{1,12}$/.test(before) ? text.slice(Math.max(0, index - JUDGED_CHARACTERS), index) : '';
  const first = VALUE_FIRST.exec(lead.replace(/[\w.-]{0,48}$/, ''));
  const value = first?.groups?.value ?? '';
  if (!first || isStandIn(value)) return [];
  const end = index - lead.length + endOf(first);
  return [{ start: end - value.length, end }];
}

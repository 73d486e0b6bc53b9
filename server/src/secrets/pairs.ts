import type { Span } from '../bodies/bytes';
import { closingBracket, endOfLine, leavesUnder, matchAt, QUOTE, wordsIn } from './extent';
import { fitsHint, NAME_PARTS, type SecretKey } from './key-names';
import { couldBePassword, couldBePasswordOrPhrase, couldBeSecret, isStandIn, standsOut } from './looks';
import { endOfValue, judgePair, type Pair, pairAt, startsLine } from './pair';
import { type Confidence, type Cued, cued, endOf, type Search, type Secret } from './search';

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
  const collectedTo = { possible: 0, named: 0 };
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
      const sort = key.confidence === 'possible' ? 'possible' : 'named';
      if (least === 'certain' || link.end < collectedTo[sort]) continue;
      const { spans, end } = link.kind === 'block' ? valuesBelow(pair) : valuesInBrackets(pair);
      add(spans);
      collectedTo[sort] = end;
      continue;
    }
    // A value that is no secret may hold another pair. To read each to its end would not be linear.
    const confidence = judgePair(pair, { start: link.end, end: endOfValue(pair, link.end + JUDGED_CHARACTERS) });
    if (confidence) done = endOfValue(pair, search.text.length);
    if (confidence === 'certain') found.push({ start: link.end, end: done, what: key.what, isCertain: true });
    else if (confidence && least === 'likely') add([{ start: link.end, end: done }]);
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

// Not a part of a URL or of another pair
const STARTS_WORD = /(?:\s|(?<!\w=)["'`(])$|^ (?!sha\d|md5)[\w.@-]{1,64}:$/i;
// … is x   … root@localhost: x
const INTRODUCES = /(?:\b(?:is|was|to)|[:=])\s{1,8}["']?$/;
// auth.password -v x   auth admin:x
const RIGHT_AFTER = /^ (?:--?\w{1,16} |[\w.@-]{1,64}:)$/;
const RIGHT_AFTER_USER = /^ [\w.@-]{1,64}:$/;
const PROSE_CHARACTERS = 100;

/** The first word after a name that its look, and the word before it, mark as the value. */
function valueInProse(text: string, start: number, { what, confidence }: SecretKey): Span[] {
  const [line = '', next = ''] = text.slice(start, start + 3 * PROSE_CHARACTERS).split(/\n+/, 2);
  const end = line.trimEnd().endsWith(':')
    ? text.indexOf(next, start + line.length) + next.length
    : start + line.length;
  const value = wordsIn(text, { start, end }, couldBePassword).find((span) => {
    const [lead, word] = [text.slice(start, span.start), text.slice(span.start, span.end)];
    if (lead.length > PROSE_CHARACTERS || !STARTS_WORD.test(lead)) return false;
    if (standsOut(word)) return true;
    if (confidence === 'possible') return RIGHT_AFTER_USER.test(lead) && couldBeSecret(word);
    if (INTRODUCES.test(lead)) return what === 'password' || couldBeSecret(word);
    return RIGHT_AFTER.test(lead) && couldBeSecret(word);
  });
  return value ? [value] : [];
}

// user,password,host   | User | Password |   TOKEN   TTL   EXPIRES
const HEADING = /^[A-Za-z \t\r",;|_-]{8,255}$/;
const CELL =
  /(?<=^|[,;|\t]| {2})[ "]{0,80}(?<text>[^\s,;|"](?:[^\s,;|"]| (?! )){0,255}?)(?=[ "]?(?:[,;|\t\r]| {2}|$))/dg;
const LONGEST_ROW = 1024;

function cellsOf(row: string): Span[] {
  return Array.from(row.matchAll(CELL), ({ indices }) => {
    const [start = 0, end = 0] = indices?.groups?.text ?? [];
    return { start, end };
  });
}

/** Where the name at `index` heads a column, the cells under it. */
function columnUnder(text: string, lineStart: number, index: number): Span[] {
  const [heading = ''] = text.slice(lineStart, lineStart + 256).split('\n', 1);
  const names = HEADING.test(heading) ? cellsOf(heading) : [];
  const column = names.findIndex(({ start, end }) => lineStart + start <= index && index < lineStart + end);
  if (names.length < 2 || column < 0) return [];
  const cells: Span[] = [];
  for (let at = lineStart + heading.length + 1; at < text.length; at = endOfLine(text, at) + 1) {
    const row = text.slice(at, Math.min(endOfLine(text, at), at + LONGEST_ROW));
    if (/^[\s|+=-]{3,}$/.test(row)) continue;
    const own = cellsOf(row);
    const cell = own[column];
    if (!cell || own.length < 2 || own.length > names.length || HEADING.test(row)) break;
    const value = row.slice(cell.start, cell.end);
    if (couldBePasswordOrPhrase(value.replace(/^[a-z\d]{6}\./, '')))
      cells.push({ start: at + cell.start, end: at + cell.end });
  }
  return cells;
}

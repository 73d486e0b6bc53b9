import type { Span } from '../bodies/bytes';
import { endOfBrackets, endOfLine, endOfQuoted, leavesUnder, lineBefore, matchAt, QUOTE, wordsIn } from './extent';
import { NAME_PARTS, type SecretKey, secretKey } from './key-names';
import { type Link, linkAt } from './links';
import { couldBeKey, couldBePassword, isStandIn, standsOut } from './looks';
import { type Cued, cued, endOf, type Search } from './search';
import type { Confidence, Secret } from './secret';

const nameEnding = (parts: readonly string[]): Cued =>
  cued(parts, new RegExp(String.raw`(?:${parts.join('|')})(?:[\w.-]{0,48}\w)?`, 'iy'));
const NAME_ENDINGS = { certain: nameEnding(NAME_PARTS.certain), likely: nameEnding(NAME_PARTS.likely) };
const NAME_START = /(?<=(?<start>[\w.-]{0,48}))/y;
// White space, a quote or an escape; the next pair of a connection string or a struct; the brackets that close one
const END_OF_VALUE =
  /\s|["'`](?![^\s,;:)\]}"'\\]{3})|\\(?:[\\"'nrt]|u0026)|[,;&](?:[A-Z][a-z]{1,16} (?=[A-Z]))?[\w.-]{1,64}[:=]|[,;)\]}]{1,16}(?=[\s"'\\]|$)|[\]}]{1,16},|<\//g;
const END_OF_PARAMETER = /[\s"'\\&#>]/g;
// A comment, the next column, or the end of the line
const END_OF_SETTING = /[ \t]{1,80}#|[ \t]{2}| \[truncated |[,;]?[ \t\r]{0,80}(?:\n|$)/g;
const END_OF_ELEMENT = /\]\]>|[<\r\n]/g;
const LINE_ENDS = /[,;]?[ \t\r|]{0,80}(?:\n|$)/y;
// …, host: db   …}
const PAIRS_GO_ON = /,? [\w-]{1,32}[:=]| ?[\]}]/y;
// ["a","b"]   []string{"a"}   map[ci:a]   {'ci': 'a'}   &Token{
const COLLECTION = /(?:\[\]\w{1,8}|map|&?[A-Z][\w.]{0,64})?(?<bracket>[[{])/y;
// {'value': 'x', 'name': '
const VALUE_FIRST = new RegExp(
  String.raw`\bvalue(?:${QUOTE})?: ?u?(?:${QUOTE})?(?<value>[^\s"'\\]{1,128})(?=(?:${QUOTE})?,?\s{0,80}u?(?:${QUOTE})?name(?:${QUOTE})?: ?u?(?:${QUOTE})?$)`,
);
// A line of source in a traceback: token = self.load_token(path)
const CODE = /^(?:(?:yield|await) |self\.|[a-z_][\w.]{0,64}[([].*[,()\]]$)/;
const LOOK_BACK = 128;
const LONGEST_COLLECTION = 4096;
const PROSE_CHARACTERS = 100;
/** A pillar is a Python dictionary, in which a key named `secret` holds one. In Kubernetes such a key names one. */
const PILLAR_SECRET: SecretKey = { what: 'secret key', confidence: 'certain' };

interface Pair {
  readonly text: string;
  /** The start of the line, or as much of it as matters, up to the name. */
  readonly before: string;
  readonly name: string;
  readonly key: SecretKey;
  readonly link: Link;
}

/** Secrets that are known by the name of their key, flag, element or variable. */
export function findPairs(search: Search, least: Confidence): Secret[] {
  const found: Secret[] = [];
  const ending = NAME_ENDINGS[least];
  /** Blocks and collections nest. To read the inner ones again would not be linear. */
  let collectedTo = 0;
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
      if (least === 'certain' || (link.end < collectedTo && key.confidence === 'possible')) continue;
      const { spans, end } = link.kind === 'block' ? valuesBelow(pair) : valuesInBrackets(pair);
      add(spans);
      collectedTo = end;
      if (key.confidence !== 'possible' && spans.length > 0 && end - link.end > LOOK_BACK) done = end;
      continue;
    }
    const value = { start: link.end, end: endOfValue(pair) };
    const confidence = judge(pair, value);
    if (confidence === 'certain' || (confidence && least === 'likely')) add([value]);
    else if (least === 'likely') add(valuesNearby(pair, match.index));
    // A value that is no secret may hold another pair. To look into every long one again would not be linear.
    if (confidence) done = value.end;
  }
  return found;
}

function pairAt(text: string, index: number, end: number): Pair | undefined {
  const name = (matchAt(NAME_START, text, index)?.groups?.start ?? '') + text.slice(index, end);
  let key = name === 'secret' && text[end] === "'" ? PILLAR_SECRET : secretKey(name);
  const link = key && linkAt(text, end);
  if (!key || !link) return undefined;
  const before = lineBefore(text, end - name.length, LOOK_BACK);
  // /etc/passwd: …   system:bootstrap:token:…
  if (/[\w.]\/$/.test(before) || (before.endsWith(':') && link.kind === 'colon' && !/\d:$/.test(before)))
    return undefined;
  // API key: …   Unseal Key 1: …
  if (/^key$/i.test(name) && /[a-z] $/i.test(before)) {
    const spoken = secretKey(`${before.slice(-16)}${name}`);
    if (spoken?.confidence !== 'possible') key = spoken && { what: spoken.what, confidence: 'likely' };
  }
  return key && { text, before, name, key, link };
}

/** The name is the first thing on its line, as in YAML, an INI file, a diff of one or `kubectl describe`. */
const startsLine = ({ before }: Pair): boolean => /^[\s|+-]*["']?$/.test(before);
const isFlag = ({ name }: Pair): boolean => /^--?[a-z]/i.test(name) && !/^-[A-Z][A-Z]/.test(name);

function opensCollection({ text, link }: Pair): boolean {
  if (link.open || (link.kind !== 'colon' && link.kind !== 'assignment')) return false;
  return matchAt(COLLECTION, text, link.end) !== null && !/^\{[{%]/.test(text.slice(link.end, link.end + 2));
}

function endOfValue(pair: Pair): number {
  const { text, before, link, key } = pair;
  // Only its look could give it away, and a secret's look is that of one word.
  const limit = key.confidence === 'possible' ? link.end + LONGEST_COLLECTION : text.length;
  const rest = text.slice(0, limit);
  if (link.open) return endOfQuoted(rest, link.end, link.open);
  const isSetting = startsLine(pair) && /^(?::| +=) /.test(link.text.replace(/^["']/, ''));
  let end = isSetting || /^\r?\n.*value: /.test(link.text) ? END_OF_SETTING : END_OF_VALUE;
  if (link.text.includes('>') && link.kind !== 'assignment') end = END_OF_ELEMENT;
  else if (/[?&]$/.test(before)) end = END_OF_PARAMETER;
  return matchAt(end, rest, link.end)?.index ?? rest.length;
}

/** Tells an assignment from prose such as `invalid token: expired`. */
function judge(pair: Pair, { start, end }: Span): Confidence | undefined {
  const { text, key, link } = pair;
  const value = text.slice(start, Math.min(end, start + 256));
  // -----BEGIN is found as a key.
  if (link.kind === 'end' || isStandIn(value) || value.startsWith('-----') || (link.text === ' = ' && CODE.test(value))) return undefined;
  if (key.confidence === 'possible') {
    const isParameter = /[?&]$/.test(pair.before) && couldBePassword(value);
    return isParameter || (link.kind === 'space' ? standsOut(value) : couldBeKey(value)) ? 'likely' : undefined;
  }
  const bySyntax = link.open || !/^[-[{(|>&=]|:$/.test(value) ? judgeSyntax(pair, value, end) : undefined;
  if (bySyntax) return key.confidence === 'certain' ? bySyntax : 'likely';
  const isSpoken = link.kind === 'colon' || link.kind === 'assignment' || key.what === 'password';
  return (isSpoken ? couldBePassword(value) : couldBeKey(value)) ? 'likely' : undefined;
}

function judgeSyntax(pair: Pair, value: string, end: number): Confidence | undefined {
  const { text, before, name, link } = pair;
  const endsLine = matchAt(LINE_ENDS, text, end + (link.open?.length ?? 0)) !== null;
  switch (link.kind) {
    case 'member':
    case 'assignment':
      return 'certain';
    case 'tag':
      return /<(?:\w{1,16}:)?$/.test(before) ? 'likely' : undefined;
    case 'comma':
      return isFlag(pair) || (link.open && /\( ?[ub]?\\*["']$/.test(before)) ? 'likely' : undefined;
    case 'next line':
      return isFlag(pair) && !/ -{1,80}$|\n-{2}$/.test(link.text.replace(/- $/, '')) ? 'likely' : undefined;
    case 'space':
      if (isFlag(pair)) return name.startsWith('--') && (link.open || !/^[a-z]+$/.test(value)) ? 'certain' : 'likely';
      // requirepass x   {DB_PASSWORD x nil}   ENV DB_PASSWORD x
      if (/^[A-Z\d]+_[A-Z\d_]+$/.test(name) && (before.endsWith('{') || /(?:ENV|set|env) $/.test(before)))
        return 'likely';
      return startsLine(pair) && endsLine && !/^[A-Z]?[a-z]+$/.test(name + value) ? 'likely' : undefined;
    default:
      // secret "db-password": not found
      if (link.quotedName) return link.open ? 'certain' : /^\d{4,64}$/.test(value) ? 'likely' : undefined;
      if (startsLine(pair)) return link.open || !value.includes(' ') ? 'certain' : 'likely';
      if (/^:(?:\\*")?$/.test(link.text)) return /^[A-Z]/.test(name) ? 'certain' : 'likely';
      // X-Auth-Token: x   db_password: x
      if (
        link.open
          ? !value.includes(' ')
          : /_|-[A-Z]/.test(name) && (endsLine || !/^[a-z]+$/.test(value) || /^[A-Z]/.test(name))
      )
        return 'likely';
      // user: app password: x host: db   {user: app, password: x}
      return /(?:: \S{1,64}|[{,]) ?$/.test(before) && (matchAt(PAIRS_GO_ON, text, end) || /, $/.test(before))
        ? 'likely'
        : undefined;
  }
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
  const lead = /name\W{1,12}$/.test(before) ? text.slice(Math.max(0, index - 2 * LOOK_BACK), index) : '';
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

import { closingQuote, unescapeMapped, unescapeText } from '../core/text/escapes';
import type { MappedText } from '../core/text/mapped-text';
import type { Range } from '../core/text/position';
import { type Decoded, Progress } from './decoded';
import { decodeJsonAt } from './json';
import { type Entry, list, mapping, type Scalar, scalar, type Value } from './value';

/** A Go struct or a JSON document in the middle of a message. */
export interface Embedded {
  /** `Pod`, where Go printed the type's name. */
  readonly type: string | null;
  readonly decoded: Decoded;
  readonly range: Range;
  readonly length: number;
}

// &Pod{ObjectMeta:   v1.Pod{TypeMeta:   {Phase:Running   {"metadata":   "{\"metadata\":   or any other quote
const START = /&?(?<type>(?<![\w.])[A-Za-z][\w.]{0,80})?\{(?=[A-Z]\w{0,80}:)|(?<json>\{(?="))|(?<quote>(?<!\\)")/g;
const DEEPEST_QUOTING = 4;
/** A shorter one reads well enough where it stands. */
const SHORTEST = 40;

/** The outermost structs and documents of a text, in order. */
export function findEmbedded(mapped: MappedText, quoting: number = 0): Embedded[] {
  const { text } = mapped;
  const found: Embedded[] = [];
  const start = new RegExp(START);
  for (let match = start.exec(text); match; match = start.exec(text)) {
    const { type, json, quote } = match.groups ?? {};
    const { index } = match;
    if (quote) {
      const close = closingQuote(text, index);
      const inside = mapped.slice(index + 1, close);
      // A quote that never closes, or that closes in the middle of a struct, is only a character.
      if (!inside.text.includes('\\"') || quoting >= DEEPEST_QUOTING) continue;
      for (const embedded of findEmbedded(unescapeMapped(inside), quoting + 1)) found.push(embedded);
      start.lastIndex = close + 1;
      continue;
    }
    const progress = new Progress();
    const value = json ? decodeJsonAt(text, index, progress) : decodeGoValue(text, index, progress);
    const length = value.end - index;
    start.lastIndex = Math.max(start.lastIndex, value.end);
    if (length < SHORTEST) continue;
    const decoded: Decoded = {
      encoding: json ? 'json' : 'go',
      objects: [value],
      length,
      size: null,
      stop: progress.stop,
      notes: [],
    };
    found.push({ type: type ?? null, decoded, range: mapped.rangeOf(index, value.end), length });
  }
  return found;
}

// Go prints a struct in three ways, none of them meant to be read back:
//   %+v       {Phase:Running Conditions:[{Type:Ready Status:True}] Labels:map[app:web]}
//   %#v       v1.Pod{Spec:v1.PodSpec{NodeName:"n1", Volumes:[]v1.Volume(nil)}}
//   String()  &Pod{Spec:PodSpec{NodeName:n1,Volumes:[]Volume{},},}
// A value with a type name separates its members by commas; one without, by spaces.
const OPENER = /&?(?:(?<type>(?:\[\]|map\[[\w.]{1,80}\]|\*){0,4}[A-Za-z][\w.]{0,80}(?: \{\})?)?\{|(?<map>map)?\[)/y;
const FIELD = /(?<key>[A-Z]\w{0,80}):/y;
const MAP_KEY = /"?(?<key>[^\s:,"{}[\]]{1,320})"?:/y;
/** What ends a value that has no quotes or brackets of its own. */
const SEPARATORS = {
  typedStruct: /,(?: ?[A-Z]\w{0,80}:|\}|$)/y,
  typedMap: /,(?: ?"?[^\s:,"{}[\]]{1,320}"?:|\}|$)/y,
  typedList: /,/y,
  struct: / [A-Z]\w{0,80}:/y,
  map: / [^\s:,"{}[\]]{1,320}:/y,
  list: / /y,
} as const;
type Style = keyof typeof SEPARATORS;
// nil  <nil>  (*bool)(nil)  []string(nil)
const NIL = /^(?:nil|<nil>|[\w.*()[\]]{1,160}\(nil\))$/;

/** The Go value that starts at `start`. All its scalars but nil, numbers and booleans stay the text that Go printed. */
function decodeGoValue(text: string, start: number, progress: Progress): Value {
  let at = start;

  function match(pattern: RegExp, index: number = at): RegExpExecArray | null {
    pattern.lastIndex = index;
    return pattern.exec(text);
  }

  function styleOf(opener: RegExpExecArray): Style | undefined {
    const { type, map } = opener.groups ?? {};
    const inside = opener.index + opener[0].length;
    if (opener[0].endsWith('[')) return map ? 'map' : 'list';
    if (type?.startsWith('[]')) return 'typedList';
    if (type?.startsWith('map[')) return 'typedMap';
    if (text[inside] === '}' || match(FIELD, inside)) return type ? 'typedStruct' : 'struct';
    // Without names, as in {web default 12}, nothing tells where one field ends.
    if (!type) return undefined;
    return match(MAP_KEY, inside) ? 'typedMap' : 'typedList';
  }

  function value(lead: number, around: Style, depth: number): Value {
    if (!progress.admit(depth, at)) return scalar({ lead, start: at, end: at }, '', true);
    const from = at;
    const opener = match(OPENER);
    const style = opener && styleOf(opener);
    if (!opener || !style) return plain(lead, around);
    at += opener[0].length;
    const collection = members(lead, from, style, depth);
    if (progress.stopped || depth === 0 || endsValue(around)) return collection;
    // It was only text that starts with a bracket: `[a b] is not ready`.
    plain(lead, around);
    return scalar({ lead, start: from, end: at }, literal(text.slice(from, at)), progress.stopped);
  }

  function members(lead: number, from: number, style: Style, depth: number): Value {
    const isList = style === 'list' || style === 'typedList';
    const entries: Entry[] = [];
    while (at < text.length && !isCloser(text[at]) && !progress.stopped) {
      const memberLead = at;
      const key = isList ? null : match(style === 'struct' || style === 'typedStruct' ? FIELD : MAP_KEY);
      at += key?.[0].length ?? 0;
      if (style === 'typedMap' && text[at] === ' ') at++;
      entries.push({ key: key?.groups?.key ?? '', value: value(memberLead, style, depth + 1) });
      if (text[at] === ',') at++;
      if (text[at] === ' ') at++;
    }
    if (at >= text.length) progress.halt('cut', at);
    else if (!progress.stopped) at++;
    const place = { lead, start: from, end: at };
    const items = entries.map((entry) => entry.value);
    return isList ? list(place, items, progress.stopped) : mapping(place, entries, progress.stopped);
  }

  function plain(lead: number, around: Style): Scalar {
    const from = at;
    const close = text[at] === '"' ? closingQuote(text, at) : -1;
    if (close >= 0) at = Math.min(close + 1, text.length);
    const isQuoted = close >= 0 && endsValue(around);
    for (let open = 0; at < text.length && (open > 0 || !endsValue(around)); at++) {
      if (text[at] === '{' || text[at] === '[') open++;
      else if (isCloser(text[at])) open--;
    }
    if (at >= text.length) progress.halt('cut', at);
    const content = isQuoted ? unescapeText(text.slice(from + 1, close)) : literal(text.slice(from, at));
    return scalar({ lead, start: from, end: at }, content, progress.stopped);
  }

  function endsValue(style: Style): boolean {
    const next = text[at];
    return (
      next === undefined || isCloser(next) || ((next === ',' || next === ' ') && match(SEPARATORS[style]) !== null)
    );
  }

  return value(start, 'list', 0);
}

function isCloser(character: string | undefined): boolean {
  return character === '}' || character === ']';
}

function literal(text: string): Scalar['value'] {
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^-?(?:0|[1-9]\d{0,14})$/.test(text)) return Number(text);
  return NIL.test(text) ? null : text;
}

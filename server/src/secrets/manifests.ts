import type { Span } from '../bodies/bytes';
import { memberOf, type Scalar, textOf, type Value } from '../bodies/value';
import { closingBracket, endOfQuoted, leavesUnder, lineBefore, matchAt, QUOTE } from './extent';
import { fitsHint, secretKey } from './key-names';
import { isBase64OfText, isMasked, isStandIn } from './looks';
import { cued, endOf, SECRET_VALUE, type Search, type Secret } from './search';

// The data of a Secret in plain text: as JSON or YAML, in a diff, or as Go or Python prints it.

// "data":{   'string_data': {   Data:map[string][]byte{   data:map[   data = {   data:⏎
const DATA = cued(
  ['data'],
  new RegExp(
    String.raw`[dD]ata(?<=(?<![\w.:/])(?<name>[dD]ata|[sS]tring(?:D|_d)ata))(?:${QUOTE})? ?[:=] ?` +
      String.raw`(?:(?<block>[ \r]{0,80}\n)|\s{0,80}(?:map\[string\][\w[\] ]{1,16}(?:\{\})?\{|map\[|\{))`,
    'y',
  ),
);
// "tls.key": "   conn:   'conn': b'   conn: []byte{
const ENTRY = new RegExp(
  String.raw`(?: -> "[^"\n]{0,4096}")?[\s,+~-]{0,120}[ub]?(?:${QUOTE})?[\w.-]{1,253}(?:${QUOTE})? {0,64}[:=] ?(?:[ub]?(?<open>${QUOTE})|(?<bytes>(?:\[\]\w{4,5})?[[{]))?`,
  'y',
);
const BARE_VALUE = /[^\s,\]}]*/y;
// "kind":"Secret"   kind: Secret   Kind=Secret
const KIND = new RegExp(
  String.raw`\b[kK]ind(?:${QUOTE})? ?[:=]\s{0,80}u?(?:${QUOTE})?(?<kind>[A-Z]\w{1,63})|[&.](?<type>Secret|ConfigMap)\{`,
  'g',
);
// What may stand between data and kind, where the keys are sorted
const UP_TO_KIND = /^[\s\\"',\]}+-]*(?:immutable\W{1,12}\w{4,5}[\s\\"',+-]*)?u?['"]?$/;
// {"apiVersion":"v1","
const SORTED = /\{\s{0,80}\\{0,7}"apiVersion\\{0,7}": ?\\{0,7}"v1\\{0,7}",\s{0,80}\\{0,7}"$/;
// Resource=secrets   /secrets/db   patch secret db   Secret (v1) has changed   "kubernetes_secret"
const SPOKEN_OF = /(?:\b|_|V1)secrets?(?:\b|_v1)/i;
// {"op":"replace","path":"/data/conn","value":"
const PATCH = cued(
  ['/data', '/stringData'],
  new RegExp(String.raw`/(?:data|stringData)/[\w.~-]{1,253}${QUOTE}, ?${QUOTE}value${QUOTE}: ?(?<open>${QUOTE})`, 'y'),
);
/** How far from its data the kind of a manifest is looked for. */
const REACH = 2048;

export function findManifestSecrets(search: Search): Secret[] {
  const { text } = search;
  const found: Secret[] = [];
  const keep = (data: Span, name: string, values: readonly Span[]): void => {
    const shown = values.filter(({ start, end }) => !isMasked(text.slice(start, end)));
    if (shown.length === 0 || (!/^string/i.test(name) && !isOfSecret(text, data, shown))) return;
    for (const { start, end } of shown) found.push({ start, end, what: SECRET_VALUE });
  };
  let done = 0;
  for (let match = search.first(DATA, done); match; match = search.first(DATA, done)) {
    done = endOf(match);
    const { name = '', block } = match.groups ?? {};
    const start = match.index + 'data'.length - name.length;
    const before = lineBefore(text, start, 256);
    if (block && !/^[\s+-]*$/.test(before)) continue;
    const { leaves, end } = block ? leavesUnder(text, done, before.length, 'anything') : entriesAt(text, done);
    keep({ start, end }, name, leaves);
    done = Math.max(done, end);
  }
  for (const match of search.all(PATCH)) {
    const value = { start: endOf(match), end: endOfQuoted(text, endOf(match), match.groups?.open ?? '"') };
    keep(value, match[0].slice(1), [value]);
  }
  return found;
}

function entriesAt(text: string, from: number): { leaves: Span[]; end: number } {
  const leaves: Span[] = [];
  let at = from;
  for (let entry = matchAt(ENTRY, text, at); entry; entry = matchAt(ENTRY, text, at)) {
    const { open, bytes } = entry.groups ?? {};
    // An object: this is the data of something else, which may hold a Secret further in.
    if (bytes === '{') break;
    const start = at + entry[0].length;
    let end = start + (open || bytes ? 0 : (matchAt(BARE_VALUE, text, start)?.[0].length ?? 0));
    if (open) end = endOfQuoted(text, start, open);
    else if (bytes) end = closingBracket(text, start - 1, text.length);
    if (open || !/^(?:null|None|<nil>)$/.test(text.slice(start, end))) leaves.push({ start, end });
    at = Math.min(text.length, end + (open?.length ?? (bytes ? 1 : 0)));
  }
  return { leaves, end: at };
}

/** The nearest kind decides. Without one, it is enough that a Secret is spoken of, or that the values are base64. */
function isOfSecret(text: string, data: Span, values: readonly Span[]): boolean {
  const before = text.slice(Math.max(0, data.start - REACH), data.start);
  const after = text.slice(data.end, data.end + REACH);
  const next = matchAt(KIND, after, 0);
  if (next?.groups?.kind && UP_TO_KIND.test(after.slice(0, next.index))) return next.groups.kind === 'Secret';
  // With its keys sorted and cut off before its kind, it may be a Secret.
  if (SORTED.test(before.slice(-256))) return true;
  KIND.lastIndex = 0;
  // An owner's kind stands between a Secret's own and its data.
  const kinds = Array.from(before.matchAll(KIND), ({ groups }) => groups?.kind ?? groups?.type ?? '');
  const kind = kinds.findLast((it) => /^(?:Secret|ConfigMap)/.test(it));
  if (kind) return kind.startsWith('Secret');
  // Only a Secret has bytes as its Data, in Go.
  if (values.every(({ start }) => /[[{]/.test(text.charAt(start - 1)) && /\d/.test(text.charAt(start)))) return true;
  if (values.every(({ start, end }) => isBase64OfText(text.slice(start, end)))) return true;
  return !next?.groups?.kind?.startsWith('ConfigMap') && SPOKEN_OF.test(before.slice(-512) + after.slice(0, 512));
}

/** A string of a decoded object, with what it is if its place alone makes it a secret. */
export type VisitString = (value: Scalar, what: string | undefined) => void;

const SECRET_DATA = new Set(['data', 'stringData']);
// /data/password, in a JSON patch
const DATA_POINTER = /^\/(?:data|stringData)(?:\/|$)/;

/** Visits every string. `maybeSecret` says how to take an object that does not name its kind, such as a patch. */
export function visitStrings(root: Value, maybeSecret: boolean, visit: VisitString): void {
  function walk(value: Value, key: string, isSecret: boolean, inData: boolean): void {
    if (value.type === 'scalar') {
      if (typeof value.value !== 'string') return;
      // A cut can leave bytes, or half of one, that are too few to show in the value.
      const isHarmless = !value.cut && (inData ? isMasked(value.value) : isStandIn(value.value));
      visit(value, isHarmless ? undefined : inData ? SECRET_VALUE : whatUnder(key, value.value));
    } else if (value.type === 'list') {
      // ["--password", "hunter2"]
      const flagOf = (item: Value | undefined): string => textOf(item)?.match(/^--[\w-]+$/)?.[0] ?? '';
      for (const [index, item] of value.items.entries()) {
        walk(item, flagOf(item) ? '' : flagOf(value.items[index - 1]), isSecret, inData);
      }
    } else {
      const kind = textOf(value, 'kind');
      const holdsSecrets = kind ? kind === 'Secret' || kind === 'SecretList' : isSecret;
      const patchesData = DATA_POINTER.test(textOf(value, 'path') ?? '') && memberOf(value, 'op') !== undefined;
      for (const entry of value.entries) {
        const isData = holdsSecrets && (SECRET_DATA.has(entry.key) || (patchesData && entry.key === 'value'));
        // {"name": "DB_PASSWORD", "value": "hunter2"}
        const name = entry.key === 'value' ? (textOf(value, 'name') ?? '') : entry.key;
        walk(entry.value, name, holdsSecrets, inData || isData);
      }
    }
  }
  walk(root, '', maybeSecret, false);
}

function whatUnder(name: string, value: string): string | undefined {
  const key = secretKey(name);
  return key?.confidence !== 'possible' || fitsHint(name, value) ? key?.what : undefined;
}

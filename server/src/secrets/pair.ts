import { endOfQuoted, lineBefore, matchAt } from './extent';
import { type SecretKey, secretKey } from './key-names';
import { type Link, linkAt } from './links';

const NAME_START = /(?<=(?<start>[\w.-]{0,48}))/y;
// White space, a quote or an escape; the next pair of a connection string or a struct; the brackets that close one
const END_OF_VALUE =
  /\s|["'`](?![^\s,;:)\]}"'\\]{3})|\\(?:[\\"'nrt]|u0026)|[,;&](?:[A-Z][a-z]{1,16} (?=[A-Z]))?[\w.-]{1,64}[:=]|[,;)\]}]{1,16}(?=[\s"'\\]|$)|[\]}]{1,16},|<\//g;
const END_OF_PARAMETER = /[\s"'\\&#>]/g;
// A comment, the next column, or the end of the line
const END_OF_SETTING = /[ \t]{1,80}#|[ \t]{2}| \[truncated |[,;]?[ \t\r]{0,80}(?:\n|$)/g;
const END_OF_ELEMENT = /\]\]>|[<\r\n]/g;
// /etc/   https://db/api/   C:\keys\, but not the prefix of an annotation
const IN_PATH = /\/[\w.:-]{0,128}\/$|[\s"'=]\.{0,2}\/$|\b[A-Z]:\\[^\s"']{0,128}\\$/;
const LOOK_BACK = 128;
/** A pillar is a Python dictionary, in which a key named `secret` holds one. In Kubernetes such a key names one. */
const PILLAR_SECRET: SecretKey = { what: 'secret key', confidence: 'certain' };

/** A name that may be that of a secret, and the link to its value. */
export interface Pair {
  readonly text: string;
  /** The start of the line, or as much of it as matters, up to the name. */
  readonly before: string;
  readonly name: string;
  readonly key: SecretKey;
  readonly link: Link;
}

/** The pair whose name has its telling part at `index`, and ends at `end`. */
export function pairAt(text: string, index: number, end: number): Pair | undefined {
  const name = (matchAt(NAME_START, text, index)?.groups?.start ?? '') + text.slice(index, end);
  let key = name === 'secret' && text[end] === "'" ? PILLAR_SECRET : secretKey(name);
  const link = key && linkAt(text, end);
  if (!key || !link) return undefined;
  const before = lineBefore(text, end - name.length, LOOK_BACK);
  // /etc/passwd: …   system:bootstrap:token:…
  if (IN_PATH.test(before) || (before.endsWith(':') && link.kind === 'colon' && !/\d:$/.test(before))) return undefined;
  // API key: …   Unseal Key 1: …
  if (/^key$/i.test(name) && /[a-z] $/i.test(before)) {
    const spoken = secretKey(`${before.slice(-16)}${name}`);
    if (spoken?.confidence !== 'possible') key = spoken && { what: spoken.what, confidence: 'likely' };
  }
  return key && { text, before, name, key, link };
}

/** The name is the first thing on its line, as in YAML, an INI file, a diff of one or `kubectl describe`. */
export const startsLine = ({ before }: Pair): boolean => /^[\s|+-]*["']?$/.test(before);
export const isFlag = ({ name }: Pair): boolean => /^--?[a-z]/i.test(name) && !/^-[A-Z][A-Z]/.test(name);

export function endOfValue(pair: Pair, limit: number): number {
  const { text, before, link } = pair;
  const rest = text.slice(0, limit);
  if (link.open) return endOfQuoted(rest, link.end, link.open);
  const isSetting = startsLine(pair) && /^(?::| +=) /.test(link.text.replace(/^["']/, ''));
  let end = isSetting || /^\r?\n.*value: /.test(link.text) ? END_OF_SETTING : END_OF_VALUE;
  if (link.text.includes('>') && link.kind !== 'assignment') end = END_OF_ELEMENT;
  else if (/[?&]$/.test(before)) end = END_OF_PARAMETER;
  return matchAt(end, rest, link.end)?.index ?? rest.length;
}

import type { Span } from '../bodies/bytes';
import { endOfQuoted, lineBefore, matchAt, QUOTE } from './extent';
import { fitsHint, type SecretKey, secretKey } from './key-names';
import { couldBePassword, couldBePasswordOrPhrase, couldBeSecret, isStandIn, standsOut } from './looks';
import type { Confidence } from './search';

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

/** The pair whose name has its key word at `index`, and ends at `end`. */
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
const isFlag = ({ name }: Pair): boolean => /^--?[a-z]/i.test(name) && !/^-[A-Z][A-Z]/.test(name);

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

type LinkKind = 'member' | 'assignment' | 'block' | 'colon' | 'comma' | 'tag' | 'next line' | 'space' | 'end';

/** What joins a name to its value. */
interface Link {
  readonly kind: LinkKind;
  /** As it is written, with the quote that closes the name. */
  readonly text: string;
  readonly quotedName: boolean;
  /** The quote that opens the value, with its backslashes. */
  readonly open: string | undefined;
  /** Where the value starts. */
  readonly end: number;
}

const CLOSE = `(?<close>${QUOTE})?`;
const BLANKS = '[ \\t]{0,80}';
const LINE_BREAK = String.raw`[ \t\r]{0,8}\n[ \t+-]{0,80}`;
// "   u'   SecretStr('   []byte("
const OPEN = String.raw`(?:(?:[ub]|'(?='\w)|[\w.[\]]{1,24}\(b?)?(?<open>${QUOTE}))?`;

const link = (source: string): RegExp => new RegExp(source + OPEN, 'y');

/** The first that fits decides. */
const LINKS: readonly (readonly [LinkKind, RegExp])[] = [
  // DB_PASSWORD","value":"x   DB_PASSWORD,Value:x   password" value="x   password</name><value>x
  [
    'member',
    link(
      String.raw`${CLOSE}(?:</\w{1,16}>|,)?(?:${LINE_BREAK}| ?)(?:<|u?${QUOTE})?(?:Parameter)?[vV]alue(?:${QUOTE})?(?: ?[:=]|>)${BLANKS}`,
    ),
  ],
  // password=x   'password' => 'x   conf["password"] = "x   password := "x
  ['assignment', link(String.raw`${CLOSE}\]?(?:=(?![>= \t])|${BLANKS}(?:=>|:=|==?|->)${BLANKS})`)],
  // password:⏎   password: |⏎
  ['block', new RegExp(String.raw`${CLOSE}:${BLANKS}(?:[|>][-+]?\d?)?[ \t\r]{0,8}\n`, 'y')],
  // password: x   "password":"x   Password:x
  ['colon', link(`${CLOSE}${BLANKS}:${BLANKS}`)],
  // ('password', 'x   "--password","x
  ['comma', link(`${CLOSE},(?:${LINE_BREAK}| ?)`)],
  // <password>x   <password encrypted="no"><![CDATA[x
  ['tag', /(?: [\w:]{1,32}="[^"<>\n]{0,64}"){0,4}>\s{0,80}(?:<!\[CDATA\[)?/y],
  // --password⏎ - x   --password \⏎ x
  ['next line', link(String.raw`${CLOSE}(?: \\)?${LINE_BREAK}`)],
  // --password x   requirepass x   | password | x
  ['space', link(String.raw`${CLOSE}[ \t]{1,80}(?:\|${BLANKS})?`)],
  // 'name': 'DB_PASSWORD'}, whose value came first
  ['end', new RegExp(`${CLOSE}\\}`, 'y')],
];

function linkAt(text: string, index: number): Link | undefined {
  for (const [kind, pattern] of LINKS) {
    const match = matchAt(pattern, text, index);
    if (!match) continue;
    const { close, open } = match.groups ?? {};
    return { kind, text: match[0], quotedName: close !== undefined, open, end: pattern.lastIndex };
  }
  return undefined;
}

const LINE_ENDS = /[,;]?[ \t\r|]{0,80}(?:\n|$)/y;
// …, host: db   …}
const PAIRS_GO_ON = /,? [\w-]{1,32}[:=]| ?[\]}]/y;
// A line of source in a traceback: token = self.load_token(path)
const CODE = /^(?:(?:yield|await) |self\.|[a-z_][\w.]{0,64}[([].*[,()\]]$)/;
// --next-flag   (sensitive   [hidden]   &Token{   |   next:
const NO_VALUE = /^--?[a-z-]*(?:=|$)|^[[({][A-Za-z]*(?:[\])}]|$| )|^&[A-Za-z.]+\{|^[|>=][-+]?$|:$/;

// cAdvisor's, which every kubelet prints among its flags
const PUBLIC_DEFAULT = /^--storage[-_]driver[-_]password=root$/;

/** Tells an assignment from prose such as `invalid token: expired`. */
export function judgePair(pair: Pair, { start, end }: Span): Confidence | undefined {
  const { text, name, key, link } = pair;
  const value = text.slice(start, end);
  // -----BEGIN is found as a key.
  if (link.kind === 'end' || isStandIn(value) || value.startsWith('-----') || (link.text === ' = ' && CODE.test(value)))
    return undefined;
  if (key.confidence === 'possible') {
    const isParameter = (isFlag(pair) || /[?&]$/.test(pair.before)) && couldBePassword(value);
    if (link.kind === 'space' && !startsLine(pair) && !isFlag(pair)) return standsOut(value) ? 'likely' : undefined;
    return isParameter || fitsHint(name, value) ? 'likely' : undefined;
  }
  const bySyntax = link.open || !NO_VALUE.test(value) ? judgeSyntax(pair, value, end) : undefined;
  if (bySyntax) return key.confidence === 'certain' && !PUBLIC_DEFAULT.test(`${name}=${value}`) ? bySyntax : 'likely';
  if (key.what === 'password') return couldBePasswordOrPhrase(value) ? 'likely' : undefined;
  const isSpoken = link.kind === 'colon' || link.kind === 'assignment';
  return (isSpoken ? couldBePassword(value) : couldBeSecret(value)) ? 'likely' : undefined;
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
      if (link.open) return value.includes(' ') ? undefined : 'likely';
      // X-Auth-Token: x   db_password: x
      if (/_|-[A-Z]/.test(name) && (endsLine || !/^[a-z]+$/.test(value) || /^[A-Z]/.test(name))) return 'likely';
      // user: app password: x host: db   {user: app, password: x}
      return /(?:: \S{1,64}|[{,]) ?$/.test(before) && (matchAt(PAIRS_GO_ON, text, end) || /, $/.test(before))
        ? 'likely'
        : undefined;
  }
}

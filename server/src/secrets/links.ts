import { matchAt, QUOTE } from './extent';

type LinkKind = 'member' | 'assignment' | 'block' | 'colon' | 'comma' | 'tag' | 'next line' | 'space' | 'end';

/** What joins a name to its value. */
export interface Link {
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

export function linkAt(text: string, index: number): Link | undefined {
  for (const [kind, pattern] of LINKS) {
    const match = matchAt(pattern, text, index);
    if (!match) continue;
    const { close, open } = match.groups ?? {};
    return { kind, text: match[0], quotedName: close !== undefined, open, end: pattern.lastIndex };
  }
  return undefined;
}

import type { Claim, Format } from '../../../core/records/format';
import { type Level, levelNamed } from '../../../core/records/record';
import { TextRecord } from '../../../core/records/text-record';
import { ISO_STAMP, type Payload } from '../../../core/wrappers/wrapper';
import { isExceptionLine, withRootCause } from './stacks';
import { levelByWording } from './tool-error';

const LONG = 'TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|FATAL|CRIT(?:ICAL)?|D?PANIC|SEVERE|EMERG|ALERT';
const UPPER = `${LONG}|TRC|DBG|INF|WRN|FTL`;
const ANY_CASE = `${UPPER}|${LONG.toLowerCase()}|Error|Warning|Note`;

/** The first level word of a line. Quotes or pairs before it make it a part of some message. */
const LEVEL_WORD = new RegExp(
  String.raw`^(?!##)(?<before>[^"'\x60=]{0,140}?)(?:${[
    // [WARNING]: text     [ warn] text     [core:error] text     <error> text     kubeadm's [ERROR Port-6443]: text
    String.raw`(?:\[ ?(?:\w{1,20}:)?|<(?=[a-z]{4,5}> ))(?<bracketed>${ANY_CASE})(?: {0,8}[\]>]:? {0,4}|(?<=[A-Z]{4}) (?=[\w/.-]{1,120}\]: ))`,
    // ERROR text     - ERROR - text     |ERR|text     ERROR:root:text     ERROR/MainProcess] text     LOG:  text
    String.raw`(?<![^\s|])(?<bare>${UPPER}|LOG(?=: {2}))(?<after>:[\w.]{1,80}:|(?:/[\w-]{1,40})?\] | {0,8}\| ?| {1,8}--? |:?\s{1,8})(?=[^\s:])`,
  ].join('|')})`,
);
// etcd before 3.5 and Rook:  E | etcdserver: text     Telegraf:  E! text     .NET:  fail: Shop.Cart[0]
const LEVEL_FIRST =
  /^(?:(?<letter>[DINWEC])(?: \||!) |(?<word>dbug|info|warn|fail|crit): (?=[\w.]{1,200}\[\d{1,9}\]$))/;

const GO_STAMP = String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d(?:\.\d{1,9})?`;
const TIME = /\d:\d\d(?::\d\d|[AP]M)/;
const BRACKETS = /\[[^\]]*\]|\([^)]*\)/g;
// A name such as `com.example.Shop` or `pool-1` is no word, and neither is a month, a weekday or a zone.
const WORD = /(?<=^|\s)(?:[a-z]+|[A-Z]{5,}|[A-Z](?![a-z]{2},? (?:[A-Z][a-z]{2} )? ?\d)[a-z]+)[,.]?(?=\s)/g;

// What stands between the level and the message: a thread or a PID, and then the place in the program
const PLACE = new RegExp(
  String.raw`(?:\[[^\]]{0,100}\] {0,40}|\([^)]{1,60}\) |\d{1,7} (?:--- )?){0,4}(?:${[
    String.raw`\[?(?<file>[\w./@-]{1,200}\.(?:go|cc|py|rs)[ :]\d{1,6})(?:[\]:]| >) `,
    String.raw`(?<name>\w{1,60}(?:[.:][\w$<>]{1,80}){1,12}) {1,40}[:-] `,
    String.raw`\d{1,7}#\d{1,7}: (?:\*\d{1,12} )?|==> |(?:-- \w{0,40})?: |[\w:]{1,100}\] `,
  ].join('|')})`,
  'y',
);
// In the header or straight after it:  [INFO] 2020/02/19 06:12:44 text
const STAMP = new RegExp(
  String.raw`${GO_STAMP}|${ISO_STAMP}|(?:[A-Z][a-z]{2} {1,2}\d\d? )?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`,
);
const LONGEST_STAMP = 40;
// Go's loggers print a stack under an error, as pairs of a function and its file.
const GO_FRAME = /^(?:\t|[\w-]+(?:\.[\w-]+){1,4}\/\S+$|(?:main|runtime)\.\S+$)/;
const DOTNET_HEADER = /^[a-z]{4}: \S+\]$/;

class LevelledRecord extends TextRecord {
  constructor(
    kind: Format,
    payload: Payload,
    level: Level,
    messageStart: number,
    private readonly place: string | null = null,
  ) {
    super(kind, payload, level, messageStart);
  }

  override get logger(): string | null {
    return this.place;
  }

  override get gist(): string {
    return withRootCause(this) ?? super.gist;
  }

  override claim(text: string): Claim {
    if (isExceptionLine(text)) return 'certain';
    // .NET puts the message below its header, and Spring leaves a gap above an exception.
    if (text.startsWith('      ') && DOTNET_HEADER.test(this.payload.text.text)) return 'certain';
    return GO_FRAME.test(text) || (text === '' && this.place !== null) ? 'likely' : 'no';
  }

  /** kubeadm names the check inside the bracket:  [ERROR Port-6443]: text */
  protected override readHead(): string {
    return super.readHead().replace(/^(?<check>[\w/.-]{1,120})\]: /, '$<check>:  ');
  }

  override get stamp(): string | null {
    const match = STAMP.exec(this.payload.text.text.slice(0, this.messageStart + LONGEST_STAMP));
    // A time of day says less than a wrapper's stamp.
    const says = match && (match[0].includes(':', 13) || this.payload.stamp === null);
    return says && match.index <= this.messageStart + 1 ? match[0] : null;
  }
}

/** Without brackets, a level is told from a word of a sentence or of a table by the columns before it. */
function isHeader(before: string, after: string, level: Level, { stamp }: Payload): boolean {
  const columns = before.replace(BRACKETS, ' ');
  if (/^\s{0,8}\* {1,2}$/.test(before)) return true;
  // `ERROR: text` is how a command says that it failed.
  if (/^:\s/.test(after) && !/\d/.test(before)) return before === '' && (level === 'info' || level === 'debug');
  if (/^\s{3}/.test(before)) return false;
  if (stamp === null && !TIME.test(before)) return /^[\s|-]*$|^- \S+ - $|^\w+(?:\|\w+){1,3}\|$/.test(columns);
  const words = columns.match(WORD) ?? [];
  return words.length === 0 || (words.length === 1 && /^[a-z]+$/.test(words[0]));
}

function openLevelled(payload: Payload): TextRecord | undefined {
  const { text } = payload.text;
  const header = LEVEL_FIRST.exec(text) ?? LEVEL_WORD.exec(text);
  if (!header?.groups) return undefined;
  const { letter, word, bracketed, bare, before = '', after = '' } = header.groups;
  const named = levelNamed(letter ?? word ?? bracketed ?? bare ?? '');
  if (bare && !isHeader(before, after, named, payload)) return undefined;
  // PostgreSQL's FATAL ends only one session.
  const level = bare === 'FATAL' && after === ':  ' ? 'error' : named;
  PLACE.lastIndex = header[0].length;
  const place = PLACE.exec(text);
  const start = place ? PLACE.lastIndex : header[0].length;
  return new LevelledRecord(levelled, payload, level, start, place?.groups?.file ?? place?.groups?.name);
}

/** Any log whose header names a level, whatever its other columns are. */
export const levelled: Format = {
  name: 'levelled',
  family: 'output',
  examples: [
    ['- cc_scripts_user.py[WARNING]: Failed to run module', 'warning'],
    ['history.go:56: [debug] getting history', 'debug'],
    ['\t[ERROR Port-6443]: Port 6443 is in use', 'error'],
    ['2020/02/19 06:12:44 [error] 31#31: connect() failed', 'error'],
    ['ERROR lost the lock\nmain.run\n\t/go/c.go:1', 'error'],
    ['C | etcdmain: cannot open database', 'fatal'],
    ['08:14:06.066 [main] ERROR a.Shop - no cart\njava.io.IOException: closed\n\tat a.Shop.open(Shop.java:7)', 'error'],
    ['2024-03-05 08:14:06.066 UTC [71] FATAL:  role "shop" does not exist', 'error'],
    ['fail: Shop.Cart[0]\n      The cart is gone', 'error'],
  ],
  open: openLevelled,
};

// Go's standard logger, and Redis:  1:M 05 Mar 2024 08:14:06.066 # text
const TIME_ONLY = new RegExp(String.raw`^(?:${GO_STAMP}|\d{1,7}:[MSCX] \d\d \w{3} \d{4} [\d:.]{12} [#*.-]) `);

/** A log with a time and no levels. */
export const goLog: Format = {
  name: 'go-log',
  family: 'output',
  examples: [
    ['2020/02/19 06:12:44 process.go:153: Running: ./collect.sh', 'info'],
    ['2020/02/19 06:12:44 open /etc/shop.yaml: no such file or directory', 'error'],
    ["1:M 05 Mar 2024 08:14:06.066 # Can't open the append-only file: Permission denied", 'error'],
  ],
  open(payload) {
    const { text } = payload.text;
    const start = TIME_ONLY.exec(text)?.[0].length;
    return start ? new LevelledRecord(goLog, payload, levelByWording(text.slice(start)), start) : undefined;
  },
};

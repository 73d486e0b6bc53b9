import type { Claim, Format } from '../../../core/records/format';
import { isHexdumpRow } from '../../../core/records/hexdump-row';
import { NO_FIELDS, type PairSpan, readPairs } from '../../../core/records/pairs';
import type { Level } from '../../../core/records/record';
import { JsonRecord, TextRecord } from '../../../core/records/text-record';
import type { Syntax } from '../../../core/syntax';
import { numberAt } from '../../../core/text/digits';
import { closingQuote, unescapeText } from '../../../core/text/escapes';
import { jsonMembers } from '../../../core/text/json-members';
import type { MappedText } from '../../../core/text/mapped-text';
import type { Payload } from '../../../core/wrappers/wrapper';
import { continuesStack, GOROUTINE } from '../../system/formats/stacks';
import { TOOL_DETAIL } from '../../system/formats/tool-error';

// "Probe failed" pod=…     cert-manager/controller: "re-queuing item" key=…     controller/web "msg"="Reconciled"
const STRUCTURED = /(?:[\w./-]+:? )?"/y;
const PAIRS_FOLLOW = /=| {1,2}"?[\w./@ -]{1,80}"?=/y;
//  > milliseconds=8
const BLOCK_END = /^ ?>(?: |$)/;
// The journal shows a block's tab as eight spaces.
const IN_BLOCK = /^(?:\t| {8})/;
const LOST_BLOCK_END = /^ ?\w{1,80}=/;
// What the kubelet and the API server are known to put on further lines
const USUAL_CONTINUATION = /^(?:\s+\S|Trace\[\d+\]: |(?:stdout|stderr|Output|Mounting \w+): ?|[,\]}])/;
// How minikube starts to quote a command. Only the next header shows where that ends.
const QUOTES_OUTPUT = /^(?:std(?:out|err):$|-- stdout --|\*\* stderr \*\*)/;
const MANIFEST_LINE = /^(?:$|\s|-|(?!error:)[a-z][\w.-]{0,80}:(?: |$))/;
/** Inside the time, however many spaces stand before it. */
const TIME_COLUMN = 12;
// Its strings may hold any brackets, and it may be long.
const JSON_BODY = /^Re(?:quest|sponse) Body: \{/;
const BRACKET = /[[\]{}]/g;

/** Where the quoted message of a structured record opens, or -1 for free text: `"route" is disabled`. */
function titleQuoteIn(head: string): number {
  STRUCTURED.lastIndex = 0;
  if (!STRUCTURED.test(head)) return -1;
  const open = STRUCTURED.lastIndex - 1;
  PAIRS_FOLLOW.lastIndex = closingQuote(head, open) + 1;
  const alone = open === 0 && head.slice(PAIRS_FOLLOW.lastIndex).trim() === '';
  return alone || PAIRS_FOLLOW.test(head) ? open : -1;
}

/** Where the next word starts. */
function afterSpaces(text: string, from: number): number {
  let at = text.indexOf(' ', from) + 1;
  while (text.charCodeAt(at) === 0x20) at++;
  return at;
}

function bracketBalance(text: string): number {
  let balance = 0;
  BRACKET.lastIndex = 0;
  while (BRACKET.test(text)) {
    const bracket = text[BRACKET.lastIndex - 1];
    balance += bracket === '[' || bracket === '{' ? 1 : -1;
  }
  return balance;
}

/** Commands print between klog records, so a line without a header continues one only on evidence. */
class KlogRecord extends TextRecord {
  private within: 'text' | 'block' | 'stack' | 'output' | 'manifest' = this.payload.text.text.endsWith('=<')
    ? 'block'
    : 'text';
  /** Brackets left open by the first `balanced` lines, as in a struct that holds a shell script. */
  private balance = 0;
  private balanced = 0;
  private quote: number | undefined = undefined;

  constructor(payload: Payload, messageStart: number) {
    super(klog, payload, levelOf(payload.text.text.charAt(0)), messageStart);
  }

  override get pid(): number {
    return numberAt(this.payload.text.text, this.pidStart);
  }

  override get logger(): string {
    const { text } = this.payload.text;
    const start = afterSpaces(text, this.pidStart);
    return text.slice(start, text.indexOf(']', start));
  }

  override get title(): string {
    const { head } = this;
    const open = this.titleQuote;
    if (open < 0) return head;
    const close = closingQuote(head, open);
    return head[close + 1] === '=' ? (this.field('msg') ?? head) : unescapeText(head.slice(open + 1, close));
  }

  override get takesRows(): boolean {
    return true;
  }

  override claim(text: string, syntax: Syntax): Claim {
    if ((this.within === 'block' && (IN_BLOCK.test(text) || BLOCK_END.test(text))) || isHexdumpRow(text))
      return 'certain';
    if (this.within === 'block') return 'likely';
    if (this.within === 'output' || this.headOpensOutput) return syntax.startsOutput(text) ? 'no' : 'certain';
    if (this.within === 'manifest') return MANIFEST_LINE.test(text) ? 'certain' : 'no';
    if (this.within === 'stack' || GOROUTINE.test(text)) return continuesStack(text) ? 'certain' : 'no';
    if (QUOTES_OUTPUT.test(text) || (TOOL_DETAIL.test(text) && this.level !== 'info')) return 'certain';
    return USUAL_CONTINUATION.test(text) || this.isUnfinished() ? 'likely' : 'no';
  }

  override append(line: MappedText): void {
    super.append(line);
    const { text } = line;
    if (this.within === 'text') {
      if (text.startsWith('g') && GOROUTINE.test(text)) this.within = 'stack';
      else if (QUOTES_OUTPUT.test(text) || this.headOpensOutput) this.within = 'output';
      else if (text.startsWith('apiVersion: ')) this.within = 'manifest';
    } else if (this.within === 'block' && !IN_BLOCK.test(text)) {
      const ends = BLOCK_END.test(text) || (LOST_BLOCK_END.test(text) && this.lines.at(-2)?.text.startsWith('\t'));
      if (ends && !text.endsWith('=<')) this.within = 'text';
    }
  }

  override get stamp(): string | null {
    const { text } = this.payload.text;
    return text.slice(1, text.indexOf(' ', TIME_COLUMN));
  }

  protected override readFields(): ReadonlyMap<string, PairSpan> {
    const open = this.titleQuote;
    if (open < 0) return NO_FIELDS;
    const { text } = this.message;
    const close = closingQuote(text, open);
    return readPairs(text, text[close + 1] === '=' ? open : close);
  }

  /** The header is known to be well formed, so its parts are found by the spaces between them. */
  private get pidStart(): number {
    return afterSpaces(this.payload.text.text, TIME_COLUMN);
  }

  private get headOpensOutput(): boolean {
    return this.lines.length <= 2 && this.payload.text.text.endsWith('-- stdout --');
  }

  private get titleQuote(): number {
    this.quote ??= titleQuoteIn(this.head);
    return this.quote;
  }

  private isUnfinished(): boolean {
    const last = this.lines[this.lines.length - 1]?.text ?? '';
    if (last.endsWith(' chars]') || isHexdumpRow(last) || this.titleQuote >= 0) return false;
    if (this.lines.length === 1 && last.endsWith('}') && JSON_BODY.test(this.head)) return false;
    for (; this.balanced < this.lines.length; this.balanced++) {
      this.balance += bracketBalance(this.balanced === 0 ? this.head : (this.lines[this.balanced]?.text ?? ''));
    }
    return this.balance > 0 || (last.endsWith(':') && !/(?:Headers|Body):$/.test(last.slice(-8)));
  }
}

function levelOf(letter: string): Level {
  return letter === 'I' ? 'info' : letter === 'E' ? 'error' : letter === 'W' ? 'warning' : 'fatal';
}

export const klog: Format = {
  name: 'klog',
  family: 'klog',
  headed: true,
  newsLines: 6,
  emptyTitle: 'Unhandled Error',
  examples: [
    ['E1225 03:50:27.253886   13006 a.go:1] "Sync failed" err=<\n        error creating chain\n >', 'error'],
    ['I1225 03:50:27.253886 1 a.go:1] output: -- stdout --\n[]\n\n-- /stdout --\nError: gone', 'info'],
    ['I1225 03:50:27.253886 1 a.go:1] inspect: exit status 1\nstdout:\n\nstderr:\nError: No such container: a', 'info'],
    ['I1225 03:50:27.253886 1 a.go:1] config:\napiVersion: v1\nkind: Hook\nonError:\n  Error: stop', 'info'],
    ['I1225 03:50:27.253886   13006 loader.go:402] Config loaded', 'info'],
    ['W1225 03:50:27.253886 13006 a.go:1] squeezed', 'warning'],
    [
      'E1225 03:50:27.253886   13006 a.go:1] "Sync failed" err=<\n\terror: one\n > output=<\n\ttwo\n > pod="a/b"',
      'error',
    ],
    [
      'I1225 03:50:27.253886   13006 a.go:1] Container {Args:[#!/bin/sh\nif [ -f x ]; then y; fi\nexec z\n] Env:[]}',
      'info',
    ],
    [
      'F1225 03:50:27.253886   13006 a.go:1] lost\ngoroutine 1 [running]:\nmain.main()\n\t/a.go:1\n\ngoroutine 2 [select]:',
      'fatal',
    ],
  ],
  open: (payload) => (payload.start?.signature === 'klog' ? new KlogRecord(payload, payload.start.length) : undefined),
};

/** `--logging-format=json` has no severity. Only an error lacks `v`, and an info record can carry `err` too. */
export const klogJson: Format = {
  name: 'klog-json',
  family: 'klog',
  headed: true,
  newsLines: 6,
  emptyTitle: 'Unhandled Error',
  examples: [
    ['{"ts":1739279140015.711,"caller":"kubelet/kubelet.go:75","msg":"Registered","v":0}', 'info'],
    ['{"ts":1739279140015.711,"caller":"kubelet/kubelet.go:75","msg":"Sync failed","err":"timeout"}', 'error'],
    ['{"ts":1739279140015.711,"caller":"kubelet/kubelet.go:75","msg":"cut off before its v', 'info'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (payload.start?.signature !== 'klog-json') return undefined;
    const members = jsonMembers(text);
    // zap's own JSON may start the same way.
    if (members.has('level')) return undefined;
    const message = members.get('msg');
    const isError = !members.has('v') && (members.has('err') || text.trimEnd().endsWith('}'));
    return message && new JsonRecord(klogJson, payload, isError ? 'error' : 'info', members, message);
  },
};

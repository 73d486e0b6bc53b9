// A headline keeps what failed and the innermost cause. What stands between them goes first.

import { endOfBrackets } from '../core/text/json-members';
import { abridge, endsOf } from '../core/text/phrases';
import { maskSecrets } from '../secrets/mask';
import { plainWordsOf, templateOf } from './template';

/** With its count and its times, a message then fits two lines of a terminal. */
export const HEADLINE_CHARACTERS = 180;
const READ_CHARACTERS = 8000;
/** A shorter piece of a sentence says nothing. */
const LEAST_PIECE = 40;

// goroutine 7 [running]:      main.run(…), with its file on the next line
const STACK = /\n(?:goroutine \d{1,10} \[|\S{1,300}\n\s{1,16}\S{1,400}\.go:\d)/;
// \"   \\\"   \n   \u003c. A Windows path has backslashes too, so one before a letter counts only beside other escapes.
const ESCAPED_QUOTE = /\\{1,15}"/g;
const ESCAPED_SPACE = /(?<!\b[A-Za-z]:(?:\\{1,2}[\w .~-]{1,80}){0,12}\\?)(?:\\{1,8}[nrt]){1,8}/g;
const ESCAPED_SIGN = /\\{1,8}u00(?<code>3[ce]|2[67])/g;
const GRPC = /rpc error: code = (?<code>\w{1,30}) desc = ?(?<more>\S)?/g;
// A container's id, or a digest
const LONG_ID = /(?<![\da-f])(?<start>[\da-f]{12})[\da-f]{28,116}(?![\da-f])/g;
// &errors.errorString{   &Container{   v1.Pod{   PodStatus{   &{   map[app:   map[string]string{
const GO_VALUE =
  /&\{|(?<![\w$%.-])(?:&(?:\w{1,40}\.)?|(?:\[\])?\*?[a-z]\w{0,40}\.(?=[A-Z])|(?=[A-Z]\w{1,60}\{(?:\w{1,60}:|\})))(?<type>[A-Za-z]\w{0,60})\{|\bmap\[(?:string\][\w .*[\]]{1,40}(?:\{\})?\{)?/g;
// {"controller": "web"}      {EventType:0 Name:/a}
const CONTEXT = /(?<![{$])\{(?="[^"]{1,100}":|\w{1,60}:)/g;
// s:"context canceled"      "message": "no quorum"
const SAID = /[{ ,]"?(?:s|stderr|[Mm]sg|[Mm]essage|[Ee]rr(?:or)?)"?: ?"(?<said>[^"].{0,2000}?)"(?=[,}]| \w{1,40}:)/;
const NAME = /^\{Name:"?(?<name>[\w.-]{1,63})/;
// map[metrics.k8s.io/v1beta1:the server is unable to handle the request]
const MAP_OF_ERRORS = /^\[(?<key>[^\s:[\]]{1,100}):(?<said>[^[\]{}:]{0,60} [a-z]{1,20} [^[\]{}]{1,400})\]$/;

const chainIn = (text: string): string[] => text.split(': ');

/** Puts the gist of each bracketed value in its place. `opening` ends on the bracket. */
function replaceValues(text: string, opening: RegExp): string {
  let kept = '';
  let done = 0;
  const lastBracket = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']'));
  for (const { 0: start, index, groups } of text.matchAll(opening)) {
    if (index < done) continue;
    const open = index + start.length - 1;
    const closed = endOfBrackets(text, open);
    // Where the brackets do not match, what follows the last of them may still be the cause.
    const end = closed === text.length && lastBracket > open ? lastBracket + 1 : closed;
    kept += text.slice(done, index) + gistOf(text.slice(open, end), groups?.type);
    done = end;
  }
  return kept + text.slice(done);
}

function gistOf(value: string, type: string | undefined): string {
  const entry = MAP_OF_ERRORS.exec(value)?.groups;
  if (entry) return `${entry.key}: ${entry.said}`;
  return SAID.exec(value)?.groups?.said ?? ([type, NAME.exec(value)?.groups?.name].filter(Boolean).join(' ') || '…');
}

/** What nobody wants to read, however much room there is. */
function withoutMachinery(text: string): string {
  const stack = text.search(STACK);
  const unescaped = (stack > 0 ? text.slice(0, stack) : text)
    .replace(ESCAPED_QUOTE, '"')
    .replace(ESCAPED_SPACE, ' ')
    .replace(ESCAPED_SIGN, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\s+/g, ' ');
  const plain = replaceValues(unescaped, GO_VALUE)
    .replace(GRPC, (_, code: string, more: string | undefined) => more ?? code)
    .replace(LONG_ID, '$<start>')
    .replace(/: ?$/, '')
    .trim();
  return chainIn(plain)
    .filter((link, at, links) => link !== links[at + 1])
    .join(': ');
}

/** Each loses more than the one before, so they are taken only for as long as the text is too long. */
const SHORTENERS: readonly ((text: string) => string)[] = [
  (text) => replaceValues(text, CONTEXT),
  // Where in the source it was logged:  k8s.io/client-go/informers/factory.go:150: Failed to …
  (text) => text.replace(/^\S{1,300}\.go:\d{1,7}: /, ''),
  // A wrapper often repeats the error that it wraps.
  (text) => [...new Set(chainIn(text).reverse())].reverse().join(': '),
  // The query of a URL, and the tail of a UUID
  (text) => text.replace(/(?<=[\w/])\?\w{1,40}=[^\s"]{0,2000}[^\s":,]/g, ''),
  (text) => text.replace(/(?<=[\da-f]{8})(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}/g, '…'),
  // The middle of a long path
  (text) => text.replace(/(?<=\w\/)(?:[^\s/"]{1,200}\/){3,40}(?=[^\s/"]{1,200}\/[^\s/"])/g, '…/'),
];

const NAME_CHARACTERS = 24;

/** Its longest names give way first, so that its words stay. */
function shortenWords(text: string, most: number): string {
  const words = text.split(' ');
  let excess = text.length - most;
  const longestFirst = [...words.entries()].sort(([, a], [, b]) => b.length - a.length);
  for (const [index, word] of longestFirst) {
    if (excess <= 0 || word.length <= NAME_CHARACTERS) break;
    const short = abridge(word.replaceAll('…', ''), Math.max(NAME_CHARACTERS, word.length - excess));
    words[index] = short;
    excess -= word.length - short.length;
  }
  return abridge(words.join(' '), most);
}

/** The outermost link of `a: b: c` names the subject, and the innermost the cause. The rest fill up from the inside. */
function shortenChain(text: string, most: number): string {
  const [first = '', ...inner] = chainIn(text);
  const last = inner.pop();
  // A link that is only an address or an id gives way to those that say what failed.
  const wordy = inner.filter((link) => link.length < LEAST_PIECE || plainWordsOf(templateOf(link)).length > 1);
  const links = wordy.length > 0 ? wordy : inner;
  if (last === undefined) return shortenWords(text, most);
  const gap = links.length > 0 ? ': … ' : ': ';
  const subject = shortenWords(first, Math.max(most / 2, most - gap.length - last.length));
  let cause = shortenWords(last, most - gap.length - subject.length);
  const room = (): number => most - subject.length - gap.length - cause.length - 2;
  for (let link = links.at(-1); link !== undefined && link.length <= room(); link = links.at(-1))
    cause = `${links.pop()}: ${cause}`;
  if (links.length === 0) return `${subject}: ${cause}`;
  return room() < LEAST_PIECE ? subject + gap + cause : `${subject}: ${abridge(links.join(': '), room())}: ${cause}`;
}

// Where a sentence ends and another starts
const SENTENCE_END = /(?<=[a-z\d)"'][.!]|;) (?=[A-Z(]|[a-z]{2,20} )/g;

/** What follows the reason's sentence is stock advice, or a request's id. A bracket after the reason is an aside. */
function withoutAdvice(text: string, reason: string | undefined): string {
  const from = reason ? text.lastIndexOf(reason) + reason.length : text.lastIndexOf(': ') + LEAST_PIECE;
  if (reason && text.startsWith(' (', from)) return text.slice(0, from);
  const end = Array.from(text.matchAll(SENTENCE_END), ({ index }) => index).find((index) => index >= from);
  return text.slice(0, end);
}

function shortenAround(text: string, most: number, reason: string | undefined): string {
  const short = abridge(shortenChain(text, most).replace('… …', '…'), most);
  // Where errors follow the reason, they say more than it does.
  if (!reason || short.includes(reason) || !chainIn(text).at(-1)?.includes(reason)) return short;
  const toReason = text.slice(0, text.lastIndexOf(reason) + reason.length);
  return `${abridge(toReason.length < most ? toReason : shortenChain(toReason, most - 2), most - 2)} …`;
}

/**
 * A problem's words on one printable line of at most `most` characters, without secrets.
 * @param reasonIn Gives the words of a text that are never cut.
 */
export function headlineOf(
  said: string,
  most: number = HEADLINE_CHARACTERS,
  reasonIn?: (text: string) => string | undefined,
): string {
  // A cut can take a secret's name and leave its value, and an escape can hide the name.
  let text = maskSecrets(withoutMachinery(endsOf(maskSecrets(said), READ_CHARACTERS)));
  for (const shorten of SHORTENERS) if (text.length > most) text = shorten(text);
  if (text.length <= most) return abridge(text, most);
  const reason = reasonIn?.(text);
  text = withoutAdvice(text, reason);
  return text.length > most ? shortenAround(text, most, reason) : abridge(text, most);
}

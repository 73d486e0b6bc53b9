import type { Signatures } from '../../../core/signatures';
import type { Syntax } from '../../../core/syntax';
import { closingQuote, unescapeMapped } from '../../../core/text/escapes';
import { jsonMembers, type Members, valueMapped, valueText } from '../../../core/text/json-members';
import { MappedText } from '../../../core/text/mapped-text';
import type { Layer, Wrapper, WrapperState } from '../../../core/wrappers/wrapper';
import { LEVEL_KEYS } from '../formats/json';

const OUTPUT_KEY = String.raw`(?:\w{1,20}[_.])?(?:std(?:out|err)|[Oo]utput|Standard(?:Output|Error)Content)`;
const IS_OUTPUT = new RegExp(`^${OUTPUT_KEY}$`);
// {"rc": 1, "stdout": "…"}     fatal: [n1]: FAILED! => {"rc": 1, …}
const OBJECT = /^(?:[a-z]{2,12}: \[.{1,400}? => )?(?=\{")/;
// Deeper in a document it belongs to a state's changes or to an object, which are read whole.
const MEMBER = new RegExp(`^ {0,8}"${OUTPUT_KEY}(?<list>_lines)?": ?(?=["[])`);
// A string by itself, or in a list
const ITEM = /^ {0,12}"(?![^"\\]{0,200}" ?:)/;
/** A record in its own right, whatever it quotes. */
const RECORD_KEYS = ['level', 'levelname', 'severity', 'caller', 'kind', 'log'];
const READ_LINES = 50;

function isLog({ text }: MappedText, { signatures, phrases }: Syntax): boolean {
  const lines = text.split('\n', READ_LINES);
  return lines.length > 1 && lines.some((line) => signatures.search(line) >= 0 || phrases.outputs.test(line));
}

/** The string that opens at a place, if nothing but a comma follows it. */
function stringAt(line: MappedText, open: number): MappedText | undefined {
  const close = closingQuote(line.text, open);
  return /^,?\s*$/.test(line.text.slice(close + 1)) ? unescapeMapped(line.slice(open + 1, close)) : undefined;
}

function peelObject(line: MappedText, open: number, syntax: Syntax): Layer | undefined {
  if (!line.text.includes('\\n') || syntax.phrases.documents.test(line.text)) return undefined;
  const object = line.slice(open);
  const members = jsonMembers(object.text);
  if (RECORD_KEYS.some((key) => members.has(key))) return undefined;
  const outputs = [...members].flatMap(([key, span]) =>
    IS_OUTPUT.test(key) && span.quoted && span.end > span.start ? valueMapped(object, span) : [],
  );
  if (!outputs.some((output) => isLog(output, syntax))) return undefined;
  return { text: MappedText.join(open > 0 ? [line.slice(0, open - ' => '.length), ...outputs] : outputs, '\n') };
}

function peelMember(line: MappedText, member: RegExpExecArray, state: WrapperState, syntax: Syntax): Layer | undefined {
  if (member.groups?.list) {
    // Ansible follows each output with a list of its lines.
    state.listed = { line: line.line, repeats: state.outputLine === line.line - 1 };
    return undefined;
  }
  const text = line.text[member[0].length] === '"' ? stringAt(line, member[0].length) : undefined;
  if (!text || !isLog(text, syntax)) return undefined;
  state.outputLine = line.line;
  return { text };
}

function peelItem(line: MappedText, open: number, state: WrapperState, syntax: Syntax): Layer | undefined {
  const text = stringAt(line, open);
  if (!text) return undefined;
  const { listed } = state;
  if (listed?.line !== line.line - 1) return open === 0 && isLog(text, syntax) ? { text } : undefined;
  state.listed = { ...listed, line: line.line };
  return { text: listed.repeats ? text.slice(0, 0) : text };
}

/** A command's output as automation reports it: Ansible, AWS Systems Manager, a script's JSON. */
export const jsonString: Wrapper = {
  name: 'json-string',
  examples: [
    ['{"rc": 1, "stderr": "no", "stdout": "one\\n[ERROR   ] \\"two\\""}', 'no\none\n[ERROR   ] "two"'],
    ['fatal: [n1]: FAILED! => {"stdout": "local:\\n----------"}', 'fatal: [n1]: FAILED!\nlocal:\n----------'],
    [
      '    "stdout": "one\\n[ERROR   ] two",\n    "stdout_lines": [\n        "one",\n        "[ERROR   ] two"',
      'one\n[ERROR   ] two\n    "stdout_lines": [\n\n',
    ],
    ['    "run.stdout_lines": [\n        "one",\n        "\\"two\\""', '    "run.stdout_lines": [\none\n"two"'],
    ['"one\\n[ERROR   ] two"', 'one\n[ERROR   ] two'],
    ['    "stdout": "one\\ntwo",', '    "stdout": "one\\ntwo",'],
  ],
  start: new RegExp(`^(?:\\{"|[a-z]{2,12}: \\[| {0,8}"${OUTPUT_KEY}|${ITEM.source.slice(1)})`),
  peel(line, state, _signatures, syntax) {
    const object = OBJECT.exec(line.text);
    if (object) return peelObject(line, object[0].length, syntax);
    const member = MEMBER.exec(line.text);
    if (member) return peelMember(line, member, state, syntax);
    const item = ITEM.exec(line.text);
    return item ? peelItem(line, item[0].length - 1, state, syntax) : undefined;
  },
};

const TEXT_KEYS = ['log', 'MESSAGE', 'message', 'line', 'textPayload', 'msg'];
/** These make an object a record or a Kubernetes object in its own right, unless a known record is inside. */
const OWN_KEYS = [...LEVEL_KEYS, 'error', 'err', 'caller', 'v', 'kind'];
const HOST_KEYS = ['_HOSTNAME', 'hostname', 'host', 'node', 'pod', 'pod_name'];
const UNIT_KEYS = ['SYSLOG_IDENTIFIER', '_COMM', 'container', 'container_name'];
const STAMP_KEYS = ['time', '@timestamp', 'timestamp', '__REALTIME_TIMESTAMP', 'ts'];
// One character's UTF-8, whose further bytes are 128 to 191, or what stands between two
const CHARACTER_OR_GAP = /\d{1,3}(?:, ?1(?:2[89]|[3-8]\d|9[01])\b){0,3}|\D+/g;
/** Docker splits longer lines. */
const DOCKER_PART = 16_384;

function firstOf(text: string, members: Members, keys: readonly string[]): string | undefined {
  return valueText(
    text,
    keys.map((key) => members.get(key)).find((span) => span?.quoted),
  );
}

/** journalctl writes a message with control characters as a list of bytes: "MESSAGE":[27,91,48,109]. */
function fromByteList(list: MappedText): MappedText {
  return list.replace(CHARACTER_OR_GAP, (item) => Buffer.from(item.match(/\d+/g)?.map(Number) ?? []).toString('utf8'));
}

function textIn(line: MappedText, members: Members, signatures: Signatures): MappedText | undefined {
  const listed = members.get('MESSAGE');
  if (listed && line.text[listed.start] === '[' && !listed.quoted) return fromByteList(valueMapped(line, listed));
  const key = TEXT_KEYS.find((candidate) => members.get(candidate)?.quoted);
  const span = members.get(key ?? '');
  if (!span) return undefined;
  const raw = line.text.slice(span.start, span.end);
  const standsAlone = key !== 'log' && key !== 'MESSAGE' && OWN_KEYS.some((own) => members.has(own));
  const holdsRecord =
    members.has('levelname') || members.has('logger') ? signatures.startsRecord(raw) : signatures.search(raw) >= 0;
  return standsAlone && !holdsRecord ? undefined : valueMapped(line, span);
}

export const jsonLines: Wrapper = {
  name: 'json-lines',
  examples: [
    ['{"log":"a \\u003c b\\n","stream":"stderr","time":"2019-07-22T17:02:30.016Z"}', 'a < b'],
    ['{"log":"a\\n","stream":"stderr"}\n{"log":"te","stream":"stderr"}\n{"log":"xt\\n","stream":"stderr"}', 'a\ntext'],
    ['{ "PRIORITY" : "6", "MESSAGE" : "say \\"text\\"", "_HOSTNAME" : "n1" }', 'say "text"'],
    ['{"MESSAGE":[27,91,48,109,99,97,102,195,169]}', 'café'],
    ['{"labels":{"app":"web"},"line":"one\\ntwo"}', 'one\ntwo'],
    ['{"level":"info","message":"E0305 08:14:06.066981 1 a.go:1] text"}', 'E0305 08:14:06.066981 1 a.go:1] text'],
  ],
  start: /^\{/,
  peel(line, state, signatures): Layer | undefined {
    if (!line.text.startsWith('{')) return undefined;
    const members = jsonMembers(line.text);
    const text = textIn(line, members, signatures);
    if (!text) return undefined;
    const newline = /\r?\n$/.exec(text.text.slice(-2))?.[0] ?? '';
    const stream = firstOf(line.text, members, ['stream']);
    state.jsonKeepsNewlines ||= newline !== '';
    const source = [HOST_KEYS, UNIT_KEYS].flatMap((keys) => firstOf(line.text, members, keys) ?? []).join(' ');
    return {
      text: text.slice(0, text.text.length - newline.length),
      source,
      stream,
      stamp: firstOf(line.text, members, STAMP_KEYS),
      partial: stream !== undefined && !newline && (state.jsonKeepsNewlines || text.text.length >= DOCKER_PART),
    };
  },
};

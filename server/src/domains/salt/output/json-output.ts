import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { LogRecord } from '../../../core/records/record';
import { detachOrNull } from '../../../core/text/detach';
import { unescapeText } from '../../../core/text/escapes';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import { ANY_JID } from '../jid';
import { errorLineOf } from '../state-reason';
import { type Command, NO_COMMAND } from './command';
import { COMPILE_ERROR, faultIn } from './faults';
import type { PrintedJob } from './printed-job';
import { COMMAND_FIELDS, fieldsOfKey, type PrintedState } from './states';

// salt/job/20261225035251605157/ret/web01
const RETURN_TAG = new RegExp(String.raw`^salt/(?:job|run)/(?<jid>${ANY_JID})/ret(?:/(?<minion>\S+))?\s`);
const SIGN_OF_RETURNS =
  /_\|-|Minion did not return|Rendering SLS|No matching sls|The minion function|Pillar failed to|is running as PID/;
// What salt-api, a runner, the job cache or an orchestration puts around returns
const ENVELOPE = new RegExp(`^(?:return|data|Result|${ANY_JID})$`);
const MOST_ENVELOPES = 4;
// The end of a document, or of a minion in a part of one: `    },`
const CLOSING_LINE = /\}$|^ {0,4}\},$/;

/** Where a value stands in the log, with its key. */
type Locate = (node: Node) => { readonly evidence: Evidence; readonly endLine: number; readonly isClosed: boolean };
type KnownOfReturn = Partial<Record<'jid' | 'minion' | 'called', string | null>>;

/** The parser recurses, and what nests deep enough to overflow it is no return of Salt's. */
function parse(json: string): Node | undefined {
  try {
    return parseTree(json);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

const member = (node: Node | undefined, ...path: string[]): Node | undefined => node && findNodeAtLocation(node, path);

function textOf(node: Node | undefined, ...path: string[]): string | undefined {
  const value: unknown = member(node, ...path)?.value;
  return typeof value === 'string' ? value : undefined;
}

function entriesOf(node: Node | undefined): [key: string, value: Node][] {
  const properties = node?.type === 'object' ? (node.children ?? []) : [];
  return properties.flatMap(({ children: [key, value] = [] }) => (key && value ? [[key.value, value]] : []));
}

function stateOf(key: string, state: Node, locate: Locate): PrintedState | [] {
  const [fields, result] = [fieldsOfKey(key), member(state, 'result')];
  if (!fields || !result) return [];
  const changes = entriesOf(member(state, 'changes'));
  const own = entriesOf(state).filter(([name, { type }]) => name !== 'name' || type === 'string');
  for (const [name, { value }] of [...own, ...changes.filter(([name]) => COMMAND_FIELDS.includes(name))])
    if (value !== undefined && value !== null) fields.set(name, String(value));
  const { evidence, endLine } = locate(state);
  return { fields, changed: changes.length > 0, line: evidence.mark.line, endLine, verdict: locate(result).evidence };
}

function faultOf(returned: Node | undefined, locate: Locate): PrintedJob['fault'] {
  const errors = member(returned, '_errors');
  const list = errors ?? returned;
  const said = list?.type === 'array' ? (list.children ?? []) : [list];
  const text = said.map((node) => textOf(node) ?? '').join('\n');
  const type = errors ? 'pillar' : COMPILE_ERROR.exec(text)?.index === 0 ? 'compile' : faultIn(text, true);
  return said[0] && type ? { type, text, evidence: locate(said[0]).evidence } : null;
}

function jobOf(whole: Node, returned: Node | undefined, minion: string | null, locate: Locate): PrintedJob {
  const states = entriesOf(returned).flatMap(([key, state]) => stateOf(key, state, locate));
  const { evidence, endLine, isClosed } = locate(whole);
  const otherwise = states.length === 0 ? 'returned' : isClosed ? 'succeeded' : 'unfinished';
  const fault = faultOf(returned, locate);
  return { command: NO_COMMAND, minion: detachOrNull(minion), states, fault, otherwise, evidence, endLine };
}

/** An event can say `"success": true` of a job whose `retcode` is not 0. */
function jobOfEvent(event: Node, { jid, minion = null, called }: KnownOfReturn, locate: Locate): PrintedJob {
  const returned = member(event, 'return') ?? member(event, 'ret') ?? event;
  const job = jobOf(event, returned, minion, locate);
  const [retcode, success] = [member(event, 'retcode'), member(event, 'success')];
  const sign = retcode?.value ? retcode : success?.value === false ? success : undefined;
  const said = errorLineOf(textOf(returned) ?? textOf(returned, 'stderr'));
  const text = `${retcode?.value ? `retcode ${retcode.value}` : 'success: false'}${said ? `: ${said}` : ''}`;
  return {
    ...job,
    command: { ...NO_COMMAND, jid: detachOrNull(jid), function: detachOrNull(textOf(event, 'fun') ?? called) },
    user: detachOrNull(textOf(event, 'user')),
    fault: job.fault ?? (sign ? { type: 'failed', text, evidence: locate(sign).evidence } : null),
    otherwise: retcode?.value === 0 ? 'succeeded' : job.otherwise,
  };
}

/** The returns in a value, whatever envelopes are around them. */
function jobsIn(node: Node, locate: Locate, depth: number = 0): PrintedJob[] {
  if (depth > MOST_ENVELOPES) return [];
  if (node.type === 'array') return (node.children ?? []).flatMap((item) => jobsIn(item, locate, depth + 1));
  const entries = entriesOf(node);
  if (entries.some(([key]) => fieldsOfKey(key))) return [jobOf(node, node, null, locate)];
  return entries.flatMap(([minion, value]) => {
    if (ENVELOPE.test(minion)) return jobsIn(value, locate, depth + 1);
    return member(value, 'retcode') ? jobOfEvent(value, { minion }, locate) : jobOf(value, value, minion, locate);
  });
}

/** A key is known for a minion's name by its states or its fault, or because a job for minions printed it. */
function returnsIn(root: Node | undefined, command: Command | undefined, locate: Locate): PrintedJob[] {
  const jobs = root ? jobsIn(root, locate) : [];
  const returns = jobs.filter(({ states, fault }) => states.length > 0 || fault || command?.target);
  return command ? returns.map((job) => ({ ...job, command })) : returns;
}

/** The returns in a document of `--out=json`, or in an event of `state.event`. */
export function readJsonOutput(record: LogRecord, command: Command | undefined): PrintedJob[] {
  const { message, time, source } = record;
  const tag = RETURN_TAG.exec(record.head)?.groups;
  const isReturned = command?.target && record.head.startsWith('{');
  if (!tag && !isReturned && !SIGN_OF_RETURNS.test(message.text)) return [];
  // A later part of a long document starts at a minion's name, whose indentation stands in for the brace.
  const brace = /^\s{1,8}"/.test(message.text) ? 0 : message.text.indexOf('{');
  const root = parse(`{${message.text.slice(brace + 1)}`);
  const isWhole = CLOSING_LINE.test(record.lines.at(-1)?.text.trimEnd().slice(-8) ?? '');
  const locate: Locate = (node) => {
    const start = brace + (node.parent?.type === 'property' ? node.parent : node).offset;
    const last = brace + node.offset + node.length - 1;
    const evidence = { mark: message.markOf(start, last + 1), time, source };
    return { evidence, endLine: message.positionAt(last).line, isClosed: isWhole && message.text[last] === '}' };
  };
  return root && tag ? [jobOfEvent(root, tag, locate)] : returnsIn(root, command, locate);
}

// A string that was cut off runs to the end.
const PYTHON_TOKEN =
  /[ub]?(?<quote>['"])(?<inside>(?:\\.|(?!\k<quote>)[^\\]){0,100000})\k<quote>?|\b(?:True|False|None)\b/gs;

function parsePython(literal: string): Node | undefined {
  const json = literal.replace(PYTHON_TOKEN, (token, _, inside: string | undefined) => {
    if (inside !== undefined) return JSON.stringify(unescapeText(inside));
    return token === 'None' ? 'null' : token.toLowerCase();
  });
  return parse(json);
}

/** Places in the JSON that is made of a Python dictionary are none in the log. */
function locatingAt(record: LogRecord): Locate {
  const whole = { evidence: evidenceIn(record), endLine: record.endLine, isClosed: record.head.endsWith('}}') };
  return () => whole;
}

// --out=raw:  {'web01': {'cmd_|-fetch_|-…      --out=txt:  web01: {'cmd_|-fetch_|-…
const PRINTED_PYTHON = /^(?:\{u?'[^']{1,253}'|(?<minion>\w[\w.@-]{0,252})): \{u?['"]\w{1,60}_\|-/;

/** The states that an outputter prints on one line, as a Python dictionary. */
export function readPythonOutput(record: LogRecord, command: Command | undefined): PrintedJob[] {
  const match = PRINTED_PYTHON.exec(record.head);
  const minion = match?.groups?.minion;
  const literal = minion ? `{'${minion}'${record.head.slice(minion.length)}}` : record.head;
  return match ? returnsIn(parsePython(literal), command, locatingAt(record)) : [];
}

/** A return that a record at debug level holds as a Python dictionary, alone or under its minion's name. */
export function readLoggedReturn(record: LogRecord, known: KnownOfReturn): PrintedJob | undefined {
  const { text } = record.message;
  const root = parsePython(text.slice(text.indexOf('{')));
  const event = member(root, 'retcode') ? root : (member(root, known.minion ?? '') ?? root);
  return event && jobOfEvent(event, known, locatingAt(record));
}

import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import type { LogRecord } from '../../../core/records/record';
import { detachOrNull } from '../../../core/text/detach';
import { unescapeText } from '../../../core/text/escapes';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import { ANY_JID } from '../jid';
import { errorLineOf } from '../state-reason';
import { NO_COMMAND } from './command';
import { COMPILE_ERROR, faultIn } from './faults';
import type { PrintedJob } from './printed-job';
import { COMMAND_FIELDS, fieldsOfKey, type PrintedState } from './states';

// salt/job/20261225035251605157/ret/web01
const RETURN_TAG = new RegExp(String.raw`^salt/(?:job|run)/(?<jid>${ANY_JID})/ret(?:/(?<minion>\S+))?\s`);
const SIGN_OF_RETURNS =
  /_\|-|Minion did not return|Rendering SLS|No matching sls|The minion function|Pillar failed to|is running as PID/;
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
  const said = returned?.type === 'array' ? (returned.children ?? []) : [returned];
  const text = said.map((node) => textOf(node) ?? '').join('\n');
  const type = COMPILE_ERROR.exec(text)?.index === 0 ? 'compile' : faultIn(text, true);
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
  const returned = member(event, 'return') ?? member(event, 'ret');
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

/** The returns in a document of `--out=json`, or in an event of `state.event`. */
export function readJsonOutput(record: LogRecord): PrintedJob[] {
  const { message, time, source } = record;
  const tag = RETURN_TAG.exec(record.head)?.groups;
  if (!tag && !SIGN_OF_RETURNS.test(message.text)) return [];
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
  if (root && tag) return [jobOfEvent(root, tag, locate)];
  // An orchestration wraps its minions in `data`, and salt-api in a list.
  const listed = root && findNodeAtLocation(root, ['return', 0]);
  const minions = member(root, 'outputter') ? member(root, 'data') : (listed ?? root);
  const jobs = entriesOf(minions).map(([minion, returned]) => jobOf(returned, returned, minion, locate));
  return jobs.filter(({ states, fault }) => states.length > 0 || fault);
}

// A string that was cut off runs to the end.
const PYTHON_TOKEN =
  /[ub]?(?<quote>['"])(?<inside>(?:\\.|(?!\k<quote>)[^\\]){0,100000})\k<quote>?|\b(?:True|False|None)\b/gs;

function jsonOfPython(literal: string): string {
  return literal.replace(PYTHON_TOKEN, (token, _, inside: string | undefined) => {
    if (inside !== undefined) return JSON.stringify(unescapeText(inside));
    return token === 'None' ? 'null' : token.toLowerCase();
  });
}

/** A return that a record at debug level holds as a Python dictionary, alone or under its minion's name. */
export function readLoggedReturn(record: LogRecord, known: KnownOfReturn): PrintedJob | undefined {
  const { text } = record.message;
  const root = parse(jsonOfPython(text.slice(text.indexOf('{'))));
  const event = member(root, 'retcode') ? root : (member(root, known.minion ?? '') ?? root);
  const whole = { evidence: evidenceIn(record), endLine: record.endLine, isClosed: false };
  return event && jobOfEvent(event, known, () => whole);
}

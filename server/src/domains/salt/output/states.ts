// The three ways in which a state is printed line by line: as a block, on one line, and as data under its key.

import type { LogRecord } from '../../../core/records/record';
import { detach } from '../../../core/text/detach';
import { unescapeText } from '../../../core/text/escapes';
import type { LineSpan } from '../../../core/text/position';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import { addToTail } from '../state-reason';

export interface PrintedState extends LineSpan {
  /** By Salt's names in a state's result, with `id` and `function`, and the `COMMAND_FIELDS` of its changes. */
  readonly fields: ReadonlyMap<string, string>;
  readonly changed: boolean;
  /** Where it says its result. */
  readonly verdict: Evidence;
  /** Where it says why, if that is on another line. */
  readonly commented?: Evidence | undefined;
}

export const COMMAND_FIELDS = ['retcode', 'stderr', 'stdout'];
const FIELD_CHARACTERS = 20_000;

export function evidenceOfPhrase(record: LogRecord, phrase: string): Evidence {
  const at = Math.max(0, record.head.lastIndexOf(phrase));
  return evidenceIn(record, at, at + phrase.length);
}

/** The fields in the key that Salt files a state's result under: `cmd_|-fetch_|-echo hi_|-run`. */
export function fieldsOfKey(key: string): Map<string, string> | undefined {
  const [module, id = '', ...rest] = key.split('_|-');
  const called = `${module}.${rest.pop()}`;
  return rest.length > 0 ? new Map(Object.entries({ id, name: rest.join('_|-'), function: called })) : undefined;
}

//       Result: False
export const FIELD =
  /^\s{0,200}(?<label>ID|Function|Name|Result|Comment|Started|Duration|Changes|Warnings):(?:(?: +|(?=True|False))(?<value>.*))?$/;
const ORDER = ['ID', 'Function', 'Name', 'Result', 'Comment', 'Started', 'Duration', 'Changes', 'Warnings'];
const CHANGE = /^\s*(?<key>pid|retcode|stderr|stdout|diff):(?: (?<value>.*))?$/;

/** A state printed in full, from `ID:` to the end of its changes. */
export class StateBlock implements PrintedState {
  readonly fields = new Map<string, string>();
  endLine: number;
  changed = false;
  verdict: Evidence;
  commented: Evidence | undefined = undefined;
  private label = '';
  /** The field that further lines add to. */
  private field = '';

  constructor(
    readonly line: number,
    record: LogRecord,
  ) {
    this.endLine = Math.max(line, record.endLine);
    this.verdict = evidenceIn(record);
  }

  get inName(): boolean {
    return this.label === 'Name' || this.label === 'ID';
  }

  /** It is a step of an orchestration, whose changes are what its minions returned. */
  get isStep(): boolean {
    return this.label === 'Changes' && this.fields.get('function')?.startsWith('salt.') === true;
  }

  /** Fields come in one order, so a label that goes back in it is only text that looks like one. */
  accepts(label: string): boolean {
    return ORDER.indexOf(label) > ORDER.indexOf(this.label);
  }

  addField(label: string, value: string, record: LogRecord): void {
    this.label = label;
    this.field = label === 'Started' ? 'start_time' : label.toLowerCase();
    this.fields.set(this.field, detach(value.trimEnd()));
    if (label === 'Comment' && value.trim() !== '') this.commented = evidenceOfPhrase(record, value.trim());
    if (label === 'Result') this.verdict = evidenceOfPhrase(record, `Result: ${value.trimEnd()}`);
  }

  addText(text: string, record: LogRecord): void {
    const before = this.fields.get(this.field) ?? '';
    this.endLine = Math.max(this.endLine, record.endLine);
    this.changed ||= this.label === 'Changes';
    if ((this.inName || this.label === 'Comment') && before.length < FIELD_CHARACTERS)
      this.fields.set(this.field, `${before}\n${detach(text)}`);
    if (this.label !== 'Changes' || this.fields.get('result') !== 'False') return;
    const { key, value = '' } = CHANGE.exec(text)?.groups ?? {};
    this.field = key ?? this.field;
    const said = key ? value : text;
    if (said.trim() && COMMAND_FIELDS.includes(this.field))
      this.fields.set(this.field, addToTail(key ? '' : before, said));
  }
}

export const TERSE_START = /^(?: {14})* {2}Name: /;
//  - Function: cmd.run - Result: Failed - Started: 04:54:03.359956 - Duration: 11.481 ms
const TERSE_END =
  /(?:^| )[-–] Function: (?<function>\w+\.\w+) [-–] Result: (?<result>Clean|Changed|Failed|Differs)(?: (?:[-–] )?Started: (?:[-–] )?(?<start_time>[\d:.]+) (?:[-–] )?Duration: (?<duration>[\d.]+))?/;
const TERSE_NAME = /^\s*Name: (?<name>.*)/s;
// state_tabular:  cmd.run  Failed  Name: false
const TABULAR = /^\s{0,200}(?<function>\w+\.\w+)\s+(?<result>Clean|Changed|Failed|Differs)\s+Name: (?<name>.*)/;

/** States that are printed on one line each, unless a name has newlines in it. */
export class TerseStates {
  /** The lines so far of such a name. */
  private opening: { text: string; readonly line: number } | undefined = undefined;

  /** The state that a line ends. */
  read(text: string, record: LogRecord): PrintedState | undefined {
    if (TERSE_START.test(text)) this.drop();
    const { text: before = '', line = record.line } = this.opening ?? {};
    const end = TERSE_END.exec(text);
    const named = end && TERSE_NAME.exec(`${before}\n${text.slice(0, end.index)}`);
    const groups = named ? { ...end.groups, ...named.groups } : TABULAR.exec(text)?.groups;
    if (!groups) return undefined;
    this.drop();
    const fields = new Map(Object.entries(groups).map(([name, value = '']) => [name, detach(value)]));
    const verdict = evidenceOfPhrase(record, text.trim());
    return { fields, changed: groups.result === 'Changed', line, endLine: record.endLine, verdict };
  }

  openName(text: string, { line }: LogRecord): void {
    this.opening = { text: detach(text), line };
  }

  /** Returns whether a name is open, and so takes the line. */
  continueName(text: string): boolean {
    if (this.opening && this.opening.text.length > FIELD_CHARACTERS) this.drop();
    if (this.opening) this.opening.text += `\n${detach(text)}`;
    return this.opening !== undefined;
  }

  drop(): void {
    this.opening = undefined;
  }
}

// cmd_|-fetch_|-echo hi_|-run:      YAML puts `? ` before a long one, and the colon on the next line.
const KEY = /^ {0,200}(?:\? )?["']?(?<key>\w{1,60}_\|-.{1,4000}_\|-\w{1,60})["']?(?::(?: \{)?)? ?$/;
// result: false      "result": false,      or the value alone on the next line
const MEMBER = /^(?<margin>[ :]{0,200})"?(?<name>\w{1,60})"?:(?: (?<value>.*))?$/;
// What only opens or closes a dictionary
const BRACKETS = /^ {0,200}(?:[{}]{1,2},? ?|-{10})$/;
const CLOSING = /^ {0,200}\},? ?$/;

export function keyedStateAt(text: string, record: LogRecord): KeyedState | undefined {
  const key = text.includes('_|-') ? KEY.exec(text)?.groups?.key : undefined;
  const names = key && fieldsOfKey(detach(unescapeText(key)));
  return names ? new KeyedState(names, text.search(/\S/), record) : undefined;
}

/**
 * A state under its key, up to the next line that is indented no more than that. The YAML and nested outputters print
 * states so, and so does a piece of JSON that has lost its start.
 */
export class KeyedState {
  private readonly values = new Map<string, string>();
  private readonly line: number;
  private endLine: number;
  private verdict: Evidence;
  private ended = false;
  /** The member whose value is being read, and where the state's own members start. */
  private member = '';
  private margin: number | undefined = undefined;

  constructor(
    private readonly names: ReadonlyMap<string, string>,
    private readonly indent: number,
    record: LogRecord,
  ) {
    this.line = record.line;
    this.endLine = record.endLine;
    this.verdict = evidenceIn(record);
  }

  /** Returns whether the line is a part of it. */
  add(text: string, record: LogRecord): boolean {
    this.ended ||= text.search(/[^ :]/) <= this.indent;
    if (this.ended) return CLOSING.test(text);
    this.endLine = record.endLine;
    const { margin, name = '', value = '' } = MEMBER.exec(text)?.groups ?? {};
    this.margin ??= margin?.length;
    const inChanges = this.member === 'changes' || COMMAND_FIELDS.includes(this.member);
    const isOwn = margin !== undefined && margin.length === this.margin;
    const starts = isOwn || (inChanges && COMMAND_FIELDS.includes(name));
    if (starts) this.member = detach(name);
    if (starts && name === 'result') this.verdict = evidenceIn(record);
    const [before, added] = [this.values.get(this.member) ?? '', starts ? value : text];
    if (before.length < FIELD_CHARACTERS && !BRACKETS.test(added))
      this.values.set(this.member, detach(`${before}\n${added}`.trim()));
    return true;
  }

  finish(): PrintedState {
    const { values, names, line, endLine, verdict } = this;
    const fields = new Map([...Array.from(values, ([name, value]) => [name, unquoted(value)] as const), ...names]);
    return { fields, changed: Boolean(fields.get('changes')) || fields.has('retcode'), line, endLine, verdict };
  }
}

function unquoted(value: string): string {
  const { quote, inside = '' } = /^(?<quote>["'])(?<inside>.*)\k<quote>,? ?$/s.exec(value)?.groups ?? {};
  if (!quote) return value.replace(/, ?$/, '');
  return quote === '"' ? unescapeText(inside) : inside.replaceAll("''", "'");
}

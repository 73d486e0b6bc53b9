import { RE2JS } from 're2js';
import { readTimeBound, TIMES } from '../../core/records/period';
import { isAtLeast, LEVELS } from '../../core/records/record';
import { parseGoDuration } from '../../core/text/duration';
import { wordingOf } from '../../problems/profile/profiler';
import { hashOfTemplate } from '../../problems/template';
import { type Entry, fieldOf } from './entry';
import type { Mention, MentionField, Mentions } from './mentions';
import type { TermToken } from './parse';
import { type LogTerm, QueryMistake, type RecordTerm, type Term } from './query';

interface Field {
  /** What a value looks like. */
  readonly takes: string;
  /** Undefined for a wrong value. */
  read(value: string): Term | undefined;
}

const NUMBER = /^\d{1,15}$/;
// 409   5xx   40x
const STATUS = /^[1-5](?:\d\d|\dx|xx)$/i;
// >1s   <=250ms   1m30s
const TOOK = /^(?<sign>[<>]=?)?(?<duration>(?:\d{1,19}(?:\.\d{1,19})?(?:ns|[uµμ]s|ms|s|m|h)){1,6})$/;
// 20260105100000000001   20260105100000000001_18004
const JID = /^\d{20}(?:_\d{1,10})?$/;
// web-1   shop/web-1
const POD = /^(?:(?<namespace>[^/]{1,63})\/)?(?<pod>[^/]{1,253})$/;
const LEVEL_ALIASES: Readonly<Record<string, string>> = { warn: 'warning', critical: 'fatal' };

const ofRecord = (holds: RecordTerm['holds']): RecordTerm => ({ kind: 'record', holds });

function ofLog(field: MentionField, word: string, wants = (value: string): boolean => value === word): LogTerm {
  return { kind: 'log', field, word, wants };
}

/** As the file has it, or unwrapped: a runtime's JSON escapes a phrase, and a hard wrap parts it. */
function ofText(isIn: (text: string) => boolean): RecordTerm {
  const isInBare = ({ records, texts }: Entry): boolean =>
    records.some(({ lines }) => lines.some(({ text }, at) => text.length !== texts[at]?.length && isIn(text)));
  return ofRecord((entry) => entry.texts.some(isIn) || isInBare(entry));
}

/** A mention that gives no namespace counts only where the log has no pod of that name in another. */
function ofPod(value: string): LogTerm | undefined {
  const { namespace, pod } = POD.exec(value)?.groups ?? {};
  if (!pod) return undefined;
  const namesakes = ofLog('pod', pod, (path) => path === pod || path.endsWith(`/${pod}`));
  function* pick(mentions: Mentions): Mentions {
    const unplaced: Mention[] = [];
    let hasOther = false;
    for (const mention of mentions) {
      if (mention && mention.value === pod) unplaced.push(mention);
      else if (mention && mention.value !== value) hasOther = true;
      yield mention?.value === value ? mention : null;
    }
    if (!hasOther) yield* unplaced;
  }
  return namespace ? { ...namesakes, pick } : namesakes;
}

function ofLevel(value: string): Term | undefined {
  const name = value.toLowerCase();
  const least = LEVELS.find((level) => level !== 'none' && level === (LEVEL_ALIASES[name] ?? name));
  return least && ofRecord(({ level }) => isAtLeast(level, least));
}

function ofStatus(value: string): Term | undefined {
  const start = value.replace(/x/gi, '');
  return STATUS.test(value) ? ofLog('status', value, (status) => status.startsWith(start)) : undefined;
}

function ofDuration(value: string): Term | undefined {
  const { sign = '>=', duration = '' } = TOOK.exec(value)?.groups ?? {};
  const bound = parseGoDuration(duration);
  if (bound === null) return undefined;
  const compare = (ms: number): boolean => (ms === bound ? sign.endsWith('=') : ms > bound === sign.startsWith('>'));
  return ofLog('took', value, (ms) => compare(Number(ms)));
}

function ofTime(edge: 'since' | 'until', value: string): Term | undefined {
  const bound = readTimeBound(value);
  if (!bound) return undefined;
  const edgeNear = (ms: number, dated: boolean): number =>
    bound.startNear(ms, dated) + (edge === 'until' ? bound.lengthMs : 0);
  const term =
    edge === 'since'
      ? ofRecord(({ endMs, dated }) => endMs !== null && endMs >= edgeNear(endMs, dated))
      : ofRecord(({ ms, dated }) => ms !== null && ms < edgeNear(ms, dated));
  return bound.hasDate ? term : { ...term, daily: { edge, ms: edgeNear(0, false) } };
}

function ofSource(value: string): Term {
  const isIn = (source: string): boolean =>
    source === value || (source.includes(value) && source.split(/[ /]/).includes(value));
  return ofRecord(({ source }, fileNames) => (source === '' ? fileNames.includes(value) : isIn(source)));
}

/** A whole message does as well as its template. */
function ofTemplate(value: string): Term {
  const hash = hashOfTemplate(value);
  return ofRecord(({ records }) => records.some((record) => hashOfTemplate(wordingOf(record)) === hash));
}

const named = (field: MentionField, takes: string): Field => ({ takes, read: (value) => ofLog(field, value) });
const numbered = (takes: string, read: (number: number) => Term): Field => ({
  takes,
  read: (value) => (NUMBER.test(value) ? read(Number(value)) : undefined),
});
const atLine = (field: MentionField): Field => numbered("a line's number", (line) => ofLog(field, String(line)));

export const FIELDS: ReadonlyMap<string, Field> = new Map<string, Field>([
  ['level', { takes: 'debug, info, warning, error or fatal', read: ofLevel }],
  ['pod', { takes: "a pod's name, such as web-1 or shop/web-1", read: ofPod }],
  ['node', named('node', "a node's name")],
  ['jid', { takes: 'a jid of 20 digits', read: (value) => (JID.test(value) ? ofLog('jid', value) : undefined) }],
  ['minion', named('minion', "a minion's id")],
  ['source', { takes: "a host, unit, pod or container, or a file's name", read: ofSource }],
  ['pid', numbered('a number', (number) => ofRecord(({ pid }) => pid === number))],
  ['template', { takes: 'a message or its template, such as "Synced pod * in *"', read: ofTemplate }],
  ['code', named('code', "a problem's code")],
  ['status', { takes: 'an HTTP status, such as 409 or 5xx', read: ofStatus }],
  ['verb', { takes: 'an HTTP method, such as PUT', read: (value) => ofLog('verb', value.toUpperCase()) }],
  ['call', named('call', 'a verb and a resource, such as "list pods"')],
  ['client', named('client', "a user in an audit log, or a program in an API server's request log")],
  ['took', { takes: 'a duration with its unit, such as >1s or <=250ms', read: ofDuration }],
  ['since', { takes: TIMES, read: (value) => ofTime('since', value) }],
  ['until', { takes: TIMES, read: (value) => ofTime('until', value) }],
  ['problem', named('problem', "the editor's key of a problem; for a row of check, use check --show")],
  ['job', atLine('job')],
  ['request', atLine('request')],
  [
    'line',
    numbered("a line's number", (line) => ofRecord((entry) => entry.line < line && entry.lines.includes(line - 1))),
  ],
]);

function ofRegex(token: TermToken): Term {
  try {
    const pattern = RE2JS.compile(token.value);
    return ofText((text) => pattern.test(text));
  } catch (error) {
    const reason = error instanceof Error ? error.message.replace('error parsing regexp: ', '') : error;
    throw new QueryMistake(`not an RE2 pattern: ${reason}`, token);
  }
}

function ofField({ name, value, start, valueStart, end }: TermToken): Term {
  const field = FIELDS.get(name);
  if (!field) {
    const message = `there is no field ${name}; put text in quotes, or use one of ${[...FIELDS.keys()].join(', ')}`;
    throw new QueryMistake(message, { start, end: valueStart });
  }
  const term = value === '' ? undefined : field.read(value);
  if (!term) throw new QueryMistake(`${name} takes ${field.takes}`, { start: value === '' ? start : valueStart, end });
  return term;
}

export function termOf(token: TermToken): Term {
  const { kind, name, value } = token;
  switch (kind) {
    case 'text':
      return ofText((text) => text.includes(value));
    case 'regex':
      return ofRegex(token);
    case 'field':
      return ofField(token);
    case 'pair': {
      // To read a record's pairs costs far more than to look for the key.
      const hasKey = ofText((text) => text.includes(name));
      return ofRecord((entry) => hasKey.holds(entry, []) && fieldOf(entry, name) === value);
    }
  }
}

import type { Log } from '../../analysis/log';
import type { LogRecord } from '../../core/records/record';
import { groupBy } from '../../core/state/lists';
import type { ListFilter } from '../../core/trackers/inventory';
import { originOfFile } from '../../domains/domain';
import { callOf } from '../../domains/http/calls';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import { nodesIn, nodesOf, podsIn, podsOf } from '../../domains/kubernetes/references';
import { podSubject } from '../../domains/kubernetes/subjects';
import { DOMAINS } from '../../domains/registry';
import { minionsOf } from '../../domains/salt/subjects';
import type { FailedOperation, Problem } from '../../problems/problem';
import { partsOf, pathOfSubject, type Subject } from '../../problems/subject';
import { exchangeAt } from '../locate';
import { linesOfExchange, linesOfJob, linesOfProblems, linesOfSpan, ownLinesOfJob } from './related-lines';

/** One value of a field, such as a pod's name, and some of the lines that concern it. */
export interface Mention {
  readonly value: string;
  /** In any order, with repeats. They are worked out only when they are read, and can be read once. */
  readonly lines: Iterable<number>;
}

interface Search {
  readonly log: Log;
  /** Those in which to look for references. Null stands for one that is passed over, so that a search can pause. */
  readonly records: Iterable<LogRecord | null>;
  /** What is looked for, or nothing where all values are wanted. */
  readonly word: string;
  /** Of the log's file, which in a bundle may be all of one pod or node. */
  readonly path?: string | undefined;
}

export type Mentions = Iterable<Mention | null>;

// web-1   db01.shop.test
const NAME = /[A-Za-z\d]+(?:[.-][A-Za-z\d]+){0,64}/g;

function pathsOf(subjects: readonly Subject[], kinds: readonly Subject['kind'][]): string[] {
  const parts = subjects.flatMap(partsOf).filter(({ name, kind }) => name !== null && kinds.includes(kind));
  return parts.map(pathOfSubject);
}

function about(
  subjects: readonly Subject[],
  kinds: readonly Subject['kind'][],
  lines: () => Iterable<number>,
): Mentions {
  return pathsOf(subjects, kinds).map((value) => ({ value, lines: lines() }));
}

const subjectsIn = ([failed]: FailedOperation['awaits']): Subject[] => (failed ? [failed.subject] : []);

/** Whether a record has a name, and not just as a part of a longer one. */
function hasName({ lines }: LogRecord, name: string): boolean {
  return lines.some(({ text }) => text.includes(name) && text.match(NAME)?.includes(name));
}

/** A problem's subject is only the first of those that fail alike. Where there are others, a line must name it. */
function* linesOfSubject(
  log: Log,
  { subject, evidence, unrecovered }: Problem,
  kinds: readonly Subject['kind'][],
  subjectsOf: (record: LogRecord) => Subject[],
): Iterable<number> {
  const namesOf = (subjects: readonly Subject[]): string[] =>
    subjects.flatMap(partsOf).flatMap(({ kind, name }) => (name !== null && kinds.includes(kind) ? name : []));
  const [own = ''] = namesOf(subject ? [subject] : []);
  const records = evidence.flatMap(({ line }) => log.recordAt(line) ?? []);
  const named = records.map((record) => namesOf(subjectsOf(record)));
  // What all records name, such as their host, tells none of them apart.
  const [first = []] = named;
  const common = first.filter((name) => named.every((names) => names.includes(name)));
  const others = [...named.flat(), ...namesOf(unrecovered.flatMap(({ awaits }) => subjectsIn(awaits)))];
  const isShared = others.some((name) => name !== own && !common.includes(name));
  for (const record of records) if (!isShared || hasName(record, own)) yield record.line;
}

/** The problems of some kinds of subject, and the records that refer to one or come from it. */
function* ofSubjects(
  { log, records, path }: Search,
  kinds: readonly Subject['kind'][],
  subjectsOf: (record: LogRecord) => Subject[],
): Mentions {
  const owner = path && originOfFile(path, DOMAINS)?.subject;
  if (owner) yield* about([owner], kinds, () => linesOfSpan({ line: 0, endLine: log.analysis.lineCount - 1 }));
  for (const problem of log.analysis.problems) {
    if (problem.subject) yield* about([problem.subject], kinds, () => linesOfSubject(log, problem, kinds, subjectsOf));
    for (const { awaits, latest } of problem.unrecovered)
      yield* about(subjectsIn(awaits), kinds, () => [latest.mark.line]);
  }
  for (const record of records) {
    if (record) yield* about(subjectsOf(record), kinds, () => [record.line]);
    yield null;
  }
}

function* pods(search: Search): Mentions {
  for (const { kind, name, detail, range } of search.log.analysis.sections) {
    const lines = (): Iterable<number> => linesOfSpan({ line: range.start.line, endLine: range.end.line });
    if (kind === 'object') yield* about([podSubject({ pod: name, namespace: detail })], ['pod'], lines);
  }
  // Programs refer to a pod in more ways than we know, and a name with a dash is no ordinary word.
  const { word } = search;
  yield* ofSubjects(search, ['pod'], (record) => [
    ...podsOf(record),
    ...(word.includes('-') && hasName(record, word) ? [podSubject({ pod: word })] : []),
  ]);
}

function* minions(search: Search): Mentions {
  for (const job of search.log.analysis.jobs) {
    if (job.minion !== null) yield { value: job.minion, lines: ownLinesOfJob(search.log, job) };
    for (const { minion, line } of job.returns) yield { value: minion, lines: [line] };
  }
  yield* ofSubjects(search, ['minion', 'salt-minion'], minionsOf);
}

function* jids({ log }: Search): Mentions {
  for (const job of log.analysis.jobs) if (job.jid !== null) yield { value: job.jid, lines: ownLinesOfJob(log, job) };
  for (const { jid, line } of log.analysis.jidMentions) yield { value: jid, lines: [line] };
}

function ofProblems(keyOf: (problem: Problem) => string): (search: Search) => Mentions {
  return function* ({ log }) {
    for (const [value, problems] of groupBy(log.analysis.problems, keyOf))
      yield { value, lines: linesOfProblems(log, problems) };
  };
}

function* jobs({ log }: Search): Mentions {
  for (const job of log.analysis.jobs) yield { value: String(job.line + 1), lines: linesOfJob(log, job) };
}

function* requestAtLine({ log, word }: Search): Mentions {
  const exchange = exchangeAt(log.analysis, Number(word) - 1);
  if (exchange) yield { value: word, lines: linesOfExchange(exchange) };
}

function podsOfExchange({ url, requestBody, responseBody }: Exchange, word: string): string[] {
  const bodies = [requestBody, responseBody].flatMap((body) =>
    body?.kind === 'Pod' ? podSubject({ pod: body.name, namespace: body.namespace }) : [],
  );
  return pathsOf([...(url?.includes(word) ? podsIn(url) : []), ...bodies], ['pod']);
}

interface FieldReader {
  /** The values that one exchange has. */
  inExchange?(exchange: Exchange, word: string): readonly (string | number | null)[];
  /** The mentions in the rest of a log. */
  inLog?(search: Search): Mentions;
}

/** What a log has of each field that no record decides alone. Terms, counts and completion all read it here. */
const READERS = {
  pod: { inExchange: podsOfExchange, inLog: pods },
  node: {
    inExchange: ({ url }, word) => (url?.includes(word) ? pathsOf(nodesIn(url), ['node']) : []),
    inLog: (search) => ofSubjects(search, ['node'], nodesOf),
  },
  minion: { inLog: minions },
  jid: { inLog: jids },
  code: { inLog: ofProblems(({ code }) => code) },
  problem: { inLog: ofProblems(({ id }) => id) },
  status: { inExchange: ({ status }) => [status] },
  verb: { inExchange: ({ method }) => [method] },
  call: { inExchange: ({ method, url }) => [Object.values(callOf(method, url)).join(' ')] },
  client: { inExchange: ({ client }) => [client] },
  took: { inExchange: ({ ms }) => [ms] },
  job: { inLog: jobs },
  request: { inLog: requestAtLine },
} satisfies Record<string, FieldReader>;

export type MentionField = keyof typeof READERS;

/** Some of the values of one field. */
export interface Wanted {
  readonly field: MentionField;
  /** A word that every record holds which itself mentions what is wanted. */
  readonly word: string;
  wants(value: string): boolean;
}

function valuesOf(exchange: Exchange, { field, word, wants }: Wanted): string[] {
  const { inExchange }: FieldReader = READERS[field];
  return (inExchange?.(exchange, word) ?? []).flatMap((value) => (value === null ? [] : String(value))).filter(wants);
}

export function* mentionsOf(wanted: Wanted, search: Omit<Search, 'word'>): Mentions {
  const { inExchange, inLog }: FieldReader = READERS[wanted.field];
  for (const exchange of inExchange ? search.log.analysis.exchanges : []) {
    for (const value of valuesOf(exchange, wanted)) yield { value, lines: linesOfExchange(exchange) };
    yield null;
  }
  for (const mention of inLog?.({ ...search, word: wanted.word }) ?? [])
    yield mention && wanted.wants(mention.value) ? mention : null;
}

export const readsProblems = ({ field }: Wanted): boolean =>
  ['pod', 'node', 'minion', 'code', 'problem'].includes(field);

/** The requests and jobs that a pass must keep for these. Those of a problem are known only when the log has ended. */
export function listFilterOf(all: readonly Wanted[]): ListFilter {
  const asks = (...fields: MentionField[]): boolean => all.some(({ field }) => fields.includes(field));
  const wants = (field: MentionField, value: string | null): boolean =>
    value !== null && all.some((wanted) => wanted.field === field && wanted.wants(value));
  return {
    bodies: () => false,
    exchanges: (exchange) =>
      asks('code', 'problem', 'request') || all.some((one) => valuesOf(exchange, one).length > 0),
    // Terminal output has its times only in its jobs.
    jobs: ({ origin, jid, minion, returns }) =>
      origin === 'output' ||
      asks('code', 'problem', 'job') ||
      wants('jid', jid) ||
      [{ minion }, ...returns].some((own) => wants('minion', own.minion)),
    jidMentions: ({ jid }) => asks('job') || wants('jid', jid),
  };
}

/** Those whose values are names, and so are worth counting by and offering. */
const NAMED_FIELDS = ['pod', 'node', 'jid', 'minion', 'code', 'status', 'verb', 'call', 'client'] as const;

/** Undefined unless the field is one of those. */
export function everyValueOf(name: string): Wanted | undefined {
  const field = NAMED_FIELDS.find((named) => named === name);
  return field && { field, word: '', wants: () => true };
}

export function allMentions(log: Log, wanted: Wanted | undefined, path?: string): Mentions {
  return wanted ? mentionsOf(wanted, { log, path, records: log.records(0, log.analysis.lineCount - 1) }) : [];
}

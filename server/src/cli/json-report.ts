// The JSON of `inspect` and `check --format json`. Programs rely on it: fields may be added, but none changed.
import { escapeInvisible } from '../bodies/print/invisible';
import type { Body } from '../domains/http/exchanges/body';
import type { Exchange } from '../domains/http/exchanges/exchange';
import type { Job, State } from '../domains/salt/job';
import type { NamedAnalysis } from '../features/incident/summary';
import type { Problem } from '../problems/problem';
import { print, printAll } from './output';

const VERSION = 1;

const lineOrNull = (line: number | null | undefined): number | null => (typeof line === 'number' ? line + 1 : null);

function problemJson(problem: Problem): object {
  const { code, kind, severity, recovered, message, explanation, command, sources, count, delays } = problem;
  return {
    code,
    kind,
    severity,
    recovered,
    message,
    explanation,
    command,
    line: problem.mark.line + 1,
    first: problem.first?.text ?? null,
    last: problem.last?.text ?? null,
    sources,
    count,
    lines: problem.evidence.filter(({ line }, index, all) => line !== all[index - 1]?.line).map(({ line }) => line + 1),
    recoveryLine: lineOrNull(problem.recovery?.line),
    ...(kind === 'backoff' ? { delays } : {}),
  };
}

function requestJson({ line, responseLine, method, url, status, time, ms, guessed, cause }: Exchange): object {
  const lines = { line: line + 1, responseLine: lineOrNull(responseLine) };
  return {
    ...lines,
    method,
    url,
    status,
    time: time?.text ?? null,
    ms,
    guessed,
    causeLine: lineOrNull(cause?.mark.line),
  };
}

function bodyJson({ line, endLine, encoding, kind, name, namespace, truncated, direction }: Body): object {
  return { line: line + 1, endLine: endLine + 1, encoding, kind, name, namespace, truncated, direction };
}

function stateJson({ id, name, function: called, result, ms, line, changed, attempts }: State): object {
  return { id, name, function: called, result, ms, line: line + 1, changed, attempts };
}

function jobJson({
  jid,
  function: called,
  minion,
  user,
  origin,
  line,
  returnLine,
  time,
  outcome,
  guessed,
  states,
}: Job): object {
  const lines = { line: line + 1, returnLine: lineOrNull(returnLine) };
  return {
    jid,
    function: called,
    minion,
    user,
    origin,
    ...lines,
    time: time?.text ?? null,
    outcome,
    guessed,
    states: states.map(stateJson),
  };
}

function stringify(value: unknown): string {
  return escapeInvisible(JSON.stringify(value));
}

/** An item a line: readable, and a million requests never make one string. */
function* list<T>(key: string, items: Iterable<T>, toJson: (item: T) => unknown): Iterable<string> {
  yield `,\n "${key}":[`;
  let separator = '';
  for (const item of items) {
    yield `${separator}\n  ${stringify(toJson(item))}`;
    separator = ',';
  }
  yield ']';
}

function* fileJson({ name, analysis }: NamedAnalysis): Iterable<string> {
  const { lineCount, recognised, formats, wrappers, notes } = analysis;
  yield `\n${stringify({ path: name, lines: lineCount, recognised, formats, wrappers, notes }).slice(0, -1)}`;
  yield* list('problems', analysis.problems, problemJson);
  yield* list('requests', analysis.exchanges, requestJson);
  yield* list('bodies', analysis.bodies, bodyJson);
  yield* list('jobs', analysis.jobs, jobJson);
  yield* list('jids', new Set(analysis.jidMentions.map(({ jid }) => jid)), String);
  yield '}';
}

/** Prints nothing where no file could be read, so that a failed call has only its one line of error. */
export async function printJsonReport(logs: AsyncIterable<NamedAnalysis>): Promise<void> {
  const opening = `{"version":${VERSION},"files":[`;
  let opened = false;
  for await (const log of logs) {
    await print(opened ? ',' : opening);
    opened = true;
    await printAll(fileJson(log));
  }
  if (opened || !process.exitCode) await print(`${opened ? '' : opening}]}\n`);
}

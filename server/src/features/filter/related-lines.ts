// The lines that make up a request, a job or a problem, in any order and with repeats.
import type { Log } from '../../analysis/log';
import { byLine } from '../../core/state/sorted';
import type { LineSpan } from '../../core/text/position';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import type { Job } from '../../domains/salt/job';
import type { Problem } from '../../problems/problem';
import { startingIn } from '../locate';

export function* linesOfSpan(span: LineSpan): Iterable<number> {
  for (let line = span.line; line <= span.endLine; line++) yield line;
}

export function* linesOfExchange({ spans, cause }: Exchange): Iterable<number> {
  for (const span of spans) yield* linesOfSpan(span);
  if (cause) yield cause.mark.line;
}

export function* linesOfJob(log: Log, job: Job): Iterable<number> {
  yield* ownLinesOfJob(log, job);
  for (const { jid, line } of log.analysis.jidMentions) if (jid === job.jid) yield line;
}

/** Without the other lines that name its jid. */
export function* ownLinesOfJob(log: Log, job: Job): Iterable<number> {
  yield job.line;
  if (job.returnLine !== null) yield job.returnLine;
  for (const { line } of job.returns) yield line;
  // A master's workers serve every job, so there only the jid tells.
  if (job.origin !== 'master') yield* ownLines(log, job, job);
}

/** With the whole request or state around each piece of evidence: a status alone does not say what was asked. */
export function* linesOfProblems(log: Log, problems: readonly Problem[]): Iterable<number> {
  const evidence = problems.flatMap((problem) => problem.evidence).sort(byLine);
  const lines = new Set([...evidence, ...problems.flatMap(({ recovery }) => recovery ?? [])].map(({ line }) => line));
  for (const exchange of log.analysis.exchanges) {
    if (lines.has(exchange.responseLine ?? exchange.line)) yield* linesOfExchange(exchange);
  }
  for (const job of log.analysis.jobs) {
    for (const state of job.states) {
      const within = startingIn(evidence, state.line, state.endLine);
      if (!within.some(({ line }) => isOwn(log, job, line))) continue;
      yield job.line;
      yield* ownLines(log, job, state);
    }
  }
  yield* lines;
}

function* ownLines(log: Log, job: Job, span: LineSpan): Iterable<number> {
  for (const line of linesOfSpan(span)) if (isOwn(log, job, line)) yield line;
}

function isOwn(log: Log, job: Job, line: number): boolean {
  const { source, pid } = log.factsAt(line);
  return source === job.source && (job.pid === null || pid === job.pid);
}

import type { LineFacts, Log } from '../../analysis/log';
import { isAtLeast } from '../../core/records/record';
import { podSubject } from '../../domains/kubernetes/subjects';
import type { Problem } from '../../problems/problem';
import { timeText } from '../../protocol/logged-time';
import type { FocusSubject } from '../../protocol/views';
import { jobName, requestName } from '../labels';
import { exchangeAt } from '../locate';
import { linesOfPod } from './pod-lines';
import { linesOfExchange, linesOfJob, linesOfProblem, linesOfSpan } from './related-lines';

export interface Selection {
  readonly title: string;
  /** In any order, with repeats. A search gives null for each line that it passes over, so that it can be paused. */
  readonly lines: Iterable<number | null>;
}

export const LEVEL_TITLES = { error: 'errors', warning: 'warnings and errors', info: 'all but debug' } as const;

/** Which lines concern a subject. One that the log no longer has selects nothing. */
export function selectionOf(log: Log, subject: FocusSubject): Selection {
  const { analysis } = log;
  switch (subject.kind) {
    case 'line':
      return { title: `line ${subject.line + 1}`, lines: subject.line < analysis.lineCount ? [subject.line] : [] };
    case 'problem': {
      const ids = new Set(subject.ids);
      const problems = analysis.problems.filter(({ id }) => ids.has(id));
      return { title: problems[0]?.code ?? 'problem', lines: linesOfProblems(log, problems) };
    }
    case 'job': {
      const job = analysis.jobs.find(({ line }) => line === subject.line);
      return { title: job ? `${jobName(job)} ${job.jid ?? ''}` : 'job', lines: job ? linesOfJob(log, job) : [] };
    }
    case 'request': {
      const exchange = exchangeAt(analysis, subject.line);
      return { title: exchange ? requestName(exchange) : 'request', lines: exchange ? linesOfExchange(exchange) : [] };
    }
    case 'pod':
      return { title: `pod ${subject.pod}`, lines: linesOfPod(log, podSubject(subject)) };
    case 'source':
      return { title: subject.source, lines: linesWhere(log, ({ source }) => source === subject.source) };
    case 'pid':
      return {
        title: `PID ${subject.pid}`,
        lines: linesWhere(log, ({ pid, source }) => pid === subject.pid && source === subject.source),
      };
    case 'level':
      return {
        title: LEVEL_TITLES[subject.least],
        lines: linesWhere(log, ({ level }) => isAtLeast(level, subject.least)),
      };
    case 'time':
      return {
        title: `${timeText(subject.fromMs)}–${timeText(subject.toMs)}`,
        lines: linesBetween(log, subject.fromMs, subject.toMs),
      };
  }
}

function* linesOfProblems(log: Log, problems: readonly Problem[]): Iterable<number | null> {
  for (const problem of problems) yield* linesOfProblem(log, problem);
}

function* linesWhere(log: Log, wanted: (facts: LineFacts) => boolean): Iterable<number | null> {
  for (let line = 0; line < log.analysis.lineCount; line++) yield wanted(log.factsAt(line)) ? line : null;
}

/** A line without a time, such as kubectl's closing error, goes with the record before it. */
function* linesBetween(log: Log, fromMs: number, toMs: number): Iterable<number | null> {
  for (const job of log.analysis.jobs) {
    // Terminal output has times only in its states.
    for (const { startMs, ms, line, endLine } of job.origin === 'output' ? job.states : []) {
      if (startMs === null || startMs > toMs || startMs + (ms ?? 0) < fromMs) continue;
      yield job.line;
      yield* linesOfSpan({ line, endLine });
    }
  }
  let now = Number.NaN;
  yield* linesWhere(log, ({ ms }) => {
    now = ms ?? now;
    return fromMs <= now && now <= toMs;
  });
}

import type { Log } from '../../analysis/log';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import { readApiPath } from '../../domains/kubernetes/api-path';
import type { Job } from '../../domains/salt/job';
import { templateOf } from '../../problems/template';

/**
 * Records that make sense only together: an exchange, or the start, states and return of a job. A view is analysed on
 * its own text, so it must keep all of them or none; half a job would read as unfinished.
 */
export interface Episode {
  /** The same for episodes that went the same way. */
  readonly kind: string;
  /** The first lines of its records, ascending. */
  readonly lines: readonly number[];
}

function recordsIn(log: Log, line: number, endLine: number, { source, pid }: Job | Exchange): number[] {
  const lines: number[] = [];
  for (let at = line; at <= endLine; at++) {
    const facts = log.factsAt(at);
    if (facts.recordLine === at && facts.source === source && facts.pid === pid) lines.push(at);
  }
  return lines;
}

/** A job's process says that it has started within a few lines of the daemon's announcement. */
const START_WITHIN_LINES = 50;

function ofJob(log: Log, job: Job): Episode {
  const [start] = recordsIn(log, job.line + 1, Math.min(job.endLine, job.line + START_WITHIN_LINES), job);
  const lines = [
    ...[job.line, start, job.returnLine].filter((line) => typeof line === 'number'),
    ...job.returns.map(({ line }) => line),
    ...job.states.flatMap(({ line, endLine }) => recordsIn(log, line, endLine, job)),
  ];
  const states = job.states.map(({ name, result, attempts }) => `${name} ${result} ${attempts}`);
  const returns = job.returns.map(({ minion }) => minion).sort();
  return {
    kind: [job.source, job.function, job.outcome, ...returns, ...states].join('\n'),
    lines: [...new Set(lines)].sort((a, b) => a - b),
  };
}

function ofExchange(log: Log, exchange: Exchange): Episode {
  const { source, method, url, status, spans } = exchange;
  const lines = spans.flatMap(({ line, endLine }) => recordsIn(log, line, endLine, exchange));
  return { kind: `${source} ${method} ${templateOf(readApiPath(url ?? '').path)} ${status}`, lines };
}

export function* episodesOf(log: Log): Iterable<Episode> {
  for (const job of log.analysis.jobs) if (job.origin !== 'output') yield ofJob(log, job);
  for (const exchange of log.analysis.exchanges) yield ofExchange(log, exchange);
}

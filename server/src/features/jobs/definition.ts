import type { Location } from 'vscode-languageserver-types';
import type { Analysis } from '../../analysis/analysis';
import { type Position, type Range, rangeOfMark } from '../../core/text/position';
import { exchangeAt, stateAt } from '../locate';
import { startOf } from '../ranges';
import { jobInLogs, type LogJobs, startOfJob } from './salt-logs';

/** Where a job starts in this log. Empty on the start itself, from where the other logs are the way on. */
export function jobStartHere(jid: string, line: number, log: LogJobs): Location[] {
  const starts = jobStarts(jid, [log]);
  return starts.some(({ range }) => range.start.line === line) ? [] : starts;
}

export function jobStarts(jid: string, logs: readonly LogJobs[]): Location[] {
  return jobInLogs(jid, logs).map((found) => ({ uri: found.log.uri, range: startOfJob(found) }));
}

/** From a request to its response and back, and from a blocked state to the one that really failed. */
export function counterpart(analysis: Analysis, { line }: Position): Range | undefined {
  const blockedBy = stateAt(analysis, line)?.state.blockedBy ?? null;
  if (blockedBy !== null) return startOf(blockedBy);

  const exchange = exchangeAt(analysis, line);
  if (!exchange || exchange.responseLine === null) return undefined;
  if (line < exchange.responseLine) return startOf(exchange.responseLine);
  if (line !== exchange.line) return startOf(exchange.line);
  return exchange.cause ? rangeOfMark(exchange.cause.mark) : undefined;
}

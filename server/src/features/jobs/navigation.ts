import { type Location, SymbolKind, type WorkspaceSymbol } from 'vscode-languageserver-types';
import type { Analysis } from '../../analysis/analysis';
import { type Position, type Range, rangeOfMark } from '../../core/text/position';
import { findJids } from '../../domains/salt/jid';
import type { Job } from '../../domains/salt/job';
import type { FoundJob } from '../../protocol/editor';
import type { Judgement } from '../incident/judgement';
import { clockTime, jobBadge, jobName, jobResult, joinFacts } from '../labels';
import { causesAt, exchangeAt, startingIn, stateAt } from '../locate';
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

export function jidReferences(jid: string, logs: readonly LogJobs[]): Location[] {
  return logs.flatMap((log) => mentionsOf(jid, log).map((range) => ({ uri: log.uri, range })));
}

export function mentionsOf(jid: string, { jidMentions }: Pick<Analysis, 'jidMentions'>): Range[] {
  return jidMentions.filter((mention) => mention.jid === jid).map(rangeOfMark);
}

/** All evidence of the problem at a position, or else of the worst one on its line. */
export function occurrences(judgement: Judgement, position: Position): Range[] {
  const found =
    causesAt(judgement, position)[0] ??
    judgement.causesInLog.find(({ evidence }) => startingIn(evidence, position.line, position.line).length > 0);
  return found?.evidence.map(rangeOfMark) ?? [];
}

const MOST_FOUND = 500;

/**
 * The jobs that match every word of a query, the latest of each log first. Text that holds a jid stands for that jid.
 * Polls are found only by a query, and a jid that is merely mentioned only by its digits.
 */
export function findJobs(logs: readonly LogJobs[], query: string): FoundJob[] {
  const pasted = findJids(query)[0]?.jid;
  const words = pasted ? [pasted] : query.toLowerCase().split(/\s+/).filter(Boolean);
  const found: FoundJob[] = [];
  for (const log of logs) {
    for (const job of matchesIn(log, words)) if (found.push(job) === MOST_FOUND) return found;
  }
  return found;
}

export function workspaceSymbolOf({ jid, title, detail, uri, range }: FoundJob): WorkspaceSymbol {
  return { name: `${jid} ${title}`, kind: SymbolKind.Function, containerName: detail, location: { uri, range } };
}

function* matchesIn(log: LogJobs, words: readonly string[]): Generator<FoundJob> {
  const place = { uri: log.uri, logName: log.name };
  const seen = new Set<string>();
  for (const job of log.jobs.toReversed()) {
    if (job.jid === null || !matches(job, log, words)) continue;
    seen.add(job.jid);
    const detail = joinFacts(jobResult(job), clockTime(job.time?.ms));
    const range = startOfJob({ log, job });
    yield { ...place, jid: job.jid, title: jobName(job), detail, badge: jobBadge(job), range };
  }

  const [digits = ''] = words;
  if (words.length !== 1 || !/^\d/.test(digits)) return;
  for (const mention of log.jidMentions) {
    if (!mention.jid.includes(digits) || seen.has(mention.jid)) continue;
    seen.add(mention.jid);
    const range = rangeOfMark(mention);
    yield { ...place, jid: mention.jid, title: 'mentioned', detail: '', badge: 'neutral', range };
  }
}

function matches(job: Job, log: LogJobs, words: readonly string[]): boolean {
  if (words.length === 0) return !job.routine;
  const facts = [job.jid, job.function, job.schedule, job.minion, job.user, job.outcome, log.name];
  return words.every((word) => facts.some((fact) => fact?.toLowerCase().includes(word)));
}

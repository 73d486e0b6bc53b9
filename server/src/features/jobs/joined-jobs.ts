import type { Analysis } from '../../analysis/analysis';
import type { Job, Outcome } from '../../domains/salt/job';
import { returnLost } from '../../domains/salt/rules/return-lost';
import type { Occurrence } from '../../problems/problem';
import type { NamedAnalysis } from '../incident/summary';

/** One log's part in a job. */
export interface JobPart {
  readonly log: string;
  /** That log gives the year. */
  readonly dated: boolean;
  readonly job: Job;
  /** The record that says its return did not reach the master. */
  readonly lostReturn: Occurrence | undefined;
}

/** A job as several logs tell it. One without a jid is in one log only. */
export interface JoinedJob {
  readonly jid: string | null;
  readonly parts: readonly JobPart[];
}

/** A failure anywhere is the news, and any return outweighs a log that ends early. */
const TELLING: readonly Outcome[] = ['failed', 'succeeded', 'returned', 'unfinished'];

export function mostTelling(outcomes: Iterable<Outcome>): Outcome {
  const given = new Set(outcomes);
  return TELLING.find((outcome) => given.has(outcome)) ?? 'unfinished';
}

/** The first part that knows a fact. */
export function known<T>({ parts }: JoinedJob, fact: (job: Job) => T | null | undefined): T | undefined {
  return parts.map(({ job }) => fact(job)).find((value): value is T => value !== null && value !== undefined);
}

function lostReturns({ problems, jidMentions }: Analysis): Map<string | null, Occurrence | undefined> {
  const evidence = problems.flatMap((problem) => (problem.code === returnLost.code ? problem.evidence : []));
  const byLine = new Map(evidence.map((occurrence) => [occurrence.line, occurrence]));
  return new Map(jidMentions.filter(({ line }) => byLine.has(line)).map(({ jid, line }) => [jid, byLine.get(line)]));
}

/** In order of time; jobs of terminal output, which has none, come last. */
export function joinJobs(logs: readonly NamedAnalysis[]): JoinedJob[] {
  const joined = new Map<string | Job, { jid: string | null; parts: JobPart[] }>();
  for (const { name, analysis } of logs) {
    const lost = lostReturns(analysis);
    for (const job of analysis.jobs) {
      const whole = joined.get(job.jid ?? job) ?? { jid: job.jid, parts: [] };
      whole.parts.push({ log: name, dated: analysis.dated, job, lostReturn: lost.get(job.jid) });
      joined.set(job.jid ?? job, whole);
    }
  }
  const startOf = ({ parts }: JoinedJob): number =>
    Math.min(...parts.map(({ job }) => job.time?.ms ?? Number.MAX_VALUE));
  return [...joined.values()]
    .map((job) => ({ job, start: startOf(job) }))
    .sort((a, b) => a.start - b.start)
    .map(({ job }) => job);
}

/** Each minion's outcome. A minion's log that starts after the line that names it goes by the log's name. */
export function outcomesByMinion({ parts }: JoinedJob): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  const add = (minion: string, outcome: Outcome): unknown =>
    outcomes.set(minion, mostTelling([outcome, outcomes.get(minion) ?? outcome]));
  for (const { job } of parts) for (const { minion } of job.returns) add(minion, 'returned');
  for (const { log, job } of parts) {
    if (job.origin === 'master' || job.origin === 'runner') continue;
    const file = log.split(/[\\/]/).at(-1) ?? log;
    const namedByFile = [...new Set(file.split(/[^\w]+/))].filter((word) => outcomes.has(word));
    add(job.minion ?? (namedByFile.length === 1 ? namedByFile[0] : undefined) ?? (job.source || file), job.outcome);
  }
  return outcomes;
}

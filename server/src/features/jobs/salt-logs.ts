import type { Analysis } from '../../analysis/analysis';
import type { Log } from '../../analysis/log';
import { addTo } from '../../core/state/lists';
import { type Range, rangeOfMark } from '../../core/text/position';
import type { FailedReturn, Job } from '../../domains/salt/job';
import { awaitedIn } from '../../domains/salt/log/publications';
import { startingIn } from '../locate';
import { startOf } from '../ranges';

/** What is kept of every log in the workspace, open or not, to follow a jid across them. */
export interface LogJobs extends Pick<Analysis, 'jobs' | 'jidMentions'> {
  readonly uri: string;
  /** Its path in the workspace. */
  readonly name: string;
}

/** One log's view of a job. */
export interface JobInLog {
  readonly log: LogJobs;
  readonly job: Job;
}

export function jobInLogs(jid: string, logs: readonly LogJobs[]): JobInLog[] {
  return logs.flatMap((log) => log.jobs.filter((job) => job.jid === jid).map((job) => ({ log, job })));
}

/** The jid on the job's first line, or else the start of that line. */
export function startOfJob({ log, job }: JobInLog): Range {
  const mention = startingIn(log.jidMentions, job.line, job.line).findLast(({ jid }) => jid === job.jid);
  return mention ? rangeOfMark(mention) : startOf(job.line);
}

export function isFromSalt({ jobs, formats }: Analysis): boolean {
  return jobs.length > 0 || formats.some((format) => format.startsWith('salt'));
}

/** A minion's log may not give the minion's name, and the file's, such as `minion.1`, must not pass for one. */
function placeOf({ log, job }: JobInLog): string {
  return job.minion ?? (job.source || `the minion of ${log.name}`);
}

/** Where one log's view of a job says that it failed. */
function failuresIn(found: JobInLog): readonly FailedReturn[] {
  const { origin, outcome, failedOn, states } = found.job;
  if (origin === 'master' || outcome !== 'failed') return failedOn;
  const reason = states.find(({ result, blockedBy }) => result === false && blockedBy === null)?.reason ?? null;
  return [{ minion: placeOf(found), reason }];
}

/** One for each minion, with a reason if any log gives it. */
function distinct(failures: readonly FailedReturn[]): FailedReturn[] {
  const reasons = new Map<string, string | null>();
  for (const { minion, reason } of failures) reasons.set(minion, reasons.get(minion) ?? reason);
  return Array.from(reasons, ([minion, reason]) => ({ minion, reason }));
}

/** At level info a log shows only that a job returned. This adds the failures that the other logs know of. */
export function withKnownFailures(jobs: readonly Job[], logs: readonly LogJobs[]): Job[] {
  const returned = new Set(jobs.flatMap(({ jid, outcome }) => (outcome === 'returned' && jid !== null ? jid : [])));
  const byJid = new Map<string | null, FailedReturn[]>();
  for (const log of returned.size > 0 ? logs : [])
    for (const job of log.jobs)
      if (job.outcome === 'failed' && returned.has(job.jid ?? ''))
        for (const failure of failuresIn({ log, job })) addTo(byJid, job.jid, failure);
  return jobs.map((job) => {
    const failures = byJid.get(job.jid)?.filter(({ minion }) => job.origin === 'master' || minion === job.minion) ?? [];
    if (job.outcome !== 'returned' || failures.length === 0) return job;
    return { ...job, outcome: 'failed', failedOn: job.origin === 'master' ? distinct(failures) : [] };
  });
}

/** The minions of one job, by result. */
interface MinionResults {
  readonly returned: readonly string[];
  readonly failed: readonly FailedReturn[];
  readonly silent: readonly string[];
}

/** From every log's view of a job, and from the lines of the log at hand, which may be the master's. */
export function minionResults(log: Log, jid: string | null, found: readonly JobInLog[]): MinionResults {
  const lines = new Set(log.analysis.jidMentions.flatMap((mention) => (mention.jid === jid ? mention.line : [])));
  const returned = new Set(found.flatMap(({ job }) => job.returns.map(({ minion }) => minion)));
  // A job that only its own log knows is called unfinished there.
  const unfinished = found.filter(
    ({ job }) => found.length > 1 && job.origin !== 'master' && job.outcome === 'unfinished',
  );
  const awaited = new Set([...[...lines].flatMap((line) => awaitedIn(log.line(line))), ...unfinished.map(placeOf)]);
  return {
    returned: [...returned],
    failed: distinct(found.flatMap(failuresIn)),
    silent: [...awaited].filter((minion) => !returned.has(minion)),
  };
}

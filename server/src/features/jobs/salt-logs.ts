import type { Analysis } from '../../analysis/analysis';
import { type Range, rangeOfMark } from '../../core/text/position';
import type { Job } from '../../domains/salt/job';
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

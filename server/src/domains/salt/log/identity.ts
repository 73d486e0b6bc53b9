import type { LogRecord } from '../../../core/records/record';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { Job } from '../job';
import type { JobLine } from './job-line';

/** Which job an execution is. It is learned apart from its work, and may be corrected by its return. */
export interface Identity extends Pick<Job, 'origin' | 'jid' | 'function' | 'schedule' | 'user' | 'line' | 'time'> {
  /** The record that announced it, and the process that logged that. */
  readonly announced: Evidence | null;
  readonly daemonPid: number | null;
}

export function identityAt(record: LogRecord, origin: Job['origin'], jid: string | null = null): Identity {
  const { line, time } = record;
  return { origin, jid, function: null, schedule: null, user: null, line, time, announced: null, daemonPid: null };
}

export function announcedBy(
  record: LogRecord,
  { jid, function: name, user, schedule }: JobLine,
  origin: Job['origin'],
): Identity {
  const { line, time, pid } = record;
  return { origin, jid, function: name, schedule, user, line, time, announced: evidenceIn(record), daemonPid: pid };
}

export function isRoutine({ function: name, schedule }: Identity): boolean {
  return name === 'saltutil.find_job' || (schedule?.startsWith('__') ?? false);
}

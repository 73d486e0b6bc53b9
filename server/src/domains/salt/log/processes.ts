import type { LogRecord } from '../../../core/records/record';
import { Recent } from '../../../core/state/recent';
import type { Execution } from './execution';

/** What one PID is running. */
interface Process {
  /** More than one only where jobs are threads, or the log has no PIDs. */
  readonly jobs: Execution[];
  /** Takes the states while several state runs overlap here. */
  shared: Execution | undefined;
}

/** Processes that never logged a return, such as salt-call's, stay until this many others have come. */
const LINGERING = 256;

const keyOf = (pid: number | null): number => pid ?? 0;
const runsStates = ({ identity }: Execution): boolean =>
  identity.function === null || identity.function.includes('state.');

/** The executions of one host's log by PID. */
export class Processes {
  private readonly byPid = new Recent<number, Process>(LINGERING);

  all(): Execution[] {
    return this.byPid.values().flatMap(jobsOf);
  }

  on(pid: number | null): readonly Execution[] {
    return this.byPid.get(keyOf(pid))?.jobs ?? [];
  }

  /** Returns the executions that had to make room. */
  add(job: Execution, pid: number | null): Execution[] {
    const process = this.byPid.get(keyOf(pid)) ?? { jobs: [], shared: undefined };
    job.pid = pid;
    const crowdedOut = process.jobs.push(job) > LINGERING ? process.jobs.splice(0, 1) : [];
    const displaced = this.byPid.set(keyOf(pid), process);
    return displaced ? jobsOf(displaced) : crowdedOut;
  }

  /** Returns it, with the shared one if that is over now too. */
  remove(job: Execution): Execution[] {
    const process = this.byPid.get(keyOf(job.pid));
    if (!process?.jobs.includes(job)) return [job];
    process.jobs.splice(process.jobs.indexOf(job), 1);
    const { shared } = process;
    const over = shared && !process.jobs.some((other) => other.guessed && runsStates(other));
    if (over) process.shared = undefined;
    if (process.jobs.length === 0) this.byPid.take(keyOf(job.pid));
    return over ? [job, shared] : [job];
  }

  /** The execution that a record belongs to. Where threads make that unknowable, `log` makes one that says so. */
  ownerOf(record: LogRecord, log: { share(record: LogRecord): Execution }): Execution | undefined {
    const process = this.byPid.get(keyOf(record.pid));
    if (!process) return undefined;
    if (process.jobs.length === 1 && !process.shared) return process.jobs[0];
    const jid = record.field('jid');
    const named = jid ? process.jobs.find(({ identity }) => jid.includes(identity.jid ?? ' ')) : undefined;
    const candidates = process.jobs.filter(runsStates);
    if (named || (candidates.length < 2 && !process.shared)) return named ?? candidates[0] ?? process.jobs.at(-1);
    const finishing = candidates.find((job) => job.states.isRunning);
    if (finishing && !process.shared?.states.isRunning && !record.head.startsWith('Running state')) return finishing;
    if (finishing && record.head.startsWith('Completed state') && finishing.states.awaits(record)) return finishing;
    for (const job of candidates) job.guessed = true;
    process.shared ??= log.share(record);
    return process.shared;
  }
}

function jobsOf({ jobs, shared }: Process): Execution[] {
  return shared ? [...jobs, shared] : [...jobs];
}

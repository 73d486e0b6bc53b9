import type { LogRecord } from '../../../core/records/record';
import { Recent } from '../../../core/state/recent';
import type { Inventory } from '../../../core/trackers/inventory';
import { findJids } from '../jid';
import { addJob, type Job } from '../job';
import { verdictOfResult } from './job-line';

const MOST_WAITING = 64;

/** At debug level a minion logs a job's result after the record that ends the job, so the job waits here to be listed. */
export class LateResults {
  /** Whether the log is at debug level. */
  expected = false;
  private readonly waiting = new Recent<string, Job>(MOST_WAITING);

  constructor(private readonly inventory: Inventory) {}

  list(job: Job): void {
    const waits = this.expected && job.origin === 'minion' && job.outcome === 'returned' && job.jid !== null;
    const due = waits ? [this.waiting.take(job.jid), this.waiting.set(job.jid, job)] : [job];
    for (const listed of due) if (listed) addJob(this.inventory, listed);
  }

  /** Returns whether the result is that of a job that waits. */
  take({ message: { text } }: LogRecord): boolean {
    const jid = findJids(text, Math.max(0, text.lastIndexOf("'jid': ")))[0]?.jid;
    const job = jid === undefined ? undefined : this.waiting.take(jid);
    if (job) addJob(this.inventory, { ...job, outcome: verdictOfResult(text) ?? job.outcome });
    return job !== undefined;
  }

  finish(): void {
    for (const job of this.waiting.values()) addJob(this.inventory, job);
  }
}

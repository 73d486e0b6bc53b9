import type { Body } from '../../domains/http/exchanges/body';
import { type Exchange, hasFailed } from '../../domains/http/exchanges/exchange';
import type { Job } from '../../domains/salt/job';
import { OrderedLedger } from '../state/ordered-ledger';
import { byLine } from '../state/sorted';

/** Routine jobs are not counted. */
export interface Counts {
  readonly requests: number;
  readonly failedRequests: number;
  readonly jobs: number;
  readonly failedJobs: number;
}

export const NO_COUNTS: Counts = Object.freeze({ requests: 0, failedRequests: 0, jobs: 0, failedJobs: 0 });

/** Where the trackers put what is settled. It always counts them; to list them costs memory in step with the log. */
export class Inventory {
  hasPrintedJobs = false;
  private readonly counts = { requests: 0, failedRequests: 0, jobs: 0, failedJobs: 0 };
  private readonly exchanges = new OrderedLedger<Exchange>(byLine);
  private readonly bodies = new OrderedLedger<Body>(byLine);
  private readonly jobs = new OrderedLedger<Job>(byLine);

  constructor(readonly lists: boolean) {}

  addExchange(exchange: Exchange): void {
    this.counts.requests++;
    if (hasFailed(exchange)) this.counts.failedRequests++;
    if (this.lists) this.exchanges.add(exchange);
  }

  addBody(body: Body): void {
    // Frozen, so that in a snapshot an exchange's body is still the one in the list.
    if (this.lists) this.bodies.add(Object.freeze(body));
  }

  addJob(job: Job): void {
    if (!job.routine) this.counts.jobs++;
    if (!job.routine && job.outcome === 'failed') this.counts.failedJobs++;
    this.hasPrintedJobs ||= job.origin === 'output';
    if (this.lists) this.jobs.add(job);
  }

  finish(): { counts: Counts; exchanges: Exchange[]; bodies: Body[]; jobs: Job[] } {
    return {
      counts: this.counts,
      exchanges: this.exchanges.toArray(),
      bodies: this.bodies.toArray(),
      jobs: this.jobs.toArray(),
    };
  }
}

import { detach } from '../../../core/text/detach';
import type { Evidence } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { detachOperation, type Operation } from '../../../problems/subject';
import { type PodFacts, running, workloadOf } from '../subjects';
import { beingHealthy, type ObjectStatus } from './status';

const MOST_RUNS = 2000;
// A CronJob names each job after its minute:  backup-28471234
const SCHEDULED = /-\d{8,10}$/;

/** A failed pod or job stays in a list, though a later one of the same job or schedule has completed. */
export class Retries {
  private readonly failed: { series: string; createdMs: number; operation: Operation }[] = [];
  private readonly completed = new Map<string, { createdMs: number; evidence: Evidence }>();

  /** A pod that has ended for good. */
  addPod(name: PodFacts, succeeded: boolean, createdMs: number | undefined, evidence: Evidence): void {
    this.add(`${name.namespace}/pod/${workloadOf(name.pod)}`, running(name), succeeded, createdMs, evidence);
  }

  addJob(job: ObjectStatus, createdMs: number | undefined): void {
    const end = job.conditions.find(({ type, status }) => /^(?:Complete|Failed)$/.test(type) && status === 'True');
    if (job.kind !== 'Job' || !end) return;
    const series = `${job.namespace}/job/${job.name.replace(SCHEDULED, '')}`;
    this.add(series, beingHealthy(job), end.type === 'Complete', createdMs, end.evidence);
  }

  finish(observer: Observer): void {
    for (const { series, createdMs, operation } of this.failed.splice(0)) {
      const later = this.completed.get(series);
      // A list is in order of name, so the retry may stand above the failure.
      if (later && later.createdMs >= createdMs)
        observer.observe('success', { operation, evidence: { ...later.evidence, isLatest: true } });
    }
    this.completed.clear();
  }

  private add(key: string, operation: Operation, passed: boolean, createdMs: number | undefined, at: Evidence): void {
    if (createdMs === undefined || this.failed.length + this.completed.size >= MOST_RUNS) return;
    const series = detach(key);
    if (!passed) this.failed.push({ series, createdMs, operation: detachOperation(operation) });
    else if (createdMs >= (this.completed.get(series)?.createdMs ?? createdMs))
      this.completed.set(series, { createdMs, evidence: at });
  }
}

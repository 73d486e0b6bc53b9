import type { Evidence } from '../core/trackers/evidence';
import type { Proof, Success } from './latest-successes';
import { LatestSuccesses } from './latest-successes';
import { OperationIndex } from './operation-index';
import type { Operation } from './subject';
import { detachOperation, isSameOperation, isVague } from './subject';
import type { Watch } from './watch';

interface Awaited {
  readonly operation: Operation;
  readonly watches: Set<Watch>;
}

/** Tells the watches on failed operations of the successes that end them. */
export class Recoveries {
  private readonly awaited = new OperationIndex<Awaited>();
  /** Sets aside most successes before a key is built. */
  private readonly awaitedNames = new Set<string | null>();
  private readonly latest = new LatestSuccesses();

  await(operation: Operation, watch: Watch): void {
    const known = this.awaited.about(operation).find((awaited) => isSameOperation(operation, awaited.operation));
    if (known) {
      known.watches.add(watch);
      return;
    }
    const kept = detachOperation(operation);
    this.awaited.add({ operation: kept, watches: new Set([watch]) });
    this.awaitedNames.add(kept.subject.name);
  }

  succeed(operation: Operation, evidence: Evidence, proof: Proof): void {
    this.latest.add(operation, evidence, proof);
    if (!this.awaitedNames.has(operation.subject.name)) return;
    const meant = this.awaited.about(operation);
    // A success that does not say where its subject is speaks for the only one of that name.
    if (meant.filter((awaited) => !isVague(awaited.operation.subject)).length > 1) return;
    for (const { watches } of meant)
      for (const watch of watches) if (watch.succeed(evidence, proof)) watches.delete(watch);
  }

  successes(): Success[] {
    return this.latest.all();
  }
}

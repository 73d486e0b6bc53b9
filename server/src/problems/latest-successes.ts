import { Recent } from '../core/state/recent';
import { detach } from '../core/text/detach';
import type { Evidence } from '../core/trackers/evidence';
import type { Operation } from './subject';
import { detachOperation, isSameOperation, keyOfOperation } from './subject';
import { isAfter } from './watch';

/** A record or an event tells of the past. A table or an object shows how things are now. */
export type Proof = 'logged' | 'shown';

/** The latest time that an operation worked. */
export interface Success {
  readonly operation: Operation;
  readonly evidence: Evidence;
  readonly proof: Proof;
}

/** A saved list of pods brings two for each. */
const MOST_SUCCESSES = 25_000;
/** Past this many of one name, as of one state on a fleet of machines, they are told apart by their whole keys. */
const MOST_NAMESAKES = 8;

/** Successes come by the hundred thousand, so they are filed by the name that they bring, and no key is built. */
export class LatestSuccesses {
  private readonly byName = new Recent<string, Success[]>(MOST_SUCCESSES);

  add(operation: Operation, evidence: Evidence, proof: Proof): void {
    const namesakes = this.filed(operation.subject.name ?? '');
    const isSame = (known: Success): boolean => isSameOperation(operation, known.operation);
    const fits = namesakes.length < MOST_NAMESAKES || namesakes.some(isSame);
    const successes = fits ? namesakes : this.filed(keyOfOperation(operation));
    const place = successes.findIndex(isSame);
    const known = successes[place];
    if (!known) successes.push(Object.freeze({ operation: detachOperation(operation), evidence, proof }));
    else if (isAfter(evidence, known.evidence))
      successes[place] = Object.freeze({ operation: known.operation, evidence, proof });
  }

  all(): Success[] {
    return this.byName.values().flat();
  }

  private filed(name: string): Success[] {
    const successes = this.byName.get(name) ?? [];
    if (successes.length === 0) this.byName.set(detach(name), successes);
    return successes;
  }
}

import { Recent } from '../core/state/recent';
import { detach } from '../core/text/detach';
import type { Evidence } from '../core/trackers/evidence';
import type { Operation, Subject } from './subject';
import {
  agree,
  detachOperation,
  detachSubject,
  isVague,
  keyOfOperation,
  keyOfSubject,
  nameOfOperation,
} from './subject';
import type { Watch } from './watch';
import { isAfter } from './watch';

/** The latest time that an operation worked. */
export interface Success {
  readonly operation: Operation;
  readonly evidence: Evidence;
}

/** A saved list of pods brings two for each. */
const MOST_SUCCESSES = 25_000;

/** Tells the watches on failed operations of the successes that end them. */
export class Recoveries {
  /** By operation and the subject's own name, then by the whole subject. */
  private readonly awaited = new Map<
    string,
    Map<string, { readonly subject: Subject; readonly watches: Set<Watch> }>
  >();
  private readonly latest = new Recent<string, Success>(MOST_SUCCESSES);

  await(operation: Operation, watch: Watch): void {
    const [name, key] = [nameOfOperation(operation), keyOfSubject(operation.subject)];
    const namesakes = this.awaited.get(name) ?? new Map();
    if (namesakes.size === 0) this.awaited.set(detach(name), namesakes);
    if (!namesakes.has(key))
      namesakes.set(detach(key), { subject: detachSubject(operation.subject), watches: new Set() });
    namesakes.get(key)?.watches.add(watch);
  }

  succeed(operation: Operation, evidence: Evidence): void {
    const key = keyOfOperation(operation);
    const known = this.latest.get(key);
    if (!known || isAfter(evidence, known.evidence))
      this.latest.set(
        known ? key : detach(key),
        Object.freeze({ operation: known?.operation ?? detachOperation(operation), evidence }),
      );
    const namesakes = [...(this.awaited.get(nameOfOperation(operation))?.values() ?? [])];
    const meant = namesakes.filter(({ subject }) => agree(subject, operation.subject));
    // A success that does not say where its subject is speaks for the only one of that name.
    if (meant.filter(({ subject }) => !isVague(subject)).length > 1) return;
    for (const { watches } of meant) for (const watch of watches) if (watch.succeed(evidence)) watches.delete(watch);
  }

  successes(): Success[] {
    return this.latest.values();
  }
}

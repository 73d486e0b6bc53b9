import { detach, detachOrNull } from '../core/text/detach';
import type { Evidence } from '../core/trackers/evidence';
import type { Success } from './latest-successes';
import { LatestSuccesses } from './latest-successes';
import type { Operation, Subject } from './subject';
import { agree, detachSubject, isVague, keyOfSubject, nameOfOperation } from './subject';
import type { Watch } from './watch';

/** Tells the watches on failed operations of the successes that end them. */
export class Recoveries {
  /** By operation and the subject's own name, then by the whole subject. */
  private readonly awaited = new Map<
    string,
    Map<string, { readonly subject: Subject; readonly watches: Set<Watch> }>
  >();
  private readonly awaitedNames = new Set<string | null>();
  private readonly latest = new LatestSuccesses();

  await(operation: Operation, watch: Watch): void {
    const [name, key] = [nameOfOperation(operation), keyOfSubject(operation.subject)];
    const namesakes = this.awaited.get(name) ?? new Map();
    if (namesakes.size === 0) {
      this.awaited.set(detach(name), namesakes);
      this.awaitedNames.add(detachOrNull(operation.subject.name));
    }
    if (!namesakes.has(key))
      namesakes.set(detach(key), { subject: detachSubject(operation.subject), watches: new Set() });
    namesakes.get(key)?.watches.add(watch);
  }

  succeed(operation: Operation, evidence: Evidence): void {
    this.latest.add(operation, evidence);
    if (!this.awaitedNames.has(operation.subject.name)) return;
    const namesakes = this.awaited.get(nameOfOperation(operation));
    if (!namesakes) return;
    const meant = [...namesakes.values()].filter(({ subject }) => agree(subject, operation.subject));
    // A success that does not say where its subject is speaks for the only one of that name.
    if (meant.filter(({ subject }) => !isVague(subject)).length > 1) return;
    for (const { watches } of meant) for (const watch of watches) if (watch.succeed(evidence)) watches.delete(watch);
  }

  successes(): Success[] {
    return this.latest.all();
  }
}

import { addTo } from '../core/state/lists';
import { detach } from '../core/text/detach';
import type { Operation } from './subject';
import { agree, nameOfOperation } from './subject';

/**
 * Things that are each about an operation. One state may run on thousands of minions, and one container in thousands
 * of pods, so namesakes are filed by what they are part of.
 */
export class OperationIndex<Entry extends { readonly operation: Operation }> {
  private readonly byName = new Map<string, Map<string | null, Entry[]>>();

  add(entry: Entry): void {
    const name = nameOfOperation(entry.operation);
    const byWhole = this.byName.get(name) ?? new Map<string | null, Entry[]>();
    if (byWhole.size === 0) this.byName.set(detach(name), byWhole);
    addTo(byWhole, entry.operation.subject.of?.name ?? null, entry);
  }

  /** Those that may be about the same operation on the same thing. */
  about(operation: Operation): Entry[] {
    const byWhole = this.byName.get(nameOfOperation(operation));
    if (!byWhole) return [];
    const whole = operation.subject.of?.name;
    const near = whole ? [byWhole.get(whole) ?? [], byWhole.get(null) ?? []] : [...byWhole.values()];
    return near.flat().filter((entry) => agree(entry.operation.subject, operation.subject));
  }
}

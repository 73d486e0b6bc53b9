import type { LogRecord } from '../core/records/record';
import { detach } from '../core/text/detach';
import { endsOf } from '../core/text/phrases';
import type { KnownSecrets } from '../secrets/known';
import { maskerOf } from '../secrets/mask';
import type { Subject } from './subject';

/** Four times what a statement keeps of a record. */
const ORIGIN_CHARACTERS = 16_000;

/** What a rule has found out about one cause, in the rule's own shape. */
export class GroupFacts {
  readonly values: object = {};
  /** For each fact in words, the record that it was taken from, where a secret in it may have left its name. */
  readonly origins = new Map<string, string>();

  /** A fact replaces an earlier one of its name, unless it is unknown. */
  take(facts: object, record: LogRecord | undefined): void {
    let origin: string | undefined;
    for (const name in facts) {
      const value: unknown = Reflect.get(facts, name);
      if (value === null || value === undefined || Reflect.get(this.values, name) === value) continue;
      Reflect.set(this.values, name, typeof value === 'string' ? detach(value) : value);
      if (!record || typeof value !== 'string') continue;
      origin ??= detach(
        endsOf(record.lines.length > 1 ? record.message.text : (record.lines[0]?.text ?? ''), ORIGIN_CHARACTERS),
      );
      this.origins.set(name, origin);
    }
  }

  /** Takes only what is not known yet. */
  fillFrom(other: GroupFacts): void {
    Object.assign(this.values, { ...other.values, ...this.values });
    for (const [name, origin] of other.origins) if (!this.origins.has(name)) this.origins.set(name, origin);
  }
}

type Mask = (text: string) => string;

/**
 * A group's facts as a rule may word them. A rule takes a part of a record, and shortens it further; so what is secret
 * is settled before that, from the whole records, from the other facts, and from the rest of the log.
 */
export function withoutSecrets(
  { values, origins }: GroupFacts,
  known: KnownSecrets,
): { facts: Record<string, unknown>; mask: Mask } {
  const entries: [string, unknown][] = Object.entries(values);
  const words = entries.flatMap(([, value]) => (typeof value === 'string' ? value : []));
  const mask = maskerOf([...origins.values(), ...words], known);
  const masked = entries.map(([name, value]) => [name, typeof value === 'string' ? mask(value) : value]);
  return { facts: Object.fromEntries(masked), mask };
}

export function maskSubject(subject: Subject | null, mask: Mask): Subject | null {
  return subject && { kind: subject.kind, name: subject.name && mask(subject.name), of: maskSubject(subject.of, mask) };
}

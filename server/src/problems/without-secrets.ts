import { memoised } from '../core/text/memo';
import type { KnownSecrets } from '../secrets/known';
import { maskerOf } from '../secrets/mask';
import type { GroupFacts } from './group-facts';
import type { Subject } from './subject';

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

type FieldMasker = <Field extends string, Item extends Record<Field, string | null>>(
  item: Item,
  fields: readonly Field[],
) => Item;

/** Masks the log's exposed secrets in the fields that quote it. Every snapshot does so again, and most texts repeat. */
export function fieldMaskerOf(known: KnownSecrets): FieldMasker {
  const holdsSecret = memoised((text) => known.findIn(text).length > 0);
  const mask = maskerOf([], known);
  return (item, fields) => {
    if (known.isEmpty) return item;
    const exposing = fields.filter((field) => holdsSecret(item[field] ?? ''));
    if (exposing.length === 0) return item;
    return { ...item, ...Object.fromEntries(exposing.map((field) => [field, mask(item[field] ?? '')])) };
  };
}

import type { Log } from '../../analysis/log';
import { compactJson } from '../../bodies/print';
import { type Entry, memberOf, textOf, type Value } from '../../bodies/value';
import type { Body } from '../../domains/http/exchanges/exchange';
import type { BodyComparison, BodyDocument, Refusal } from '../../protocol/bodies';
import { decodableOfBody, documentOf } from './documents';
import { titleOf } from './labels';
import { bodyAt } from './open-body';

/** For each body of a named object, the last one before it of the same object. */
export function previousVersions({ analysis: { bodies } }: Log): ReadonlyMap<Body, Body> {
  return link(bodies);
}

/** The same for one body, which is cheap enough for a hover in a large log. */
export function previousVersion({ analysis: { bodies } }: Log, body: Body): Body | undefined {
  if (!body.name) return undefined;
  const namesakes: Body[] = [body];
  for (let index = bodies.lastIndexOf(body) - 1; index >= 0; index--) {
    const other = bodies[index];
    if (other?.name !== body.name || other.kind !== body.kind) continue;
    namesakes.push(other);
    if (other.namespace === body.namespace) break;
  }
  return link(namesakes.reverse()).get(body);
}

function link(bodies: readonly Body[]): Map<Body, Body> {
  const previous = new Map<Body, Body>();
  const latest = new Map<string, Body>();
  for (const body of bodies) {
    if (!body.kind || !body.name) continue;
    const key = `${body.kind} ${body.name} ${body.namespace}`;
    // A request may leave the namespace to its URL; then the next body that names one answers it.
    const withoutNamespace = `${body.kind} ${body.name} null`;
    const before = latest.get(withoutNamespace) ?? latest.get(key);
    if (before) previous.set(body, before);
    latest.delete(withoutNamespace);
    latest.set(key, body);
  }
  return previous;
}

/** The same on both sides, so that it is no difference itself. */
const HEADING = 'As in kubectl diff, metadata.managedFields is left out.';

/** Undefined where the line has no body. */
export function compareWithPrevious(log: Log, line: number): BodyComparison | Refusal | undefined {
  const body = bodyAt(log, line);
  if (!body) return undefined;
  const previous = previousVersion(log, body);
  if (!previous) {
    const reason = body.kind && body.name ? 'is the first body of that object in this log' : 'does not name an object';
    return { refusal: `${titleOf(body)} on line ${body.line + 1} ${reason}, so there is nothing to compare it with.` };
  }
  const before = sideOf(log, previous);
  const after = sideOf(log, body);
  if ('refusal' in before) return before;
  if ('refusal' in after) return after;
  return { before, after, title: `${titleOf(body)}: ${placeOf(previous)} ↔ ${placeOf(body)}` };
}

function sideOf(log: Log, body: Body): BodyDocument | Refusal {
  const { name, decoded } = decodableOfBody(log, body);
  const shown =
    decoded.encoding === 'other' ? decoded : { ...decoded, objects: decoded.objects.map(withoutManagedFields) };
  return documentOf({ name: `${name}-compared`, heading: HEADING, decoded: shown }, 'yaml');
}

function withoutManagedFields(object: Value): Value {
  const metadata = memberOf(object, 'metadata');
  if (object.type !== 'map' || metadata?.type !== 'map') return object;
  const entries = metadata.entries.map((entry) =>
    entry.key === 'managedFields' ? { ...entry, omitted: true } : entry,
  );
  const replace = (entry: Entry): Entry =>
    entry.value === metadata ? { ...entry, value: { ...metadata, entries } } : entry;
  return { ...object, entries: object.entries.map(replace) };
}

function placeOf({ direction, line }: Body): string {
  return `${direction ?? 'body'} on line ${line + 1}`;
}

/** Each scalar by its path, as JSON. A list's members go by their names where they have one, as they may have moved. */
function* fieldsOf(value: Value, path: string): Iterable<[path: string, json: string]> {
  if (value.type === 'scalar' && !value.cut) yield [path, compactJson(value)];
  for (const { key, value: member, omitted } of value.type === 'map' ? value.entries : [])
    if (!omitted) yield* fieldsOf(member, path ? `${path}.${key}` : key);
  const items = value.type === 'list' ? value.items : [];
  const names = items.map((item) => textOf(item, 'name'));
  const hasNames = new Set(names).size === items.length;
  for (const [index, item] of items.entries()) yield* fieldsOf(item, `${path}[${(hasNames && names[index]) || index}]`);
}

interface FieldDifference {
  readonly field: string;
  /** As JSON; null where the field is absent. */
  readonly before: string | null;
  readonly after: string | null;
}

/** Field by field, without `managedFields`. What a cut body lacks is unknown, and so no difference. */
export function differencesBetween(log: Log, previous: Body, body: Body): FieldDifference[] {
  const read = (own: Body): Map<string, string> => {
    const { decoded } = decodableOfBody(log, own);
    const [object] = decoded.encoding === 'other' ? [] : decoded.objects;
    return new Map(object && fieldsOf(withoutManagedFields(object), ''));
  };
  const [old, now] = [read(previous), read(body)];
  return [...new Set([...now.keys(), ...old.keys()])].flatMap((field) => {
    const [before = null, after = null] = [old.get(field), now.get(field)];
    const isUnknown = (before === null && previous.truncated) || (after === null && body.truncated);
    return before === after || isUnknown ? [] : { field, before, after };
  });
}

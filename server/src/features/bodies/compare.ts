import type { Log } from '../../analysis/log';
import { type Entry, memberOf, type Value } from '../../bodies/value';
import type { Body } from '../../domains/http/exchanges/body';
import type { BodyComparison, BodyDocument, Refusal } from '../../protocol/bodies';
import { decodableOfBody, documentOf } from './documents';
import { titleOf } from './labels';
import { bodyAt } from './open-body';
import { previousVersion } from './versions';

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

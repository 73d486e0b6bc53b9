import type { Evidence } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { containerIn, EventStatement, type KubeEvent } from '../output/event';
import type { Condition } from './conditions';
import type { ObjectName } from './status';
import { type ObjectTimes, pastAt, recordAt } from './times';
import type { Value } from './tree';

/** An event that an object holds, and no record. */
class SavedEvent extends EventStatement {
  constructor(
    event: KubeEvent,
    private readonly saved: Evidence,
  ) {
    super(recordAt(saved), event);
  }

  override get total(): number {
    return this.event.count;
  }

  override evidence(): Evidence {
    return this.saved;
  }
}

/** Shows a condition's message to the rules for events, which may know more of it. */
export function reportAsEvent(
  { kind, name, namespace }: ObjectName,
  why: Omit<Condition, 'type' | 'status'>,
  observer: Observer,
): void {
  const about = { kind: kind.toLowerCase() || 'object', name: name || null, namespace, container: null };
  const event = { ...about, type: 'Warning', reason: why.reason, message: why.message, count: 1, isCurrent: true };
  observer.observe('statement', new SavedEvent(event, why.evidence));
}

/** An Event of the core group or of events.k8s.io, which has the same things under other names. */
export function readEvent(object: Value, times: ObjectTimes, observer: Observer): void {
  const about = object.at('involvedObject') ?? object.at('regarding');
  const said = object.at('message') ?? object.at('note') ?? object.at('reason');
  if (!said) return;
  const first =
    times.read(object.at('firstTimestamp') ?? object.at('deprecatedFirstTimestamp')) ??
    times.read(object.at('eventTime')) ??
    times.createdAt(object);
  const last =
    times.read(object.at('series', 'lastObservedTime')) ??
    times.read(object.at('lastTimestamp') ?? object.at('deprecatedLastTimestamp')) ??
    first;
  const event: KubeEvent = {
    type: object.textAt('type') ?? 'Normal',
    reason: object.textAt('reason') ?? '',
    message: said.text?.trim() ?? '',
    kind: about?.textAt('kind')?.toLowerCase() ?? null,
    name: about?.textAt('name') ?? null,
    namespace: about?.textAt('namespace') ?? null,
    container: containerIn(about?.textAt('fieldPath') ?? ''),
    count: object.numberAt('series', 'count') ?? (object.numberAt('count') || object.numberAt('deprecatedCount') || 1),
    spanMs: first && last ? last.ms - first.ms : undefined,
  };
  observer.observe('statement', new SavedEvent(event, pastAt(said, last)));
  if (!first || !last || first.ms >= last.ms) return;
  // A place counts once, so its first time stands just before the words.
  const mark = { ...said.mark, start: Math.max(0, said.mark.start - 1) };
  observer.observe('statement', new SavedEvent(event, { ...pastAt(said, first), mark }));
}

import type { DocumentContext } from '../../../core/records/documents';
import { detach } from '../../../core/text/detach';
import { beingListed, working } from '../../../problems/health';
import type { Operation } from '../../../problems/subject';
import { subjectOf } from '../../../problems/subject';
import { API_SERVER, ETCD, KUBELET, NETWORK_PLUGIN, RUNTIME } from '../services';
import { readEvent } from './events';
import { conditionOf } from './health';
import { type Kind, kindOf, statedKind } from './kinds';
import { readPod } from './pods';
import { readClaim, readConditions, readHealth, readWorkload } from './statuses';
import { ObjectTimes, stateAt } from './times';
import type { TreeSink, Value } from './tree';

const OUTPUT = 'kubernetes-objects';
/** Past this, the digest might forget that a pod exists, and its list must not claim to be complete. */
const MOST_LISTED_PODS = 5000;

/** Tells the rules what the objects of one document show. */
export class SavedObjects implements TreeSink {
  private readonly times: ObjectTimes;
  private readonly namespaces = new Set<string>();
  private items = 0;
  private pods = 0;
  private nodes = 0;
  private readyNodes = 0;

  constructor(private readonly context: DocumentContext) {
    this.times = new ObjectTimes(context);
  }

  addItem(item: Value, list: Value): void {
    this.items++;
    this.add(item, list);
  }

  addDocument(document: Value, end: 'closed' | 'cut'): void {
    if (this.items === 0 && !document.at('items')) this.add(document, undefined);
    else if (end === 'closed' && !document.textAt('metadata', 'continue')) this.endList(document);
    this.times.finish();
  }

  private add(object: Value, list: Value | undefined): void {
    const kind = kindOf(object, list);
    // A manifest says what should be, and nothing of what is.
    if (!kind || (kind !== 'Event' && !object.at('status')?.fields.size)) return;
    this.context.inventory.outputs.add(OUTPUT);
    this.times.read(object.at('metadata', 'creationTimestamp'));
    for (const condition of object.listAt('status', 'conditions'))
      this.times.read(condition.at('lastHeartbeatTime') ?? condition.at('lastTransitionTime'));
    this.read(object, kind, list !== undefined);
  }

  private read(object: Value, kind: Kind, inList: boolean): void {
    const { observer } = this.context;
    switch (kind) {
      case 'Event':
        readEvent(object, this.times, observer);
        break;
      case 'Pod':
        readPod(object, inList, this.times, observer);
        if (++this.pods <= MOST_LISTED_PODS) this.namespaces.add(detach(object.textAt('metadata', 'namespace') ?? ''));
        break;
      case 'Node':
        this.nodes++;
        if (conditionOf(object, 'Ready', 'True')) this.readyNodes++;
        readConditions(object, observer);
        break;
      case 'APIService':
        readConditions(object, observer);
        break;
      case 'PersistentVolumeClaim':
        readClaim(object, observer);
        break;
      case 'Job':
      case 'ClusterOperator':
        readHealth(object, kind, observer);
        break;
      default:
        readWorkload(object, kind, this.times, observer);
    }
  }

  private endList(list: Value): void {
    const { inventory, observer } = this.context;
    if (statedKind(list)) inventory.outputs.add(OUTPUT);
    for (const operation of this.shownBy(list)) observer.observe('success', { operation, evidence: stateAt(list) });
  }

  private *shownBy(list: Value): Iterable<Operation> {
    if (this.pods + this.nodes > 0) yield* [API_SERVER, ETCD].map(working);
    // `kubectl get` prints a plain `List` whatever it was asked to select. Collectors save all, under the list's own kind.
    if (list.textAt('kind') === 'List') return;
    // A kubelet reports its node as not ready while its runtime or its network is not.
    if (this.nodes > 0 && this.readyNodes === this.nodes) yield* [KUBELET, RUNTIME, NETWORK_PLUGIN].map(working);
    if (this.pods > MOST_LISTED_PODS) return;
    for (const namespace of this.namespaces) if (namespace) yield beingListed(subjectOf('namespace', namespace));
  }
}

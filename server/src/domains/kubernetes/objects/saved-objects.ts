import type { DocumentContext, DocumentKind } from '../../../core/records/documents';
import { detach } from '../../../core/text/detach';
import { beingListed, working } from '../../../problems/health';
import { type Operation, subjectOf } from '../../../problems/subject';
import { API_SERVER, ETCD, KUBELET, NETWORK_PLUGIN, RUNTIME } from '../services';
import { startingPod } from '../subjects';
import { changesIn } from './changes';
import type { Condition } from './conditions';
import { readEvent } from './events';
import { CONDITION_HOLDERS } from './fields';
import { JsonReader } from './json-reader';
import { type Kind, kindOf, statedKind } from './kinds';
import { conditionOf, readPod, wordsOf } from './pods';
import { Retries } from './retries';
import { NOTE_PATHS, type ObjectStatus, PHASE_PATHS, phaseOf, type Replicas, reportStatus } from './status';
import { ObjectTimes, stateAt } from './times';
import { TreeBuilder, type TreeSink, Value } from './tree';
import { YamlReader } from './yaml-reader';

const OUTPUT = 'kubernetes-objects';
/** Past this, the digest might forget that a pod exists, and its list must not claim to be complete. */
const MOST_LISTED_PODS = 5000;

const OWN_FIELDS = ['conditions', 'phase', 'sync', 'operationState', ...CONDITION_HOLDERS];

function conditionsIn(list: readonly Value[]): Condition[] {
  const conditions = list.flatMap((one) => {
    const [type, status, reason, message] = ['type', 'status', 'reason', 'message'].map((key) => one.textAt(key) ?? '');
    const evidence = stateAt(wordsOf(one));
    // Argo CD lists only the conditions that hold, without a status.
    return type ? { type, status: status || 'True', reason: reason ?? '', message: message ?? '', evidence } : [];
  });
  // Some operators keep a history there, of which only the last entry holds.
  return new Set(conditions.map(({ type }) => type)).size < conditions.length ? conditions.slice(-1) : conditions;
}

/** The scalars at any of some paths. Of a list of them, the first. */
function scalarsAt(status: Value, paths: readonly string[]): { text: string; value: Value }[] {
  return paths.flatMap((path) => {
    const found = status.at(...path.split('.'));
    const value = found?.items[0] ?? found;
    return value?.scalar ? { text: value.scalar, value } : [];
  });
}

function statusIn(status: Value): Pick<ObjectStatus, 'conditions' | 'note'> {
  const holders = [status, ...CONDITION_HOLDERS.flatMap((key) => status.listAt(key))];
  const phases = scalarsAt(status, PHASE_PATHS).map(({ text, value }) => phaseOf(text, stateAt(value)));
  const [note] = scalarsAt(status, NOTE_PATHS);
  return {
    conditions: [...holders.flatMap((holder) => conditionsIn(holder.listAt('conditions'))), ...phases],
    note: note && { message: note.text, evidence: stateAt(note.value) },
  };
}

function replicasOf(workload: Value, status: Value): Replicas | undefined {
  const wanted = status.numberAt('desiredNumberScheduled') ?? workload.numberAt('spec', 'replicas');
  if (wanted === null) return undefined;
  const count = status.at('numberReady') ?? status.at('readyReplicas');
  const ready = Number(count?.text) || 0;
  const isRolling =
    ready < (status.numberAt('replicas') ?? 0) || (status.numberAt('updatedReplicas') ?? wanted) < wanted;
  return { ready, wanted, isRolling, evidence: stateAt(count ?? status.at('replicas') ?? status) };
}

/** Tells the rules what the objects of one document show. */
class SavedObjects implements TreeSink {
  private readonly times: ObjectTimes;
  private readonly retries = new Retries();
  private readonly namespaces = new Set<string>();
  /** The items of a document that is only a list of conditions. */
  private readonly conditions: Value[] = [];
  private items = 0;
  private pods = 0;
  private nodes = 0;
  private readyNodes = 0;

  constructor(private readonly context: DocumentContext) {
    this.times = new ObjectTimes(context);
  }

  addItem(item: Value, list: Value): void {
    if (item.textAt('type') && item.textAt('status') && this.conditions.length < 100) this.conditions.push(item);
    else this.add(item, list);
    this.items++;
  }

  addDocument(document: Value, end: 'closed' | 'cut'): void {
    if (this.conditions.length > 0) this.addConditions(document);
    else if (this.items === 0 && !document.at('items')) this.add(document, undefined);
    else if (end === 'closed' && !document.textAt('metadata', 'continue')) this.endList(document);
    this.retries.finish(this.context.observer);
    this.times.finish();
  }

  private addConditions({ mark }: Value): void {
    const list = new Value(mark);
    list.items.push(...this.conditions);
    this.add(list.under('conditions'), undefined);
  }

  private add(saved: Value, list: Value | undefined): void {
    const isStatus = !saved.at('kind') && ['conditions', 'containerStatuses'].some((key) => saved.at(key));
    const object = isStatus ? saved.under('status') : saved;
    const kind = kindOf(object, list);
    const status = object.at('status');
    // A manifest says what should be, and nothing of what is.
    if (kind.kind !== 'Event' && !status?.fields.size && !(kind.resource && status?.text === null)) return;
    // Other programs' JSON has a `status` too.
    if (!kind.kind && !object.at('metadata') && !OWN_FIELDS.some((key) => status?.at(key))) return;
    this.times.createdAt(object);
    for (const condition of object.listAt('status', 'conditions'))
      this.times.read(condition.at('lastHeartbeatTime') ?? condition.at('lastTransitionTime'));
    this.context.formats.add(OUTPUT);
    const builtIn = kind.resource ? '' : kind.kind;
    for (const change of changesIn(object, builtIn, this.times)) this.context.observer.observe('change', change);
    if (builtIn === 'Event') readEvent(object, this.times, this.context.observer);
    else if (builtIn === 'Pod') this.addPod(object, list !== undefined);
    else if (status) this.addStatus(object, status, kind, list !== undefined);
    if (builtIn !== 'Node') return;
    this.nodes++;
    if (conditionOf(object, 'Ready', 'True')) this.readyNodes++;
  }

  private addPod(pod: Value, isListed: boolean): void {
    readPod(pod, isListed, this.times, this.retries, this.context.observer);
    if (++this.pods <= MOST_LISTED_PODS) this.namespaces.add(detach(pod.textAt('metadata', 'namespace') ?? ''));
  }

  private addStatus(object: Value, status: Value, kind: Kind, isListed: boolean): void {
    const { observer } = this.context;
    const [name, namespace] = [object.textAt('metadata', 'name') ?? '', object.textAt('metadata', 'namespace')];
    const isWorkload = !kind.resource && /^(?:Deployment|(?:Stateful|Daemon|Replica)Set)$/.test(kind.kind);
    // A Deployment's status covers its ReplicaSets.
    const isOwned = kind.kind === 'ReplicaSet' && object.listAt('metadata', 'ownerReferences').length > 0;
    // OLM copies an operator's status into every namespace that it serves.
    const isCopy = status.textAt('reason') === 'Copied';
    if (isOwned || isCopy || (isWorkload && object.textAt('metadata', 'deletionTimestamp'))) return;
    const replicas = isWorkload ? replicasOf(object, status) : undefined;
    const ageMs = isListed || isWorkload ? this.times.leastAgeOf(object) : null;
    const read = { ...kind, name, namespace, ...statusIn(status), replicas, ageMs, isListed };
    const starting = startingPod({ pod: `${name}-0`, namespace });
    if (reportStatus(read, observer) && replicas?.wanted)
      observer.observe('success', { operation: starting, evidence: replicas.evidence });
    this.retries.addJob(read, this.times.createdAt(object)?.ms);
  }

  private endList(list: Value): void {
    const { formats, observer } = this.context;
    if (statedKind(list) && list.textAt('apiVersion') !== null) formats.add(OUTPUT);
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

// An audit log's records and an API's refusal are no saved objects.
const KIND = `"kind": ?"(?!Status"|Event", ?"apiVersion": ?"audit)[A-Z]`;
// Log shippers write `metadata` too, but with other things in it.
const METADATA = String.raw`"metadata": ?\{(?:\s*$|\}|"(?:name|annotations|creationTimestamp|resourceVersion|selfLink)")`;
// A status or its conditions, without the rest of the object
const STATUS = String.raw`"status": ?\{\s*$|"(?:conditions|containerStatuses)": ?\[`;
const CONDITION = '"last(?:Transition|Probe|Heartbeat|Update)Time":';
const FIRST_MEMBER = String.raw`(?:${KIND}|"apiVersion": ?"(?!audit)|apiVersion: "[\w./-]{2,300}",|${METADATA}|"items": ?\[|${STATUS}|${CONDITION})`;
const STARTS_STATUS = new RegExp(String.raw`^\s*(?:${STATUS})`);

// {"kind":"PodList","apiVersion":"v1",…     "apiVersion": "v1",     in KYAML:  apiVersion: "v1",
const json: DocumentKind = Object.freeze<DocumentKind>({
  start: new RegExp(String.raw`^\s{0,16}(?:\[?\{ ?)?${FIRST_MEMBER}`),
  open({ text, brackets, claim }, context) {
    const opening = brackets + (/^\s*(\[?\{)/.exec(text)?.[1] ?? '');
    const isMember = opening === '' && claim === 'no' && STARTS_STATUS.test(text);
    if (claim === 'certain' || (opening !== '{' && opening !== '[{' && !isMember)) return undefined;
    const tree = new TreeBuilder(new SavedObjects(context));
    if (isMember) tree.enter(null, { line: 0, start: 0, end: 0 });
    return new JsonReader(tree);
  },
});

const YAML_STARTS = [
  // apiVersion: apps/v1     - kind: Pod     items:
  String.raw` {0,4}(?:- )?(?:apiVersion: "?[\w./-]{2,300}"?|kind: [A-Z]\w{1,62})|(?:- )?metadata:|items:`,
  // A status or a part of one. Salt prints `status:` too, but indented.
  String.raw`status:| {0,8}(?:conditions:|containerStatuses:|- last(?:Transition|Probe|Heartbeat|Update)Time: \S{4,40})`,
];

const yaml: DocumentKind = Object.freeze<DocumentKind>({
  start: new RegExp(`^(?:${YAML_STARTS.join('|')}) {0,4}$`),
  // What a log record goes on to print is how things were then.
  open: ({ brackets, claim }, context) =>
    claim === 'no' && brackets === '' ? new YamlReader(new TreeBuilder(new SavedObjects(context))) : undefined,
});

export const OBJECT_DOCUMENTS: readonly DocumentKind[] = [json, yaml];

import type { Observer } from '../../../core/trackers/observer';
import { conditionOf, type Health, wordsOf } from './health';
import type { Kind } from './kinds';
import { stateAt } from './times';
import type { Value } from './tree';

type Identity = Pick<Health, 'kind' | 'name' | 'namespace'>;
/** The conditions that tell how an object is, worst first. */
type Verdicts = readonly (readonly [type: string, status: string, state: Health['state']])[];

const AVAILABILITY: Verdicts = [
  ['Available', 'False', 'unavailable'],
  ['Degraded', 'True', 'degraded'],
  ['Available', 'True', 'well'],
];
const COMPLETION: Verdicts = [
  ['Failed', 'True', 'failed'],
  ['Complete', 'True', 'well'],
];
const CLAIM_PHASES = new Map<string | null, Health['state']>([
  ['Bound', 'well'],
  ['Pending', 'pending'],
  ['Lost', 'lost'],
]);

function identityOf(object: Value, kind: Kind): Identity {
  const [name, namespace] = [object.textAt('metadata', 'name'), object.textAt('metadata', 'namespace')];
  return { kind: kind.toLowerCase(), name: name ?? '', namespace };
}

/** Returns whether it is ready. */
export function readNode(node: Value, observer: Observer): boolean {
  const object = node.textAt('metadata', 'name');
  for (const condition of node.listAt('status', 'conditions')) {
    const [type, status, message] = ['type', 'status', 'message'].map((key) => condition.textAt(key));
    const evidence = stateAt(wordsOf(condition));
    if (type && status) observer.observe('condition', { object, type, status, message: message ?? '', evidence });
  }
  return conditionOf(node, 'Ready', 'True') !== undefined;
}

export function readWorkload(workload: Value, kind: Kind, observer: Observer): void {
  const status = workload.at('status');
  // A Deployment tells of its own ReplicaSets.
  const isOwned = kind === 'ReplicaSet' && workload.listAt('metadata', 'ownerReferences').length > 0;
  const wanted = status?.numberAt('desiredNumberScheduled') ?? workload.numberAt('spec', 'replicas');
  if (!status || isOwned || wanted === null || workload.textAt('metadata', 'deletionTimestamp')) return;
  const count = status.at('numberReady') ?? status.at('readyReplicas');
  const stuck = conditionOf(workload, 'ReplicaFailure', 'True') ?? conditionOf(workload, 'Progressing', 'False');
  observer.observe('replicas', {
    ...identityOf(workload, kind),
    ready: Number(count?.text) || 0,
    wanted,
    message: stuck?.textAt('message') ?? null,
    evidence: stateAt(stuck ? wordsOf(stuck) : (count ?? status.at('replicas') ?? status)),
  });
}

export function readClaim(claim: Value, observer: Observer): void {
  const phase = claim.at('status', 'phase');
  const state = phase && CLAIM_PHASES.get(phase.text);
  if (!state) return;
  const identity = identityOf(claim, 'PersistentVolumeClaim');
  observer.observe('health', { ...identity, state, message: null, evidence: stateAt(phase) });
}

/** A job, an APIService or a ClusterOperator. */
export function readConditions(object: Value, kind: Kind, observer: Observer): void {
  for (const [type, status, state] of kind === 'Job' ? COMPLETION : AVAILABILITY) {
    const condition = conditionOf(object, type, status);
    if (!condition) continue;
    const message = condition.textAt('message') ?? condition.textAt('reason');
    observer.observe('health', { ...identityOf(object, kind), state, message, evidence: stateAt(wordsOf(condition)) });
    return;
  }
}

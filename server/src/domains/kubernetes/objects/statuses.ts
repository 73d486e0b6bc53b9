import type { Observer } from '../../../core/trackers/observer';
import { startingPod } from '../subjects';
import { conditionOf, type Health, wordsOf } from './health';
import type { Kind } from './kinds';
import type { ObjectTimes } from './times';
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

/** A node or an APIService, which the rule for conditions judges. */
export function readConditions(saved: Value, observer: Observer): void {
  const object = saved.textAt('metadata', 'name');
  for (const condition of saved.listAt('status', 'conditions')) {
    const [type, status, message] = ['type', 'status', 'message'].map((key) => condition.textAt(key));
    const evidence = stateAt(wordsOf(condition));
    if (type && status) observer.observe('condition', { object, type, status, message: message ?? '', evidence });
  }
}

export function readWorkload(workload: Value, kind: Kind, times: ObjectTimes, observer: Observer): void {
  const status = workload.at('status');
  // A Deployment tells of its own ReplicaSets.
  const isOwned = kind === 'ReplicaSet' && workload.listAt('metadata', 'ownerReferences').length > 0;
  const wanted = status?.numberAt('desiredNumberScheduled') ?? workload.numberAt('spec', 'replicas');
  if (!status || isOwned || wanted === null || workload.textAt('metadata', 'deletionTimestamp')) return;
  const count = status.at('numberReady') ?? status.at('readyReplicas');
  const stuck = conditionOf(workload, 'ReplicaFailure', 'True') ?? conditionOf(workload, 'Progressing', 'False');
  const [identity, ready] = [identityOf(workload, kind), Number(count?.text) || 0];
  const evidence = stateAt(stuck ? wordsOf(stuck) : (count ?? status.at('replicas') ?? status));
  const message = stuck?.textAt('message') ?? null;
  observer.observe('replicas', { ...identity, ready, wanted, message, ageMs: times.leastAgeOf(workload), evidence });
  // In a rollout the old pods may all be ready while a new one fails.
  if (stuck || wanted === 0 || ready < Math.max(wanted, status.numberAt('replicas') ?? 0)) return;
  const anyPod = { pod: `${identity.name}-0`, namespace: identity.namespace };
  observer.observe('success', { operation: startingPod(anyPod), evidence });
}

export function readClaim(claim: Value, observer: Observer): void {
  const phase = claim.at('status', 'phase');
  const state = phase && CLAIM_PHASES.get(phase.text);
  if (!state) return;
  const identity = identityOf(claim, 'PersistentVolumeClaim');
  observer.observe('health', { ...identity, state, message: null, evidence: stateAt(phase) });
}

/** A job or a ClusterOperator. */
export function readHealth(object: Value, kind: Kind, observer: Observer): void {
  for (const [type, status, state] of kind === 'Job' ? COMPLETION : AVAILABILITY) {
    const condition = conditionOf(object, type, status);
    if (!condition) continue;
    const message = condition.textAt('message') ?? condition.textAt('reason');
    observer.observe('health', { ...identityOf(object, kind), state, message, evidence: stateAt(wordsOf(condition)) });
    return;
  }
}

// Saved objects, `describe` and tables all give an `ObjectStatus`, which is judged here.

import type { Evidence } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import type { Severity } from '../../../problems/problem';
import type { Success } from '../../../problems/recovery';
import { type Operation, operation } from '../../../problems/subject';
import { PATIENCE_MS } from '../rules/stuck';
import { deploymentOf, healthyCondition, objectSubject } from '../subjects';
import { type Condition, failuresAmong, isSevere, isSummary, meaningOf, statesFailure } from './conditions';
import { reportAsEvent } from './events';
import type { Kind } from './kinds';

export interface ObjectName extends Kind {
  readonly name: string;
  readonly namespace: string | null;
}

/** How many of the pods that a workload should have are ready. */
export interface Replicas {
  readonly ready: number;
  readonly wanted: number;
  /** In a rollout the old pods may all be ready while a new one fails. */
  readonly isRolling?: boolean;
  readonly evidence: Evidence;
}

export interface ObjectStatus extends ObjectName {
  readonly conditions: readonly Condition[];
  /** What it says beside its conditions, such as `status.message`. */
  readonly note?: Pick<Condition, 'message' | 'evidence'> | undefined;
  readonly replicas?: Replicas | undefined;
  /** It is at least this old. */
  readonly ageMs: number | null;
  /** It is one of a list or a table, where nobody has picked it out. */
  readonly isListed: boolean;
  /** The end of the events that are printed below it. They are older than what it shows to be healthy. */
  readonly afterEvents?: Evidence | undefined;
}

interface Failure extends ObjectName, Pick<Condition, 'type' | 'status' | 'message' | 'evidence'> {
  readonly severity: Severity;
  readonly also: readonly Evidence[];
}

declare module '../../../core/trackers/observer' {
  interface Observations {
    /** Of a node or an API service, each of whose conditions is a problem of its own. */
    readonly condition: Condition & ObjectName;
    readonly replicas: Replicas & ObjectName & { readonly message: string | null; readonly ageMs: number | null };
    readonly failure: Failure;
    readonly healthy: ObjectName & { readonly evidence: Evidence };
    /** Anything else that objects show to work. */
    readonly success: Pick<Success, 'operation' | 'evidence'>;
  }
}

/** Where kinds keep a phase or a health, under `status`. Ceph's and Argo CD's are further in. */
export const PHASE_PATHS = [
  ...['phase', 'state', 'status', 'health', 'robustness', 'printableStatus'],
  ...['health.status', 'sync.status', 'operationState.phase', 'ceph.health'],
];
/** Where they say why. */
export const NOTE_PATHS = [
  ...['failureMessage', 'errorMessage', 'validationErrors', 'failureReason', 'error', 'error.message'],
  ...['message', 'health.message', 'operationState.message', 'phaseReason', 'reason'],
];

const SUCCESS = /\bsuccessfully\b/i;

export function phaseOf(type: string, evidence: Evidence): Condition {
  return { type, status: 'True', reason: '', message: '', evidence, isPhase: true };
}

/** What an object fails at while its status is bad. A ReplicaSet does as well as its Deployment. */
export function beingHealthy({ kind, name, namespace }: ObjectName): Operation {
  const key = kind.toLowerCase();
  if (key === 'persistentvolumeclaim') return healthyCondition('Bound', objectSubject(name, namespace));
  const owner = key === 'replicaset' ? deploymentOf(name) : name;
  return operation('be ready', objectSubject(owner === name ? `${key}/${name}` : `deployment/${owner}`, namespace));
}

const isOfNode = ({ type, reason }: Condition): boolean =>
  /^(?:Memory|Disk|PID)Pressure$/.test(type) || /^(?:Kubelet|NodeStatus)/.test(reason);

/** The one that best says why: a failure in words, and of those the one that says most. */
function mostInformative(failures: readonly Condition[]): Condition | undefined {
  const fails = (one: Condition): number => Number(one.message !== '' && (statesFailure(one) || one.status === 'True'));
  return failures.toSorted((a, b) => fails(b) - fails(a) || b.message.length - a.message.length)[0];
}

function severityOf(failures: readonly Condition[], { conditions, ageMs, isListed, kind }: ObjectStatus): Severity {
  const isYoung = ageMs !== null && ageMs < PATIENCE_MS;
  // Most storage classes make a volume only when a pod needs it.
  const mayWait = isYoung || (ageMs === null && kind === 'PersistentVolumeClaim');
  if (failures.length === 0) return mayWait ? 'info' : 'warning';
  const works = conditions.some((one) => isSummary(one) && meaningOf(one) === 'good');
  const severe = failures.filter((one) => {
    if (one.status === 'True' || statesFailure(one))
      return isSevere(one) && (one.status === 'True' || one.type === 'Progressing' || !works);
    return isSevere(one) && !isYoung;
  });
  // A job or a backup stays failed for as long as it is kept, whatever later ones do.
  const isHistory = isListed && failures.some(({ type }) => /Failed$|^Succeeded$/.test(type));
  return severe.length > 0 && !isHistory ? 'error' : 'warning';
}

/** Returns whether the object is healthy. */
export function reportStatus(status: ObjectStatus, observer: Observer): boolean {
  const { conditions, replicas, note, ageMs, afterEvents, resource, name, namespace } = status;
  const kind = status.kind || (conditions.some(isOfNode) ? 'Node' : '');
  const object = { kind, resource, name, namespace };
  if (!resource && (kind === 'Node' || kind === 'APIService') && conditions.some(({ isPhase }) => !isPhase)) {
    for (const one of conditions.filter(({ isPhase }) => !isPhase)) {
      const evidence = (meaningOf(one) !== 'bad' && afterEvents) || one.evidence;
      observer.observe('condition', { ...object, ...one, evidence });
    }
    return false;
  }
  // A Deployment's `Available` only repeats its counts.
  const failures = failuresAmong(conditions).filter(({ type }) => !replicas || type !== 'Available');
  const clearest = mostInformative(failures);
  // The note may be left over from an earlier success.
  const why = note && !clearest?.message && !SUCCESS.test(note.message) ? { ...note, reason: '' } : clearest;
  const message = why?.message || why?.reason || '';
  if (clearest && why?.message) reportAsEvent(object, why, observer);
  if (replicas && replicas.ready < replicas.wanted) {
    const { evidence } = clearest ?? replicas;
    observer.observe('replicas', { ...object, ...replicas, evidence, message: message || null, ageMs });
    return false;
  }
  const shown =
    failures.find(isSummary) ??
    failures.find((one) => one.isPhase && isSevere(one)) ??
    clearest ??
    conditions.find((one) => meaningOf(one) === 'waiting');
  if (shown) {
    const { evidence } = why ?? shown;
    const also = failures.flatMap((one) => (one.evidence === evidence ? [] : one.evidence));
    const [condition, severity] = [{ type: shown.type, status: shown.status }, severityOf(failures, status)];
    observer.observe('failure', { ...object, ...condition, message, evidence, also, severity });
    return false;
  }
  const good =
    replicas ?? conditions.findLast((one) => /^(?:good|idle)$/.test(meaningOf(one)) && one.status === 'True');
  // A job that is running has yet to show how it does.
  const isOpen = replicas?.isRolling || (kind === 'Job' && !conditions.some((one) => meaningOf(one) === 'idle'));
  if (good && !isOpen) observer.observe('healthy', { ...object, evidence: afterEvents ?? good.evidence });
  if (!good && (resource || !kind) && conditions.every((one) => meaningOf(one) === 'unknown'))
    observer.remark(`The status of ${kind ? `a ${kind}` : 'an'} object was not understood.`);
  return good !== undefined && !isOpen;
}

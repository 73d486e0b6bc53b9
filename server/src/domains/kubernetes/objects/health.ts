import type { Evidence } from '../../../core/trackers/evidence';
import type { Success } from '../../../problems/latest-successes';
import type { Value } from './tree';

interface ObjectState {
  /** As `kubectl` takes it: `deployment`. Empty where a table does not say. */
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | null;
  /** What the object gives as the reason for any trouble. */
  readonly message: string | null;
  readonly evidence: Evidence;
}

/** How many of the pods that a workload should have are ready. */
export interface Replicas extends ObjectState {
  readonly ready: number;
  readonly wanted: number;
  /** It is at least this old. */
  readonly ageMs: number | null;
}

/** How an object is that counts no pods, such as a job, a claim or a service. */
export interface Health extends ObjectState {
  readonly state:
    | 'well'
    | 'unavailable'
    | 'degraded'
    | 'failed'
    | 'pending'
    | 'lost'
    | 'unready'
    | 'unserved'
    | 'absent'
    | 'unaddressed';
}

declare module '../../../core/trackers/observer' {
  interface Observations {
    readonly replicas: Replicas;
    readonly health: Health;
    /** Anything else that objects show to work. */
    readonly success: Pick<Success, 'operation' | 'evidence'>;
  }
}

/** An object's condition of a type, if it has that status. */
export function conditionOf(object: Value, type: string, status: string): Value | undefined {
  return object
    .listAt('status', 'conditions')
    .find((condition) => condition.textAt('type') === type && condition.textAt('status') === status);
}

/** The field of a condition that says it best. */
export function wordsOf(condition: Value): Value {
  return (
    [condition.at('message'), condition.at('reason'), condition.at('type')].find((field) => field?.text) ?? condition
  );
}

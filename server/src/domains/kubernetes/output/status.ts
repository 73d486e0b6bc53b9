import type { Evidence } from '../../../core/trackers/evidence';

export interface PodName {
  readonly pod: string | null;
  readonly namespace: string | null;
  readonly container: string | null;
}

/** A container as `describe` shows it, or a whole pod as a row of `get pods` does. */
export interface ContainerStatus extends PodName {
  /** Why it waits or ended (`CrashLoopBackOff`, `Evicted`), or `Running` or `Pending`. */
  readonly reason: string;
  readonly evidence: Evidence;
  readonly ready: boolean;
  readonly restarts: number | null;
  readonly message: string | null;
  /** How it ended, now or the last time. */
  readonly exit: Exit | null;
  readonly memoryLimit: string | null;
  /** It is an init container, or the row is of a pod that has not got past them. */
  readonly init?: boolean;
  /** The pod's age, and the time since the last restart, where a table gives them. */
  readonly ageMs?: number | null;
  readonly restartedMs?: number | null;
  /** A saved object does not say when it was saved, so its age is only the least that it can be. */
  readonly mayBeOlder?: boolean;
  /** What `describe` says is wrong with the pod as a whole: `not ready`. */
  readonly described?: string;
}

interface Exit {
  readonly reason: string | null;
  readonly code: number | null;
  readonly evidence: Evidence;
}

declare module '../../../core/trackers/observer' {
  interface Observations {
    readonly container: ContainerStatus;
  }
}

/** Of a pod as a whole, where only its state is known. */
export function statusOfPod(name: PodName, reason: string, evidence: Evidence): ContainerStatus {
  return { ...name, reason, evidence, ready: false, restarts: null, message: null, exit: null, memoryLimit: null };
}

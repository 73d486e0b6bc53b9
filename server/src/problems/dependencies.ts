import type { Problem } from './problem';
import type { Subject } from './subject';
import { subjectOf } from './subject';

/** A program that others call, by the names under which a log shows it. */
export interface Service {
  /** As a sentence names it: `the API server`. */
  readonly name: string;
  readonly endpoints?: RegExp;
  /** Its name as a process, a unit, a container or a log file. */
  readonly programs?: RegExp;
  /** Its path as a subject, where its own name is too plain: `kube-system/master-api-node-1/api`. */
  readonly paths?: RegExp;
  /** The services without which it cannot work. */
  readonly needs?: readonly Service[];
}

export type Confidence = 'certain' | 'likely';

/** Problems of some codes bring about those of others. */
export interface Dependency {
  /** Undefined for any code. */
  readonly causes: readonly string[] | undefined;
  readonly effects: readonly string[] | undefined;
  /** Whether the two must be about one thing, such as one pod. */
  readonly related: boolean;
  /** For what their codes do not tell. */
  when?(cause: Problem, effect: Problem): boolean;
  /** `certain`, unless it says otherwise. */
  readonly confidence?: Confidence;
  /** Given this cause, the effect's own explanation and command would send the reader the wrong way. */
  readonly misleading?: boolean;
  /** A sentence that says why. */
  readonly because: string;
}

export interface DomainDependencies {
  readonly services?: readonly Service[];
  readonly dependencies?: readonly Dependency[];
}

export function serviceSubject({ name }: Service): Subject {
  return subjectOf('service', name);
}

import type { Maybe } from '../../problems/rule';
import type { Operation, Subject } from '../../problems/subject';
import { operation, subjectOf } from '../../problems/subject';

declare module '../../problems/subject' {
  interface SubjectKinds {
    node: true;
    namespace: true;
    pod: true;
    container: true;
    volume: true;
    image: true;
    object: true;
    lease: true;
    identity: true;
  }
}

export interface PodFacts {
  readonly pod?: Maybe<string>;
  readonly namespace?: Maybe<string>;
  readonly container?: Maybe<string>;
}

export function podSubject({ pod, namespace }: PodFacts): Subject {
  return subjectOf('pod', pod, subjectOf('namespace', namespace));
}

export function containerSubject(name: PodFacts): Subject {
  return subjectOf('container', name.container, podSubject(name));
}

/** Any other API object, by its resource and name: `deployments/web`. */
export function objectSubject(name: Maybe<string>, namespace: Maybe<string>): Subject {
  return subjectOf('object', name, subjectOf('namespace', namespace));
}

/** What all trouble with a pod blocks, and what a table shows of a pod that is well. */
export function running(name: PodFacts): Operation {
  return operation('run', podSubject(name));
}

/** What a container fails at when it exits. */
export function stayingUp(name: PodFacts): Operation {
  return operation('stay up', containerSubject(name));
}

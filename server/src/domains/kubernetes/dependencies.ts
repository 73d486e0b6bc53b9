// The links that compare a cause with its effect. All others are in links.yaml.

import type { Dependency } from '../../problems/dependencies';
import type { Problem } from '../../problems/problem';
import { agree, partsOf, type Subject } from '../../problems/subject';
import { workloadOf } from './subjects';

const POD_FAILURES = [
  'kube.crash-loop',
  'kube.container-failed',
  'kube.image-pull',
  'kube.mount-failed',
  'kube.sandbox',
  'kube.unschedulable',
];
const REFUSALS = ['kube.webhook', 'kube.admission-denied', 'kube.quota'];
const DELAYS = ['kube.probe-failed', 'kube.pod-stuck', 'kube.warning-event', 'kube.pod-pending', 'kube.autoscaler'];

/** The API server cuts a longer prefix before it adds five characters to name a pod. */
const LONGEST_PREFIX = 58;

/** A pod, or the workload that a refused pod would have been of. */
function isOf(part: Subject, name: string): boolean {
  if (part.kind !== 'pod') return part.kind === 'object' && part.name === name;
  const isCut = part.name?.length === LONGEST_PREFIX + 5 && part.name.startsWith(`${name}-`.slice(0, LONGEST_PREFIX));
  return isCut || workloadOf(part.name) === name;
}

function isOfItsPods({ subject, unrecovered }: Problem, { subject: workload }: Problem): boolean {
  const name = workload?.name?.split('/')[1];
  if (!workload || !name) return false;
  const subjects = [subject ?? [], ...unrecovered.map(({ awaits }) => awaits.map((one) => one.subject))].flat();
  return subjects
    .flatMap(partsOf)
    .some((part) => (part.name === workload.name || isOf(part, name)) && agree(part.of, workload.of));
}

/** Another rule has found it in the words of the object's condition. */
const isInItsStatus = ({ evidence }: Problem, { mark }: Problem): boolean =>
  evidence.some(({ line, start, end }) => line === mark.line && start === mark.start && end === mark.end);

const OF_OBJECTS = ['kube.replicas-short', 'kube.object-unwell'];

export const KUBERNETES_DEPENDENCIES: readonly Dependency[] = [
  {
    causes: POD_FAILURES,
    effects: ['kube.condition'],
    related: false,
    when: ({ subject }, { subject: object }) =>
      object?.kind === 'object' &&
      subject !== null &&
      partsOf(subject).some(({ kind, name }) => kind === 'pod' && workloadOf(name) === object.name),
    because: 'That is one of its pods.',
  },
  {
    causes: REFUSALS,
    effects: OF_OBJECTS,
    related: false,
    when: ({ subject }, effect) => Boolean(effect.subject?.name?.endsWith(`/${subject?.name}`)),
    because: 'Its controller may not create its pods.',
  },
  {
    causes: ['kube.image-pull'],
    effects: ['net.refused', 'net.unreachable', 'net.dns', 'net.tls'],
    related: false,
    when: ({ facts: { image } }, { subject }) =>
      typeof image === 'string' && image.startsWith(`${subject?.name?.replace(/:443$/, '')}/`),
    because: 'That is the registry of the image.',
  },
  {
    causes: undefined,
    effects: OF_OBJECTS,
    related: false,
    when: (cause, effect) => !OF_OBJECTS.includes(cause.code) && isInItsStatus(cause, effect),
    because: "The object's status says so.",
  },
  {
    causes: [...POD_FAILURES, ...REFUSALS, ...DELAYS],
    effects: OF_OBJECTS,
    related: false,
    when: isOfItsPods,
    because: 'That is what holds up its pods.',
  },
];

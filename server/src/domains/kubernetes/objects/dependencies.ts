import type { Dependency } from '../../../problems/dependencies';
import type { Problem } from '../../../problems/problem';
import { agree, partsOf } from '../../../problems/subject';

/** What a controller adds to a workload's name to name a pod. */
const POD_SUFFIXES = new Map([
  ['deployment', /^-[a-z\d]{5,10}-[a-z\d]{5}$/],
  ['statefulset', /^-\d{1,9}$/],
]);
const OTHER_SUFFIX = /^-[a-z\d]{5}$/;
/** The API server cuts a longer prefix before it adds five characters. */
const LONGEST_PREFIX = 58;

function isOfItsPod({ subject: cause }: Problem, { subject: workload }: Problem): boolean {
  const pod = cause && partsOf(cause).find(({ kind }) => kind === 'pod');
  const [kind = '', name] = workload?.name?.split('/') ?? [];
  if (!pod?.name || !name || !workload || !agree(pod.of, workload.of)) return false;
  if (pod.name.length === LONGEST_PREFIX + 5) return pod.name.startsWith(`${name}-`.slice(0, LONGEST_PREFIX));
  return pod.name.startsWith(name) && (POD_SUFFIXES.get(kind) ?? OTHER_SUFFIX).test(pod.name.slice(name.length));
}

export const OBJECT_DEPENDENCIES: readonly Dependency[] = [
  {
    causes: [
      'kube.crash-loop',
      'kube.container-failed',
      'kube.image-pull',
      'kube.mount-failed',
      'kube.unschedulable',
      'kube.probe-failed',
      'kube.warning-event',
      'kube.pod-pending',
      'kube.pod-stuck',
      'kube.sandbox',
    ],
    effects: ['kube.replicas-short', 'kube.object-unwell'],
    related: false,
    when: isOfItsPod,
    because: 'That is one of its pods.',
  },
];

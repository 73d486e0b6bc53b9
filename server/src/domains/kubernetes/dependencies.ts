import type { Dependency } from '../../problems/dependencies';

export const KUBERNETES_DEPENDENCIES: readonly Dependency[] = [
  {
    causes: ['kube.probe-failed'],
    effects: ['kube.crash-loop', 'kube.container-failed'],
    related: true,
    because: 'The kubelet kills a container that fails its liveness or startup probe.',
  },
  {
    causes: ['kube.container-failed'],
    effects: ['kube.crash-loop'],
    related: true,
    because: 'The kubelet keeps restarting the container that failed.',
  },
];

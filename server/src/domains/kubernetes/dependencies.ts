import type { Dependency } from '../../problems/dependencies';
import type { Problem } from '../../problems/problem';
import { partsOf } from '../../problems/subject';
import { workloadOf } from './names';

const says =
  (words: RegExp) =>
  ({ headline }: Problem): boolean =>
    words.test(headline);

const kills = says(/(?:liveness|startup) probe/);
const ranOutOfMemory = says(/OOMKilled/);
const isSlight = says(/^etcd is a little/);
const isOfDiscovery = says(/^Discovery/);
const isOfNode = ({ subject }: Problem): boolean => subject?.kind === 'node';

const POD_FAILURES = [
  'kube.crash-loop',
  'kube.container-failed',
  'kube.image-pull',
  'kube.mount-failed',
  'kube.sandbox',
  'kube.unschedulable',
];
const WORKLOAD_CONTROLLER =
  /^system:serviceaccount:kube-system:(?:replicaset|deployment|daemon-set|statefulset|job)-controller$/;
// api.example.test:443, and not an address
const HOST_NAME = /\.[a-z]{2,63}:\d{1,5}$/;
const REFUSALS = ['kube.webhook', 'kube.admission-denied', 'kube.quota'];
const NODE_STATES = ['kube.node-not-ready', 'kube.node-pressure', 'kube.condition'];

/** What the services do not tell. The first entry that fits gives the reason. */
export const KUBERNETES_DEPENDENCIES: readonly Dependency[] = [
  {
    causes: ['kube.probe-failed'],
    effects: ['kube.crash-loop', 'kube.container-failed'],
    related: true,
    when: (probe, container) => kills(probe) && !ranOutOfMemory(container),
    because: 'The kubelet kills a container that fails its liveness or startup probe.',
  },
  {
    causes: ['kube.crash-loop', 'kube.container-failed'],
    effects: ['kube.probe-failed'],
    related: true,
    when: ranOutOfMemory,
    because: 'Probably: a container that runs out of memory stops answering its probes.',
  },
  {
    causes: ['kube.container-failed'],
    effects: ['kube.crash-loop'],
    related: true,
    because: 'The kubelet keeps restarting the container that failed.',
  },
  {
    causes: ['kube.crash-loop', 'kube.container-failed', 'kube.probe-failed'],
    effects: ['kube.probe-failed'],
    related: true,
    when: (cause, effect) => !kills(effect) && (cause.code !== effect.code || kills(cause)),
    because: 'A container that keeps stopping is not ready.',
  },
  {
    causes: [...POD_FAILURES, 'kube.probe-failed'],
    effects: ['kube.pod-stuck', 'kube.pod-pending', 'kube.warning-event'],
    related: true,
    because: 'That is what holds up the pod.',
  },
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
    causes: ['kube.api-missing'],
    effects: ['http.not-found'],
    related: false,
    when: (_, effect) => says(/^LIST /)(effect),
    because: 'A list is not found only where its kind is not served.',
  },
  {
    causes: ['kube.certificate'],
    effects: ['kube.unauthorized'],
    related: false,
    because: 'A client whose certificate is rejected is told only that it is unauthorized.',
  },
  {
    causes: ['kube.unauthorized'],
    effects: ['kube.lease-lost', 'kube.heartbeat'],
    related: false,
    because: 'A client that cannot log in cannot renew its lease.',
  },
  {
    causes: ['kube.etcd', 'kube.etcd-slow'],
    effects: ['http.handler-timeout', 'http.slow', 'net.unreachable'],
    related: false,
    when: (cause, effect) => !isSlight(cause) && (effect.code !== 'net.unreachable' || says(/^The API server/)(effect)),
    because: 'The API server waits for etcd.',
  },
  {
    causes: ['http.forbidden', 'kube.unauthorized', 'kube.certificate'],
    effects: ['log.error'],
    related: false,
    when: (_, effect) => says(/node "[^"]{1,253}" not found$/)(effect),
    because: 'A kubelet that is refused cannot register its node.',
  },
  {
    causes: ['kube.heartbeat'],
    effects: ['kube.node-not-ready'],
    related: false,
    because: 'A node whose kubelet does not report is marked not ready.',
  },
  {
    causes: ['kube.node-not-ready', 'kube.node-pressure'],
    effects: ['kube.condition'],
    related: true,
    because: "The node's condition shows it.",
  },
  {
    causes: ['kube.node-not-ready', 'kube.condition'],
    effects: ['kube.node-not-ready', 'kube.node-abandoned'],
    related: false,
    when: (cause, effect) => isOfNode(cause) && says(/not [Rr]eady/)(cause) && !isOfNode(effect),
    because: 'The control plane acts on a node that is not ready.',
  },
  {
    causes: ['kube.node-pressure', 'kube.condition'],
    effects: ['kube.evicted', 'kube.container-failed'],
    related: false,
    when: (cause, effect) =>
      (cause.code === 'kube.node-pressure' || says(/Pressure/)(cause)) && says(/[Ee]victed/)(effect),
    because: 'A node that runs short evicts pods.',
  },
  {
    causes: [...NODE_STATES, 'kube.network-plugin'],
    effects: ['kube.unschedulable'],
    related: false,
    when: (cause, effect) =>
      (cause.code !== 'kube.condition' || isOfNode(cause)) &&
      says(/node\.kubernetes\.io\/(?:not-ready|unreachable|\w{1,10}-pressure)/)(effect),
    because: 'A node that is unwell is tainted, and takes no new pods.',
  },
  {
    causes: ['kube.claim-unbound'],
    effects: ['kube.unschedulable'],
    related: false,
    when: (_, effect) => says(/PersistentVolumeClaim/i)(effect),
    because: 'A pod is not scheduled until its claims are bound.',
  },
  {
    causes: REFUSALS,
    effects: ['kube.replicas-short', 'kube.object-unwell'],
    related: false,
    when: ({ subject }, effect) => Boolean(effect.subject?.name?.endsWith(`/${subject?.name}`)),
    because: 'Its controller may not create its pods.',
  },
  {
    causes: ['http.forbidden'],
    effects: ['kube.replicas-short', 'kube.object-unwell'],
    related: false,
    when: ({ subject }) => WORKLOAD_CONTROLLER.test(subject?.name ?? ''),
    because: 'Probably: the controller that keeps its pods is refused.',
  },
  {
    causes: ['kube.api-unavailable'],
    effects: ['kube.api-unavailable'],
    related: true,
    when: (cause, effect) => isOfDiscovery(effect) && !isOfDiscovery(cause),
    because: 'A client that lists the APIs asks each of them.',
  },
  {
    causes: ['kube.api-unavailable', 'kube.claim-unbound'],
    effects: ['kube.condition'],
    related: true,
    because: "The object's condition shows it.",
  },
  {
    causes: ['kube.api-unavailable', 'kube.condition'],
    effects: ['kube.autoscaler'],
    related: false,
    when: (cause, effect) => says(/metrics\.k8s\.io/)(cause) && !says(/missing request/)(effect),
    because: 'An autoscaler reads the metrics API.',
  },
  {
    causes: ['kube.image-pull'],
    effects: ['net.refused', 'net.unreachable', 'net.dns', 'net.tls'],
    related: false,
    when: ({ headline }, { subject }) => headline.includes(` ${subject?.name?.replace(/:443$/, '')}/`),
    because: 'That is the registry of the image.',
  },
  {
    causes: ['net.dns'],
    effects: ['net.unreachable'],
    related: false,
    when: (cause, { subject }) => says(/^The name server/)(cause) && HOST_NAME.test(subject?.name ?? ''),
    because: 'Probably: its time ran out while its name was being looked up.',
  },
];

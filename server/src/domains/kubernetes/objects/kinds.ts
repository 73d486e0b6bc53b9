// Output often leaves out the kind of its objects. Each form has its own signs of it.

import type { Value } from './tree';

export interface Kind {
  /** `Deployment`. Empty where the output does not say. */
  readonly kind: string;
  /** What to call a custom resource in a command, since two may have one kind: `cluster.postgresql.cnpg.io`. */
  readonly resource?: string | undefined;
}

interface Signs {
  /** What else a command may call it. */
  readonly short?: string;
  /** Of its table, after NAME. */
  readonly headings?: RegExp;
  /** In a saved object. Each tells it from the kinds after it. */
  readonly fields?: readonly string[];
  /** In `describe`. */
  readonly labels?: readonly string[];
}

const KINDS = Object.entries<Signs>({
  Event: { fields: ['involvedObject', 'regarding'] },
  Pod: {
    short: 'po',
    fields: ['spec.containers', 'status.containerStatuses'],
    labels: ['Node', 'Service Account', 'Containers', 'Init Containers'],
  },
  Node: { short: 'no', fields: ['status.nodeInfo'] },
  DaemonSet: {
    short: 'ds',
    headings: /^DESIRED CURRENT READY UP-TO-DATE/,
    fields: ['status.desiredNumberScheduled'],
    labels: ['Desired Number of Nodes Scheduled'],
  },
  Deployment: {
    short: 'deploy',
    headings: /^(?:READY|DESIRED CURRENT) UP-TO-DATE AVAILABLE/,
    fields: ['spec.strategy'],
    labels: ['StrategyType'],
  },
  StatefulSet: {
    short: 'sts',
    headings: /^READY AGE/,
    fields: ['spec.podManagementPolicy'],
    labels: ['Update Strategy'],
  },
  ReplicaSet: { short: 'rs', headings: /^DESIRED CURRENT READY AGE/, fields: ['status.replicas'] },
  Job: { short: 'job', headings: /^(?:STATUS )?COMPLETIONS/, fields: ['spec.backoffLimit'], labels: ['Parallelism'] },
  PersistentVolume: { short: 'pv', headings: /RECLAIM POLICY STATUS/, fields: ['spec.capacity'] },
  PersistentVolumeClaim: {
    short: 'pvc',
    headings: /^STATUS VOLUME/,
    fields: ['spec.accessModes'],
    labels: ['StorageClass'],
  },
  APIService: { short: 'apiservice', headings: /^SERVICE AVAILABLE/, fields: ['spec.groupPriorityMinimum'] },
  ClusterOperator: { short: 'co', headings: /^VERSION AVAILABLE PROGRESSING DEGRADED/ },
  Service: { short: 'svc', headings: /^TYPE CLUSTER-IP EXTERNAL-IP/, labels: ['TargetPort'] },
  HorizontalPodAutoscaler: { short: 'hpa', headings: /^REFERENCE TARGETS/, labels: ['Min replicas'] },
  Endpoints: { short: 'ep', headings: /^ENDPOINTS AGE/ },
  CertificateSigningRequest: { short: 'csr', headings: /REQUESTOR .{0,20}CONDITION/ },
  ComponentStatus: { short: 'cs', headings: /^STATUS MESSAGE ERROR/ },
  Namespace: { short: 'ns' },
  CronJob: { labels: ['Schedule'] },
  Ingress: { labels: ['Rules'] },
});

const kindWith = (fits: (signs: Signs, kind: string) => unknown): string =>
  KINDS.find(([kind, signs]) => fits(signs, kind))?.[0] ?? '';

export const kindByHeadings = (text: string): string => kindWith(({ headings }) => headings?.test(text));
export const kindByLabel = (label: string): string => kindWith(({ labels }) => labels?.includes(label));

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

/** The kind that a command or a row names: `deploy`, `certificates`, `helmrelease.helm.toolkit.fluxcd.io`. */
export function kindNamed(resource: string): Kind {
  const [word = '', ...group] = resource.toLowerCase().split('.');
  const singular = word.replace(/ies$/, 'y').replace(/(?<=ss)es$|(?<=\w{2}[^su])s$/, '');
  const kind = kindWith(({ short }, own) => short && (short === word || [word, singular].includes(own.toLowerCase())));
  if (kind && (group.length < 2 || /^(?:APIService|ClusterOperator)$/.test(kind))) return { kind };
  return { kind: /^[A-Z]/.test(resource) ? resource : capitalised(singular), resource: resource.toLowerCase() };
}

// A custom resource's group has a dot, and so have a few of Kubernetes' own.
const CUSTOM_GROUP = /^(?!(?:events|apiregistration)\.k8s\.io|config\.openshift\.io)(?<group>[\w-]+\.[\w.-]+)\//;

export function kindIn(kind: string, apiVersion: string): Kind {
  const group = CUSTOM_GROUP.exec(apiVersion)?.groups?.group;
  return { kind, resource: group && `${kind.toLowerCase()}.${group}` };
}

/** The kind that a document says it is, or is a list of. */
export function statedKind(document: Value | undefined): Kind | undefined {
  const kind = document?.textAt('kind')?.replace(/List$/, '');
  return kind ? kindIn(kind, document?.textAt('apiVersion') ?? '') : undefined;
}

export function kindOf(object: Value, list: Value | undefined): Kind {
  const hasField = ({ fields }: Signs): unknown => fields?.some((path) => object.at(...path.split('.')));
  return statedKind(object) ?? statedKind(list) ?? { kind: kindWith(hasField) };
}

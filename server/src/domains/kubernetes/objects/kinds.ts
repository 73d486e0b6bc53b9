import type { Value } from './tree';

/**
 * The kinds that are read, each with its API groups, since a custom resource may have the same name, and with a field that
 * tells it from those after it, since the items of a list need not say their kind.
 */
const KINDS = [
  { kind: 'Event', groups: ['', 'events.k8s.io'], signs: [['involvedObject'], ['regarding']] },
  {
    kind: 'Pod',
    groups: [''],
    signs: [
      ['spec', 'containers'],
      ['status', 'containerStatuses'],
    ],
  },
  { kind: 'Node', groups: [''], signs: [['status', 'nodeInfo']] },
  { kind: 'DaemonSet', groups: ['apps', 'extensions'], signs: [['status', 'desiredNumberScheduled']] },
  { kind: 'Deployment', groups: ['apps', 'extensions'], signs: [['spec', 'strategy']] },
  { kind: 'StatefulSet', groups: ['apps'], signs: [['spec', 'podManagementPolicy']] },
  { kind: 'ReplicaSet', groups: ['apps', 'extensions'], signs: [['status', 'replicas']] },
  { kind: 'Job', groups: ['batch'], signs: [['spec', 'backoffLimit']] },
  { kind: 'PersistentVolumeClaim', groups: [''], signs: [['spec', 'accessModes']] },
  { kind: 'APIService', groups: ['apiregistration.k8s.io'], signs: [['spec', 'groupPriorityMinimum']] },
  { kind: 'ClusterOperator', groups: ['config.openshift.io'], signs: [] },
] as const;

export type Kind = (typeof KINDS)[number]['kind'];
export const KIND_NAMES: readonly Kind[] = KINDS.map(({ kind }) => kind);

/** The kind that a document says it is, or is a list of. */
export function statedKind(document: Value): Kind | undefined {
  const name = document.textAt('kind')?.replace(/List$/, '');
  const version = document.textAt('apiVersion');
  const group = version?.slice(0, Math.max(0, version.indexOf('/')));
  const entry = KINDS.find(({ kind }) => kind === name);
  return group === undefined || entry?.groups.some((known) => known === group) ? entry?.kind : undefined;
}

/** Undefined for a kind that is not read. */
export function kindOf(object: Value, list: Value | undefined): Kind | undefined {
  if (object.textAt('kind')) return statedKind(object);
  if (list && (list.textAt('kind') ?? 'List') !== 'List') return statedKind(list);
  // A volume has access modes, as a claim does.
  if (object.at('spec', 'capacity')) return undefined;
  return KINDS.find(({ signs }) => signs.some((path) => object.at(...path)))?.kind;
}

// The inventory and the changes in saved objects: nodes, a Deployment's revisions and OpenShift's updates.
import type { Component, LoggedChange, Values } from '../../../problems/changes';
import { subjectOf } from '../../../problems/subject';
import { objectSubject } from '../subjects';
import { NODE_ROLES, RESTARTED_AT, REVISION, REVISION_HISTORY } from './fields';
import { type ObjectTimes, pastAt, stateAt } from './times';
import type { Value } from './tree';

type Found = (LoggedChange | Component)[];
type Pair = readonly [name: string, value: string];

const known = (values: Readonly<Record<string, string | null | undefined>>): Values =>
  Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));

function readNode(node: Value, times: ObjectTimes): Found {
  const [name, info] = [node.textAt('metadata', 'name'), node.at('status', 'nodeInfo')];
  const created = node.at('metadata', 'creationTimestamp');
  if (!name) return [];
  const role = NODE_ROLES.find((label) => node.at('metadata', 'labels', label))?.split('/')[1];
  const facts = known({ role, runtime: info?.textAt('containerRuntimeVersion'), os: info?.textAt('osImage') });
  const version = info?.at('kubeletVersion');
  const joined = { kind: 'node', text: `Node ${name} joined the cluster`, subject: subjectOf('node', name) };
  return [
    { kind: 'node', name, version: version?.text || undefined, facts, evidence: stateAt(version ?? node) },
    ...(created ? [{ ...joined, evidence: pastAt(created, times.read(created)) }] : []),
  ];
}

/** Each scalar under a value, by its path: `readinessProbe.httpGet.port`. */
function scalarsOf(value: Value, path: string): Pair[] {
  const inner = [...value.fields].flatMap(([key, field]) => scalarsOf(field, path ? `${path}.${key}` : key));
  return value.scalar ? [[path, value.scalar]] : inner;
}

function settingsOf(template: Value): Pick<Component, 'settings' | 'privateSettings'> {
  const containers = [...template.listAt('spec', 'containers'), ...template.listAt('spec', 'initContainers')];
  const restartedAt = template.textAt('metadata', 'annotations', RESTARTED_AT);
  const ofEach = (read: (container: Value) => Pair[]): Values =>
    Object.fromEntries(
      containers.flatMap((own) => read(own).map(([name, value]) => [`${own.textAt('name')}'s ${name}`, value])),
    );
  return {
    settings: {
      ...ofEach((container) => scalarsOf(container, '').filter(([name]) => name !== 'name')),
      ...known({ restartedAt }),
    },
    // Nothing tells which variables are secrets.
    privateSettings: ofEach((container) =>
      container.listAt('env').map((variable) => [`variable ${variable.textAt('name')}`, `${scalarsOf(variable, '')}`]),
    ),
  };
}

function readReplicaSet(set: Value, times: ObjectTimes): Found {
  const [annotations, template] = [set.at('metadata', 'annotations'), set.at('spec', 'template')];
  const revision = annotations?.at(REVISION);
  const name = set.listAt('metadata', 'ownerReferences')[0]?.textAt('name');
  if (!revision || !Number(revision.text) || !name || !template) return [];
  const namespace = set.textAt('metadata', 'namespace');
  // A rollback gives an old ReplicaSet a new revision, and nothing says when.
  const time = annotations?.at(REVISION_HISTORY) ? null : times.createdAt(set);
  const rollout = { kind: 'rollout', name: `Deployment ${namespace}/${name}`, subject: objectSubject(name, namespace) };
  return [{ ...rollout, ...settingsOf(template), revision: Number(revision.text), evidence: pastAt(revision, time) }];
}

/** Its history has the newest first, and ends with the installation. */
function readClusterVersion(cluster: Value, times: ObjectTimes): Found {
  const history = cluster.listAt('status', 'history').flatMap((entry) => {
    const version = entry.at('version');
    return version?.text
      ? { version: version.text, evidence: pastAt(version, times.read(entry.at('startedTime'))) }
      : [];
  });
  const [latest, first] = [history[0], history.at(-1)];
  if (!latest || !first) return [];
  const changes = history.map((entry) => ({
    kind: 'cluster',
    text: `OpenShift began to ${entry === first ? 'install' : 'update to'} ${entry.version}`,
    subject: subjectOf('object', 'clusterversion'),
    evidence: entry.evidence,
  }));
  return [{ kind: 'cluster', name: 'OpenShift', ...latest, installed: first.evidence.time }, ...changes];
}

export function changesIn(object: Value, kind: string, times: ObjectTimes): Found {
  if (kind === 'Node') return readNode(object, times);
  if (kind === 'ReplicaSet') return readReplicaSet(object, times);
  return kind === 'ClusterVersion' ? readClusterVersion(object, times) : [];
}

import { NOTE_PATHS, PHASE_PATHS } from './status';

/** The fields to keep of a mapping, or of each mapping in a list. All others are skipped unread. */
export type Fields = ReadonlyMap<string, Fields>;

/** `paths` are names of fields, or paths with dots, between spaces. */
function fields(paths: string, nested: Readonly<Record<string, Fields>> = {}): Fields {
  const inner = new Map<string, string>();
  for (const path of paths.match(/\S+/g) ?? []) {
    const [name = '', ...rest] = path.split('.');
    inner.set(name, `${inner.get(name) ?? ''} ${rest.join('.')}`);
  }
  const own = [...inner].map(([name, rest]): [string, Fields] => [name, fields(rest)]);
  // Frozen, so that snapshots share them.
  return Object.freeze(new Map([...own, ...Object.entries(nested)]));
}

/** Lists under `status` whose members have conditions: a route's parents, a gateway's listeners, a policy's ancestors. */
export const CONDITION_HOLDERS = ['parents', 'listeners', 'ancestors', 'ingress'];

const state = fields('waiting.reason waiting.message running.startedAt', {
  terminated: fields('reason message exitCode startedAt finishedAt'),
});
const containerStatus = fields('name ready restartCount', { state, lastState: state });
const container = fields('name resources.limits.memory');
const reference = fields('kind name namespace fieldPath');
const conditions = fields('type status reason message lastTransitionTime lastHeartbeatTime');
const COUNTS = 'replicas readyReplicas updatedReplicas desiredNumberScheduled numberReady';
const status = fields(`${COUNTS} ${[...PHASE_PATHS, ...NOTE_PATHS].join(' ')}`, {
  nodeInfo: fields('kubeletVersion containerRuntimeVersion osImage'),
  history: fields('version startedTime'),
  conditions,
  ...Object.fromEntries(CONDITION_HOLDERS.map((key) => [key, fields('', { conditions })])),
  containerStatuses: containerStatus,
  initContainerStatuses: containerStatus,
});

const EVENT =
  'type reason message note count eventTime firstTimestamp lastTimestamp series.count series.lastObservedTime ' +
  'deprecatedCount deprecatedFirstTimestamp deprecatedLastTimestamp';

export const REVISION = 'deployment.kubernetes.io/revision';
export const REVISION_HISTORY = `${REVISION}-history`;
export const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';
export const NODE_ROLES = ['control-plane', 'master', 'worker'].map((role) => `node-role.kubernetes.io/${role}`);

/** For keys that have dots of their own. */
const keys = (...names: string[]): Fields => fields('', Object.fromEntries(names.map((name) => [name, fields('')])));

const probe = fields(
  'httpGet.path httpGet.port httpGet.scheme tcpSocket.port grpc.port initialDelaySeconds timeoutSeconds periodSeconds failureThreshold',
);
const amounts = fields('cpu memory ephemeral-storage');
const keyReference = fields('name key');
const templateContainer = fields('name image', {
  env: fields('name value', { valueFrom: fields('', { secretKeyRef: keyReference, configMapKeyRef: keyReference }) }),
  resources: fields('', { limits: amounts, requests: amounts }),
  ...{ livenessProbe: probe, readinessProbe: probe, startupProbe: probe },
});
const template = fields('', {
  metadata: fields('', { annotations: keys(RESTARTED_AT) }),
  spec: fields('', { containers: templateContainer, initContainers: templateContainer }),
});

export const OBJECT_FIELDS = fields(`kind apiVersion ${EVENT}`, {
  involvedObject: reference,
  regarding: reference,
  metadata: fields('name namespace creationTimestamp deletionTimestamp continue', {
    labels: keys('troubleshoot-role', ...NODE_ROLES),
    annotations: keys(REVISION, REVISION_HISTORY),
    ownerReferences: reference,
  }),
  spec: fields('replicas strategy podManagementPolicy backoffLimit accessModes capacity groupPriorityMinimum', {
    containers: container,
    initContainers: container,
    template,
  }),
  status,
});

/** A document is an object, a list of them, or a status alone. */
export const DOCUMENT_FIELDS: Fields = Object.freeze(new Map([...status, ...OBJECT_FIELDS, ['items', OBJECT_FIELDS]]));

/** The fields to keep of a mapping, or of each mapping in a list. All others are skipped unread. */
export type Fields = ReadonlyMap<string, Fields>;

function fields(scalars: string, nested: Readonly<Record<string, Fields>> = {}): Fields {
  const leaves = (scalars.match(/\S+/g) ?? []).map((name): [string, Fields] => [name, NO_FIELDS]);
  // Frozen, so that snapshots share them.
  return Object.freeze(new Map([...leaves, ...Object.entries(nested)]));
}

const NO_FIELDS: Fields = Object.freeze(new Map());

const state = fields('', {
  waiting: fields('reason message'),
  running: fields('startedAt'),
  terminated: fields('reason message exitCode startedAt finishedAt'),
});
const containerStatus = fields('name ready restartCount', { state, lastState: state });
const container = fields('name', { resources: fields('', { limits: fields('memory') }) });
const reference = fields('kind name namespace fieldPath');

const EVENT =
  'type reason message note count eventTime firstTimestamp lastTimestamp ' +
  'deprecatedCount deprecatedFirstTimestamp deprecatedLastTimestamp';

export const OBJECT_FIELDS = fields(`kind apiVersion ${EVENT}`, {
  involvedObject: reference,
  regarding: reference,
  series: fields('count lastObservedTime'),
  metadata: fields('name namespace creationTimestamp deletionTimestamp continue', {
    ownerReferences: reference,
    labels: fields('troubleshoot-role'),
  }),
  spec: fields('replicas strategy podManagementPolicy backoffLimit accessModes capacity groupPriorityMinimum', {
    containers: container,
    initContainers: container,
  }),
  status: fields('phase reason message replicas readyReplicas desiredNumberScheduled numberReady nodeInfo', {
    conditions: fields('type status reason message lastTransitionTime lastHeartbeatTime'),
    containerStatuses: containerStatus,
    initContainerStatuses: containerStatus,
  }),
});

/** A document is an object, or a list of them. */
export const DOCUMENT_FIELDS: Fields = Object.freeze(new Map([...OBJECT_FIELDS, ['items', OBJECT_FIELDS]]));

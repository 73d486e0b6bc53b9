// Objects as the API has them, for tests that save them in some way.

/** The time `second` seconds after 08:00. */
export const at = (second) => new Date(Date.UTC(2024, 2, 5, 8, 0, second)).toISOString().replace('.000', '');

export const json = (value) => JSON.stringify(value, null, 2).split('\n');

export const listOf = (kind, items, metadata = {}) => ({ kind, apiVersion: 'v1', metadata, items });

export const ended = (second, exitCode = 1, reason = 'Error') => ({
  terminated: { exitCode, reason, finishedAt: at(second) },
});

export const up = (second = 0, lastState = {}, restartCount = 0) => ({
  state: { running: { startedAt: at(second) } },
  lastState,
  ready: true,
  restartCount,
});

export const looping = {
  state: { waiting: { reason: 'CrashLoopBackOff', message: 'back-off 40s restarting failed container=app' } },
  lastState: ended(100, 137, 'OOMKilled'),
  ready: false,
  restartCount: 4,
};

export const pod = (name, container, status = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace: 'shop', ...metadata },
  spec: { containers: [{ name: 'app', args: ['reason: OOMKilled'], resources: { limits: { memory: '64Mi' } } }] },
  status: { phase: 'Running', ...(container && { containerStatuses: [{ name: 'app', ...container }] }), ...status },
});

export const event = (name, reason, message, first, last = first, count = 1) => ({
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { name: `${name}.17b9`, namespace: 'shop' },
  involvedObject: { kind: 'Pod', namespace: 'shop', name, fieldPath: 'spec.containers{app}' },
  reason,
  message,
  firstTimestamp: at(first),
  lastTimestamp: at(last),
  count,
  type: 'Warning',
});

export const node = (name, ready) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name },
  status: { nodeInfo: {}, conditions: [{ type: 'Ready', status: ready, lastHeartbeatTime: at(2500) }] },
});

export const deployment = (name, replicas, readyReplicas) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name, namespace: 'shop' },
  spec: { replicas, strategy: {} },
  status: { replicas, readyReplicas },
});

import { describe, expect, it } from 'vitest';
import { incidentOf, klog, rowsOf } from '../../incident/judged';

const stamp = (second) => new Date(Date.UTC(2024, 2, 5, 8, 0, second)).toISOString();
const json =
  (level, msg, fields = {}) =>
  (second) =>
    JSON.stringify({ level, ts: stamp(second), msg, ...fields });
const logrus =
  (level, msg, fields = '') =>
  (second) =>
    `time="${stamp(second)}" level=${level} msg="${msg}" ${fields}`;
const istio = (level, message) => (second) => `${stamp(second)}\t${level}\t${message}`;
const felix = (level, message) => (second) =>
  `${stamp(second).slice(0, -1).replace('T', ' ')} [${level}][9] startup/startup.go 1: ${message}`;
const talos = (message) => (second) => `[   ${second}.000000] [talos] ${message}`;
const klogged = (level, message) => (second) => klog(second, level, message);
const plain = (text) => () => text;

const START = klog(0, 'I', 'Synced');
const standingsOf = (code, lines) =>
  incidentOf([START, ...lines])
    .causes.filter((cause) => cause.code === code)
    .map(({ standing }) => standing);

const evicting = (pod) =>
  `error when evicting pods/"${pod}" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod's disruption budget.`;

// The code, the failure, its end, and a success of something else.
describe.each([
  [
    'kube.etcd-alarm',
    json('warn', 'alarm raised', { alarm: 'NOSPACE' }),
    json('warn', 'alarm disarmed', { alarm: 'NOSPACE' }),
    json('warn', 'alarm disarmed', { alarm: 'CORRUPT' }),
  ],
  [
    'kube.etcd-member',
    json('warn', 'failed to publish local member to cluster through raft'),
    json('info', 'published local member to cluster through raft'),
  ],
  [
    'kube.argo-cd',
    logrus('info', 'Sync operation to 4f1c9e2 failed: one or more objects failed to apply', 'application=shop'),
    logrus('info', 'Sync operation to 77aa01c succeeded', 'application=shop'),
    logrus('info', 'Sync operation to 77aa01c succeeded', 'application=blog'),
  ],
  [
    'kube.argo-cd',
    logrus('info', 'Updated health status: Healthy -> Degraded', 'application=shop'),
    logrus('info', 'Updated health status: Degraded -> Healthy', 'application=shop'),
    logrus('info', 'Updated health status: Progressing -> Healthy', 'application=blog'),
  ],
  [
    'kube.flux',
    json('error', 'Reconciliation failed after 2s, next try in 5m0s', { name: 'apps', error: 'build failed' }),
    json('info', 'Reconciliation finished in 1.2s, next run in 5m0s', { name: 'apps' }),
    json('info', 'Reconciliation finished in 1.2s, next run in 5m0s', { name: 'infra' }),
  ],
  [
    'kube.flux',
    json('error', 'Reconciler error', { name: 'web', error: 'exceeded maximum retries: cannot upgrade release' }),
    json('info', 'release in-sync with desired state', { name: 'web' }),
    json('info', 'release in-sync with desired state', { name: 'db' }),
  ],
  [
    'kube.velero',
    logrus('error', 'Error getting a backup store', 'backup-storage-location=ops/main error="no bucket"'),
    logrus('info', 'BackupStorageLocations is valid, marking as available', 'backup-storage-location=ops/main'),
    logrus('info', 'BackupStorageLocations is valid, marking as available', 'backup-storage-location=ops/spare'),
  ],
  [
    'kube.metallb',
    json('warn', 'BGP session down', { peer: '192.0.2.1:179', peerASN: 64501 }),
    json('info', 'BGP session established', { peer: '192.0.2.1:179', peerASN: 64501 }),
    json('info', 'BGP session established', { peer: '192.0.2.2:179', peerASN: 64501 }),
  ],
  [
    'kube.talos',
    talos('service[etcd](Running): Health check failed: context deadline exceeded'),
    talos('service[etcd](Running): Health check successful'),
    talos('service[kubelet](Running): Health check successful'),
  ],
  [
    'kube.talos',
    talos('etcd is waiting to join the cluster, if this node is the first node in the cluster, please run'),
    talos('service[etcd](Running): Health check successful'),
  ],
  [
    'kube.talos',
    talos('controller failed {"controller": "k8s.NodeApplyController", "error": "error getting node: EOF"}'),
    talos('machine is running and ready'),
  ],
  [
    'kube.k3s',
    logrus(
      'info',
      'Waiting to retrieve agent configuration; server is not ready: Node password rejected, duplicate hostname',
    ),
    logrus('info', 'Running kubelet --address=0.0.0.0'),
  ],
  [
    'kube.istio',
    istio('warn', 'sds\tfailed to warm certificate: no answer'),
    istio('info', 'cache\tgenerated new workload certificate\tlatency=90ms'),
  ],
  [
    'kube.istio',
    istio('warn', 'Envoy proxy is NOT ready: config not received from XDS server (is Istiod running?)'),
    istio('info', 'Envoy proxy is ready'),
  ],
  [
    'kube.cilium',
    logrus('warning', 'Waiting for k8s node information', 'error="required IPv4 PodCIDR not available"'),
    logrus('info', 'Daemon initialization completed'),
  ],
  [
    'kube.calico',
    felix('INFO', 'Hit error connecting to datastore - retry error=EOF'),
    felix('INFO', 'Datastore connection verified'),
  ],
  [
    'kube.csi',
    klogged('I', '"Still connecting" address="unix:///csi/csi.sock"'),
    klogged('I', '"Probing CSI driver for readiness"'),
  ],
  [
    'kube.ingress',
    klogged('E', 'Unexpected failure reloading the backend:'),
    klogged('I', '"Backend successfully reloaded"'),
  ],
  ['kube.drain', plain(evicting('db-0')), plain('pod/db-0 evicted'), plain('pod/web-0 evicted')],
])('%s (%#)', (code, failure, end, other = klogged('I', 'Synced')) => {
  it('is over once the program logs its end, and not before', () => {
    expect(standingsOf(code, [failure(10), other(15)])).toEqual([expect.stringMatching(/ongoing|fatal/)]);
    expect(standingsOf(code, [failure(10), end(15)])).toEqual(['recovered']);
  });
});

it("puts a drain's timeout under the budget that blocked it", () => {
  const timeout =
    'error: unable to drain node "n1" due to error: error when evicting pods/"db-0" -n "shop": global timeout reached: 10s';
  expect(rowsOf(incidentOf(['$ kubectl drain n1', evicting('db-0'), evicting('db-0'), timeout]))).toEqual([
    'error ongoing kube.drain',
    '  error ongoing kube.drain',
  ]);
});

it('names the object of a reconciler error, and groups objects that fail alike', () => {
  const failed = (name) =>
    json('error', 'Reconciler error', { controllerKind: 'Rota', namespace: 'ops', name, error: 'nobody is on call' });
  const { causes } = incidentOf([failed('nights')(1), failed('days')(2)]);
  expect(causes).toMatchObject([{ count: 2, message: expect.stringContaining('Rota "ops/nights"') }]);
});

it('ends the wait of a pod whose events do not name it when it is scheduled', () => {
  const waits = 'Warning  FailedScheduling  9m  default-scheduler  0/2 nodes are available: 2 Insufficient cpu.';
  const placed = 'Normal   Scheduled         8m  default-scheduler  Successfully assigned shop/web-0 to n1';
  expect(standingsOf('kube.unschedulable', [waits])).toEqual(['ongoing']);
  expect(standingsOf('kube.unschedulable', [waits, placed])).toEqual(['recovered']);
});

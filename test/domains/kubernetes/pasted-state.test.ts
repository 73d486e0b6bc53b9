import { describe, expect, it } from 'vitest';
import { failuresOf } from '../facts';
import { analyse } from '../lines';

const failuresIn = (...lines) => failuresOf(analyse(lines));

const pod = (status, ...rest) => ['Name:  web-0', 'Namespace:  shop', `Status:  ${status}`, 'Containers:', ...rest];
const UNREADY = ['Conditions:', '  Type    Status', '  Ready   False'];

describe('an event table', () => {
  const notReady = (age) => `${age}   Normal   NodeNotReady   node/n2   Node n2 status is now: NodeNotReady`;
  const ready = (age) => `${age}   Normal   NodeReady   node/n2   Node n2 status is now: NodeReady`;

  it('does not end a failure by an older success below it', () => {
    expect(failuresIn(notReady('20s'), ready('40m'))).toMatchObject([{ code: 'kube.node-not-ready', node: 'n2' }]);
  });

  it('ends a failure by a newer success', () => {
    expect(analyse(notReady('40m'), ready('20s')).problems).toMatchObject([
      { code: 'kube.node-not-ready', recovered: true },
    ]);
  });
});

describe('describe', () => {
  it.each([
    [pod('Running', ...UNREADY), { code: 'kube.pod-stuck', severity: 'warning', state: 'not ready' }],
    [
      pod('Pending', 'Conditions:', '  PodScheduled   False'),
      { code: 'kube.pod-stuck', severity: 'warning', state: 'not scheduled' },
    ],
    [
      pod('Terminating (lasts 3d2h)'),
      { code: 'kube.pod-stuck', severity: 'warning', state: expect.stringMatching(/Terminating.*3d2h/) },
    ],
    [
      pod('Running', '  app:', '    Image:  web', '    State:  Waiting', '      Reason:  CrashLoopBackOff', ...UNREADY),
      { code: 'kube.crash-loop', severity: 'error', pod: 'web-0', container: 'app' },
    ],
    [
      ['Name:  web', 'Namespace:  shop', 'TargetPort:  8080/TCP', 'Endpoints:  <none>'],
      { code: 'kube.object-unwell', severity: 'warning', kind: 'Service', name: 'web', type: 'NoEndpoints' },
    ],
    [
      ['$ kubectl describe ingress', '   /   cart:80 (<error: endpoints "cart" not found>)'],
      { code: 'kube.object-unwell', severity: 'warning', kind: 'Service', name: 'cart', type: 'EndpointsNotFound' },
    ],
    [
      ['Name:  data', 'Namespace:  shop', 'StorageClass:  fast', 'Status:  Lost'],
      { code: 'kube.object-unwell', severity: 'error', kind: 'PersistentVolumeClaim', type: 'Lost' },
    ],
    [
      ['Name:  web', 'Namespace:  shop', '    Message:  no issuer', '    Status:  False', '    Type:  Ready'],
      { code: 'kube.object-unwell', severity: 'error', type: 'Ready', message: 'no issuer' },
    ],
    [
      [
        'Name:  web',
        'Namespace:  shop',
        'Conditions:',
        '  ReplicaFailure   True    FailedCreate',
        '  Available        False   MinimumReplicasUnavailable',
      ],
      { code: 'kube.object-unwell', severity: 'error', type: 'Available', message: 'FailedCreate' },
    ],
  ])('shows one failure in %j', (lines, facts) => {
    expect(failuresIn(...lines)).toMatchObject([facts]);
  });

  it.each([
    [pod('Succeeded', ...UNREADY)],
    [pod('Terminating (lasts 4s)', ...UNREADY)],
    [['Name:  web', 'Namespace:  shop', 'Default backend:  (<error: endpoints "default-http-backend" not found>)']],
  ])('shows none in %j', (lines) => {
    expect(failuresIn(...lines)).toEqual([]);
  });
});

describe('a table', () => {
  const SERVICES = 'NAME   TYPE   CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE';

  it.each([
    [['n1   Unknown   <none>   5d   v1.29.1'], { code: 'kube.condition', severity: 'error', failing: ['n1'] }],
    [['N1   NotReady   <none>   <invalid>   v1.29.1'], { code: 'kube.condition', severity: 'error', failing: ['N1'] }],
    [
      ['n1   NotReady   worker   5d   v1.29.1', 'n2   NotReady   worker   5d   v1.29.1'],
      { code: 'kube.condition', severity: 'error', failing: ['n1', 'n2'] },
    ],
    [['web-0   0/1   ContainerCreating   0   4m'], { code: 'kube.pod-stuck', severity: 'warning', pod: 'web-0' }],
    [['web-0   0/1   Pending   0   4m'], { code: 'kube.pod-pending', severity: 'warning', pod: 'web-0' }],
    [['web-0   0/1   SchedulingGated   0   8h'], { code: 'kube.pod-stuck', severity: 'warning', pod: 'web-0' }],
    [
      [SERVICES, 'web   LoadBalancer   10.96.4.2   <pending>   80:31080/TCP   3h'],
      { code: 'kube.object-unwell', severity: 'warning', name: 'web', type: 'NoAddress' },
    ],
    [
      ['NAME   AGE   READY   STATUS', 'db   3h   True   all is well', 'web   3h   False   the chart is missing'],
      { code: 'kube.object-unwell', severity: 'error', name: 'web', message: 'the chart is missing' },
    ],
    [
      ['NAME   DESIRED   CURRENT   UP-TO-DATE   AVAILABLE   AGE', 'web   3   3   3   0   3h'],
      { code: 'kube.replicas-short', severity: 'error', kind: 'Deployment', ready: 0, wanted: 3 },
    ],
  ])('shows one failure in %j', (lines, facts) => {
    expect(failuresIn(...lines)).toMatchObject([facts]);
  });

  it.each([
    [['seed-x2x4z   0/1   Completed   0   8h']],
    [[SERVICES, 'web   LoadBalancer   10.96.4.2   <pending>   80:31080/TCP   9s']],
    [['NAME   REVISION   SUSPENDED   READY   MESSAGE', 'web   1.0.0   False   True   it is installed']],
    [['NAME   READY   ACTIVE   AGE', 'web   True   False   3h']],
  ])('shows none in %j', (lines) => {
    expect(failuresIn(...lines)).toEqual([]);
  });
});

describe("a tool's status", () => {
  const K3S = '● k3s.service - Lightweight Kubernetes';
  const revision = (number, state) => `${number}\tTue Mar  5 08:14:06 2024\t${state}\tweb-1.0.0\t1.0`;

  it('names the unit that failed', () => {
    expect(failuresIn(K3S, '   Active: failed (Result: exit-code)')).toMatchObject([
      { code: 'systemd.unit-failed', severity: 'error', unit: 'k3s.service', how: 'exit-code' },
    ]);
  });

  it('passes a unit whose preparation was allowed to fail', () => {
    const prepared = '  Process: 809 ExecStartPre=/sbin/modprobe overlay (code=exited, status=1/FAILURE)';
    expect(failuresIn(K3S, '   Active: active (running)', prepared)).toEqual([]);
  });

  it("goes by the last revision in a release's history", () => {
    expect(failuresIn(revision(1, 'failed'), revision(2, 'deployed'))).toEqual([]);
    expect(failuresIn(revision(1, 'deployed'), revision(2, 'failed'))).toMatchObject([
      { code: 'kube.status-bad', severity: 'error', chart: 'web', state: 'failed' },
    ]);
  });

  it('takes a failed upgrade of kubeadm for an error', () => {
    const said = '[upgrade/health] FATAL: a node is not ready';
    expect(failuresIn(said)).toMatchObject([{ code: 'tool.error', severity: 'error', text: said }]);
  });
});

describe("the runtime's list of containers", () => {
  const row = (state, name, attempt, created = '14 seconds') =>
    `2e755bb8077e3   412128b1415a1   ${created} ago   ${state}   ${name}   ${attempt}   0c70707160cb7   web-0`;

  it('shows a crash loop where a container has just exited once more', () => {
    expect(failuresIn('$ crictl ps -a', row('Exited', 'app', 37))).toMatchObject([
      { code: 'kube.crash-loop', pod: 'web-0', container: 'app', restarts: 37 },
    ]);
  });

  it.each([
    ['that has run since', [row('Running', 'app', 38), row('Exited', 'app', 37)]],
    ['that exited long ago', [row('Exited', 'app', 37, '2 hours')]],
    ['that prepared a pod which now runs', [row('Running', 'app', 9), row('Exited', 'setup', 9)]],
  ])('shows none for one %s', (_, rows) => {
    expect(failuresIn('$ crictl ps -a', ...rows)).toEqual([]);
  });
});

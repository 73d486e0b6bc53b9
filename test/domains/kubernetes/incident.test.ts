import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { every, incidentOf, klog, rowsOf } from '../../incident/judged';
import { alarmsOf } from '../facts';

const codesOf = (logs) => rowsOf(incidentOf(logs), ({ code }) => code);
const alarmsIn = (logs) => alarmsOf(incidentOf(logs));
const standingsOf = (logs) => rowsOf(incidentOf(logs), ({ standing, code }) => `${standing} ${code}`);
const commandOf = (...lines) => incidentOf(lines).causes[0].command;

const PODS = 'NAME   READY   STATUS   RESTARTS   AGE';
const EVENTS = 'LAST SEEN   TYPE   REASON   OBJECT   MESSAGE';
const event = (type, reason, object, message) => `5s   ${type}   ${reason}   ${object}   ${message}`;
const syncError = (pod, error) => `"Error syncing pod, skipping" err=${JSON.stringify(error)} pod="shop/${pod}"`;
const backOff = (pod) => syncError(pod, `back-off 20s restarting failed container=app pod=${pod}_shop(3f1a7c52)`);
const started = (pod) => `"Observed pod startup duration" pod="shop/${pod}"`;
const refused = (endpoint) =>
  `Failed to list *v1.Node: Get "https://${endpoint}/api/v1/nodes": dial tcp 192.0.2.1:1: connect: connection refused`;
const LEASE_LOST = 'failed to renew lease kube-system/kube-scheduler: context deadline exceeded';

describe('pods that fail alike', () => {
  it("are one row if they are one workload's replicas, with all their names in the explanation", () => {
    const pods = ['web-5f888c64f6-pfn4h', 'web-5f888c64f6-x7k2p', 'web-5f888c64f6-zt5vk'];
    const incident = incidentOf([...pods, 'cart-0'].map((pod) => klog(0, 'E', backOff(pod))));
    expect(alarmsOf(incident).map(({ code, failing }) => [code, failing])).toEqual(
      expect.arrayContaining([
        ['kube.crash-loop', ['shop/cart-0/app']],
        ['kube.crash-loop', pods.map((pod) => `shop/${pod}/app`)],
      ]),
    );
    const { causes } = incident;
    expect(causes).toHaveLength(2);
    expect(causes.map(({ explanation }) => explanation).join()).toContain(pods[2]);
  });

  it('are one row if they want one image', () => {
    const pulls = ['web-0', 'cart-0'].map((pod) =>
      event('Warning', 'Failed', `pod/${pod}`, 'Failed to pull image "base:9": manifest unknown'),
    );
    expect(alarmsIn([EVENTS, pulls])).toMatchObject([
      { code: 'kube.image-pull', image: 'base:9', cause: 'manifest unknown', failing: ['cart-0', 'web-0'] },
    ]);
  });

  it('are two rows if they lack different Secrets', () => {
    const lacks = (pod, secret) => event('Warning', 'Failed', `pod/${pod}`, `Error: secret "${secret}" not found`);
    expect(alarmsIn([EVENTS, lacks('web-0', 'db'), lacks('web-1', 'mail')])).toMatchObject([
      { code: 'kube.container-failed', pod: 'web-0', obstacle: 'secret "db" not found' },
      { code: 'kube.container-failed', pod: 'web-1', obstacle: 'secret "mail" not found' },
    ]);
  });

  it('stay apart if they are replicas in different states', () => {
    const rows = ['web-0   1/1   Running   412 (40s ago)   2d', 'web-1   0/1   SysctlForbidden   0   2d'];
    expect(codesOf([PODS, rows])).toEqual(['kube.container-failed', 'kube.crash-loop']);
  });

  it('name only those that have not recovered', () => {
    const unready = (pod) => klog(0, 'I', `"Probe failed" probeType="Readiness" pod="shop/${pod}" containerName="app"`);
    const ready = klog(5, 'I', '"SyncLoop (probe)" probe="readiness" status="ready" pod="shop/web-0"');
    expect(alarmsIn([unready('web-0'), unready('web-1'), ready])).toMatchObject([
      { code: 'kube.probe-failed', probe: 'readiness', failing: ['shop/web-1/app'] },
    ]);
  });
});

describe('an event', () => {
  it('is one with its combined copy', () => {
    const message = 'Failed to create pod sandbox: rpc error: code = Unknown desc = no address is left';
    const rows = [message, `(combined from similar events): ${message}`].map((said) =>
      event('Warning', 'FailedCreatePodSandBox', 'pod/web-0', said),
    );
    expect(alarmsIn([EVENTS, rows])).toMatchObject([
      { code: 'kube.sandbox', pod: 'web-0', cause: 'no address is left' },
    ]);
  });

  it('names its container by the field path before its message', () => {
    const message = 'spec.containers{proxy}: Readiness probe errored and resulted in unknown state: no shell';
    expect(alarmsIn([EVENTS, event('Warning', 'Unhealthy', 'pod/web-0', message)])).toMatchObject([
      { code: 'kube.probe-failed', container: 'proxy', probe: 'readiness', output: 'no shell' },
    ]);
  });

  it('says why a described claim is pending, which is no pod', () => {
    const described = ['Name:  data', 'Namespace:  shop', 'StorageClass:', 'Status:  Pending', 'Events:'];
    const header = '  Type   Reason   Age   From   Message';
    const row =
      '  Normal  FailedBinding  4s  persistentvolume-controller  no persistent volumes available for this claim';
    expect(codesOf([described, header, row])).toEqual(['kube.claim-unbound']);
  });
});

describe('a table or a description', () => {
  it('shows an APIService that is not available', () => {
    const rows = [
      'v1.apps   Local   True   8d',
      'v1beta1.metrics.k8s.io   ops/metrics   False (MissingEndpoints)   5h',
    ];
    expect(alarmsIn(['NAME   SERVICE   AVAILABLE   AGE', rows])).toMatchObject([
      { code: 'kube.condition', type: 'Available', message: 'MissingEndpoints', failing: ['v1beta1.metrics.k8s.io'] },
    ]);
  });

  it("shows the node problem detector's conditions", () => {
    const node = [
      'Name:  n1',
      'Roles:  worker',
      'Conditions:',
      '  XfsShutdown   True   Shutdown   sda1',
      'QoS Class:  x',
    ];
    expect(codesOf(node)).toEqual(['kube.condition']);
  });

  it("quotes an init container's last words, and asks for its log", () => {
    const pod = ['Name:  web-0', 'Namespace:  shop', 'Init Containers:', '  fetch:', '    Image:  fetch:2'];
    const state = ['    State:  Waiting', '      Reason:  CrashLoopBackOff', '    Last State:  Terminated'];
    const end = ['      Message:  the bucket is gone', '      Exit Code:  1', '    Restart Count:  9'];
    expect(incidentOf([pod, state, end]).causes).toMatchObject([
      {
        code: 'kube.crash-loop',
        problems: [
          {
            problem: {
              facts: { container: 'fetch', init: true, restarts: 9, exitCode: 1, lastWords: 'the bucket is gone' },
            },
          },
        ],
        command: 'kubectl logs -n shop web-0 -c fetch --previous',
      },
    ]);
  });
});

describe('advice', () => {
  const denied = (what) => `Error from server (Forbidden): it is forbidden: User "dev" cannot ${what}`;

  it.each([
    ['list resource "pods" in API group "" at the cluster scope', 'list pods -A'],
    ['create resource "pods/exec" in API group "" in the namespace "shop"', 'create pods --subresource=exec -n shop'],
    ['get resource "leases" in API group "example.test" in the namespace "shop"', 'get leases.example.test -n shop'],
    ['get path "/metrics"', 'get /metrics'],
  ])('asks the very question that was denied: %s', (what, question) => {
    expect(commandOf(denied(what))).toBe(`kubectl auth can-i ${question} --as=dev`);
  });

  it.each([
    ['job-x7k2p   0/1   Error   0   3m', 'kubectl logs job-x7k2p'],
    ['job-x7k2p   0/1   Error   2   3m', 'kubectl logs job-x7k2p --previous'],
    ['web-0   0/1   Init:CrashLoopBackOff   4   3m', 'kubectl logs web-0 --all-containers'],
  ])('asks for a log that is there: %s', (row, command) => {
    expect(commandOf(PODS, row)).toBe(command);
  });
});

describe('an effect is under its cause', () => {
  it('where the port of a static pod refuses', () => {
    const loop = 'back-off 40s restarting failed container=api pod=master-api-n1_kube-system(3f1a7c52)';
    expect(alarmsIn([klog(0, 'E', refused('n1:8443')), klog(1, 'E', loop)])).toMatchObject([
      { code: 'kube.crash-loop', pod: 'master-api-n1', effects: [{ code: 'net.refused', endpoint: 'n1:8443' }] },
    ]);
  });

  it('from an expired certificate to a lost lease', () => {
    const expired = '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"';
    const logs = {
      'kube-apiserver.log': every(5, 0, 30, 'E', expired),
      'kube-scheduler.log': [every(5, 0, 25, 'E', 'Failed to list *v1.Pod: Unauthorized'), klog(30, 'E', LEASE_LOST)],
    };
    expect(codesOf(logs)).toEqual(['kube.certificate', '  kube.unauthorized', '    kube.lease-lost']);
  });

  it("where etcd's client logs in JSON between the API server's errors", () => {
    const timeout = 'apiserver was unable to write a JSON response: http: Handler timeout';
    const client = JSON.stringify({
      level: 'warn',
      ts: '2024-03-05T08:00:01.000Z',
      msg: 'retrying of unary invoker failed',
      error: 'rpc error: code = DeadlineExceeded desc = context deadline exceeded',
    });
    expect(codesOf([klog(0, 'E', timeout), client])[0]).toBe('kube.etcd');
  });

  it('where a liveness probe has a container killed, but not where a readiness probe fails', () => {
    const probe = (type) => klog(0, 'I', `"Probe failed" probeType="${type}" pod="shop/web-0" containerName="app"`);
    const loop = klog(1, 'E', backOff('web-0'));
    expect(codesOf([probe('Liveness'), loop])).toEqual(['kube.probe-failed', '  kube.crash-loop']);
    expect(codesOf([probe('Readiness'), loop])).toEqual(['kube.crash-loop', '  kube.probe-failed']);
  });

  it('where a container runs out of memory, whatever its liveness probe says', () => {
    const described = readFileSync('samples/describe-pods.txt', 'utf8').split('\n');
    expect(codesOf(described)).toEqual(['kube.crash-loop', '  kube.probe-failed', 'kube.image-pull']);
  });

  it('where the network plugin is missing', () => {
    const sandbox = '"Failed to create sandbox for pod" err="cni plugin not initialized" pod="shop/web-0"';
    const unready = '"Node became not ready" node="n1" condition={"message":"container runtime network not ready"}';
    const log = [klog(0, 'E', '"Container runtime network not ready"'), klog(1, 'E', sandbox), klog(2, 'I', unready)];
    expect(codesOf(log).sort()).toEqual(['  kube.node-not-ready', '  kube.sandbox', 'kube.network-plugin']);
  });

  it('where a claim keeps a pod from being scheduled', () => {
    const why = '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.';
    const rows = [
      event('Warning', 'FailedScheduling', 'pod/db-0', why),
      event('Warning', 'ProvisioningFailed', 'persistentvolumeclaim/d', 'storageclass.storage.k8s.io "a" not found'),
    ];
    expect(codesOf([EVENTS, rows])).toEqual(['kube.claim-unbound', '  kube.unschedulable']);
  });

  it('but is one row with the same failure in the table of another file', () => {
    const logs = {
      'kubelet.log': [klog(0, 'E', backOff('web-0'))],
      pods: [PODS, 'web-0   0/1   CrashLoopBackOff   4   3m'],
    };
    expect(codesOf(logs)).toEqual(['kube.crash-loop']);
  });
});

describe('recovery', () => {
  const webhook = 'sync "shop/web-5f888c64f6" failed with failed calling webhook "a.example.test": no endpoints';
  const mount = 'MountVolume.SetUp failed for volume "c" (UniqueName: "a") pod "web-0" (UID: "b") : timed out';

  it.each([
    ['kube.network-plugin', '"Container runtime network not ready"', started('web-0')],
    ['kube.runtime-down', 'container runtime is down', '"Fast updating node status as it just became ready"'],
    ['kube.node-not-ready', 'Node became not ready', 'Recording NodeReady event message for node n1'],
    ['kube.etcd', 'etcdserver: no leader', 'successfully acquired lease ops/tuner'],
    ['net.refused', refused('n1:6443'), '"Successfully registered node" node="n1"'],
    ['kube.webhook', webhook, started('web-5f888c64f6-x7k2p')],
    ['kube.mount-failed', mount, started('web-0')],
  ])('of %s is known', (code, failure, success) => {
    expect(standingsOf([klog(0, 'E', failure), klog(9, 'I', success)])).toEqual([`recovered ${code}`]);
    expect(standingsOf([klog(0, 'I', success), klog(9, 'E', failure)])).toEqual([`ongoing ${code}`]);
  });

  it.each([
    ["another workload's pod starts", webhook, started('cart-5f888c64f6-x7k2p')],
    ['a crashing pod has started once more', backOff('web-0'), started('web-0')],
    ['etcd works without one member', 'dial tcp 192.0.2.2:2380: connection refused', started('web-0')],
  ])('is not assumed where %s', (_, failure, success) => {
    expect(incidentOf([klog(0, 'E', failure), klog(9, 'I', success)]).state).toBe('failing');
  });
});

describe('a log without times among those of a whole cluster', () => {
  const TOO_EARLY = [
    `[INFO] plugin/kubernetes: ${refused('10.96.0.1:443')}`,
    '[ERROR] plugin/kubernetes: Unhandled Error',
  ];
  const coredns = (times) => ['==> coredns <==', ...Array(times).fill(TOO_EARLY).flat()];
  const others = ['etcd', 'kube-apiserver', 'kube-scheduler', 'kubelet'].flatMap((name) => [
    `==> ${name} <==`,
    ...every(5, 0, 20, 'I', 'Synced'),
  ]);
  const severitiesOf = (logs) => rowsOf(incidentOf(logs), ({ severity, code }) => `${severity} ${code}`);

  it('is not even a warning for a few complaints of a service', () => {
    expect(severitiesOf([coredns(3), others])).toEqual(['info net.refused', '  info log.error']);
  });

  it('is a warning for a few of anything else', () => {
    const fault = '[  +0.013137] blk_update_request: I/O error, dev sdc, sector 0';
    expect(severitiesOf(['==> dmesg <==', fault, others])).toEqual(['warning kernel.fault']);
  });

  it('is no error for many either, if it goes on without them', () => {
    const answers = Array(10).fill('[INFO] plugin/reload: Running configuration');
    expect(severitiesOf([coredns(12), answers, others])).toEqual(['info net.refused', '  info log.error']);
  });

  it('is one for many that end it, or where it is all that was pasted', () => {
    expect(severitiesOf([coredns(12), others])).toEqual(['error net.refused', '  error log.error']);
    expect(severitiesOf(coredns(3))).toEqual(['error net.refused', '  error log.error']);
  });
});

it('takes an image for the same with its defaults spelled out, and joins what Docker says of the pull', () => {
  const log = [
    'time="2024-03-05T08:00:00Z" level=error msg="Not continuing with pull after error: manifest unknown"',
    klog(0, 'E', '"PullImage from image service failed" err="manifest unknown" image="docker.io/library/web:latest"'),
    klog(1, 'E', syncError('web-0', 'ImagePullBackOff: Back-off pulling image "web"')),
  ];
  expect(alarmsIn(log)).toMatchObject([
    { code: 'kube.image-pull', pod: 'web-0', image: 'web', cause: 'manifest unknown', effects: [] },
  ]);
});

it('lists a request of etcd that took under a second, and blames nothing on it', () => {
  const slow = klog(0, 'W', 'etcdserver: read-only range request took too long (130.5ms) to execute');
  const silent = klog(1, 'E', 'Get "https://n1:6443/api/v1/nodes": context deadline exceeded');
  expect(rowsOf(incidentOf([slow, silent]))).toEqual(['error ongoing net.unreachable', 'info ongoing kube.etcd-slow']);
});

it('takes a name in brackets for the same endpoint', () => {
  expect(alarmsIn([klog(0, 'E', refused('[n1]:6443'))])).toMatchObject([{ code: 'net.refused', endpoint: 'n1:6443' }]);
});

it('counts the restarts of a unit across a reset of its counter ', () => {
  const restart = (host, counter) =>
    [
      'Main process exited, code=exited, status=1/FAILURE',
      `Scheduled restart job, restart counter is at ${counter}.`,
    ].map((message) => `Mar 05 08:00:00 ${host} systemd[1]: kubelet.service: ${message}`);
  expect(alarmsIn([restart('n1', 1), restart('n1', 2), restart('n1', 1)])).toMatchObject([
    { code: 'systemd.unit-failed', unit: 'kubelet.service', restarts: 2, restartsLogged: 3 },
  ]);
});

it('takes names that time out at one name server for one failure, which explains timeouts by name', () => {
  const lookup = (host) =>
    `Get "https://${host}/": dial tcp: lookup ${host} on 10.96.0.10:53: read udp 10.0.0.5:4100->10.96.0.10:53: i/o timeout`;
  const log = [
    every(5, 0, 60, 'E', 'Post "https://hooks.example.test/": context deadline exceeded'),
    every(20, 0, 60, 'E', lookup('a.example.test')),
    every(20, 0, 60, 'E', lookup('b.example.test')),
    every(20, 0, 60, 'E', 'Get "https://192.0.2.9/": context deadline exceeded'),
  ];
  expect(alarmsIn(log)).toMatchObject([
    {
      code: 'net.dns',
      nameServer: '10.96.0.10:53',
      effects: [{ code: 'net.unreachable', endpoint: 'hooks.example.test:443' }],
    },
    { code: 'net.unreachable', endpoint: '192.0.2.9:443' },
  ]);
});

it('takes a webhook that fails open for minor in both its records, and one that fails closed for an error', () => {
  const error = 'failed calling webhook "policy.example.test": Post "https://policy.ops.svc:443/check": EOF';
  const stateOf = (...records) => incidentOf(records.map(([level, text]) => every(10, 0, 600, level, text))).state;
  expect(stateOf(['W', `Failed calling webhook, failing open policy: ${error}`], ['E', error])).toBe('degraded');
  expect(stateOf(['W', `Failed calling webhook, failing closed policy: ${error}`])).toBe('failing');
});

it("looks for the cause of minikube's exit in the cluster only if it was waiting for that", () => {
  const exit = (why) => [klog(0, 'E', refused('n1:8443')), klog(1, 'W', `X Exiting due to GUEST_START: ${why}`)];
  expect(codesOf(exit('wait for healthy API server'))).toEqual(['net.refused', '  kube.setup']);
  expect(codesOf(exit('the kubeconfig has no kind'))).toEqual(['kube.setup', 'net.refused']);
});

it("joins the kubelet's wait for a pod's volumes to the mount that fails, which does not name the namespace", () => {
  const mount =
    'MountVolume.SetUp failed for volume "keys" (UniqueName: "a") pod "web-0" (UID: "b") : secret "keys" not found';
  const log = [klog(0, 'E', mount), klog(120, 'E', syncError('web-0', 'unmounted volumes=[keys]: timed out'))];
  expect(alarmsIn(log)).toMatchObject([
    { code: 'kube.mount-failed', volume: 'keys', namespace: 'shop', cause: 'secret "keys" not found', effects: [] },
  ]);
});

it('takes a Windows path for the same however often it was quoted', () => {
  const error = String.raw`CreateContainerError: c:\pods\web does not exist`;
  expect(codesOf([klog(0, 'E', error), klog(1, 'E', error.replaceAll('\\', '\\\\'))])).toEqual([
    'kube.container-failed',
  ]);
});

it('gives nodes that are not ready for one reason one row', () => {
  const node = (name) => [
    `Name:  ${name}`,
    'Roles:  worker',
    'Conditions:',
    '  Ready   False   KubeletNotReady   no network',
  ];
  expect(alarmsIn([node('n1'), node('n2')])).toMatchObject([
    { code: 'kube.condition', type: 'Ready', message: 'no network', failing: ['n1', 'n2'] },
  ]);
});

describe('a node that is shown not to be ready', () => {
  const NODE = [
    'Name:  n1',
    'Roles:  worker',
    'Conditions:',
    '  Ready   Unknown   NodeStatusUnknown   Kubelet stopped',
  ];
  const WAS_READY = 'Node n1 status is now: NodeReady';

  it.each([
    ['its own events', ['Events:', `  Normal  NodeReady  3d  kubelet  ${WAS_READY}`]],
    ['a log below it', ['==== START logs for container a of pod shop/a ====', klog(0, 'I', WAS_READY)]],
  ])('has not recovered because %s say that it once was', (_, below) => {
    expect(standingsOf([NODE, below])).toEqual(['ongoing kube.condition']);
  });

  it('has where a later table shows it ready', () => {
    const table = [
      '$ kubectl get nodes',
      'NAME   STATUS   ROLES   AGE   VERSION',
      'n1   Ready   worker   12d   v1.29.2',
    ];
    expect(standingsOf([NODE, table])).toEqual(['recovered kube.condition']);
  });
});

it('does not excuse the errors of a start-up that ends in an exit', () => {
  const log = [
    klog(0, 'I', 'FLAG: --v="2"'),
    klog(30, 'E', refused('10.96.0.1:443')),
    every(1, 31, 80, 'I', 'Waiting for services'),
    klog(81, 'F', 'Timeout waiting for initialization'),
  ];
  expect(codesOf(log)).toEqual(['net.refused', '  log.error']);
});

it('warns of requests of etcd that keep taking most of a second', () => {
  const slow = every(10, 0, 2000, 'W', 'etcdserver: read-only range request took too long (930ms) to execute');
  expect(rowsOf(incidentOf(slow))).toEqual(['warning ongoing kube.etcd-slow']);
});

it('keeps apart what fails one unit on two hosts', () => {
  const exit = (host, how) => `Mar 05 08:00:00 ${host} systemd[1]: kubelet.service: Main process exited, ${how}`;
  const log = [exit('n1', 'code=exited, status=1/FAILURE'), exit('n2', 'code=killed, status=9/KILL')];
  expect(codesOf(log)).toEqual(['systemd.unit-failed', 'systemd.unit-failed']);
});

it('gives one row to the events of a failed pull that were pasted without their pod', () => {
  const failed = (message) => `  Warning  Failed  14s  kubelet  ${message}`;
  const log = [
    '  Type  Reason  Age  From  Message',
    failed('Failed to pull image "web:9": manifest unknown'),
    failed('Error: ErrImagePull'),
  ];
  expect(alarmsIn(log)).toMatchObject([
    { code: 'kube.image-pull', image: 'web:9', cause: 'manifest unknown', effects: [] },
  ]);
});

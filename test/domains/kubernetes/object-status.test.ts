import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { incidentOf, klog } from '../../incident/judged';
import { analyse } from '../lines';
import { at, deployment, ended, event, json, listOf, node, pod } from './saved';

const yaml = (value) => stringify(value, { indentSeq: false }).trimEnd().split('\n');
const kyaml = (value) => ['---', ...json(value).map((line) => line.replace(/^( +)"([^"]+)":/, '$1$2:'))].map(withComma);
const withComma = (line) => (/^ .*[^,[{]$/.test(line) ? `${line},` : line);

/** As kubectl describes a kind that it does not know: sorted keys as titles, and no mark between a list's items. */
function fieldsOf(value, indent = '') {
  if (Array.isArray(value)) return value.flatMap((item) => (item.trim ? indent + item : fieldsOf(item, indent)));
  return Object.keys(value)
    .sort()
    .flatMap((key) => {
      const label = `${indent}${key[0].toUpperCase()}${key.slice(1).replace(/[A-Z]/g, ' $&')}:`;
      return typeof value[key] === 'object'
        ? [label, ...fieldsOf(value[key], `${indent}  `)]
        : `${label}  ${value[key]}`;
    });
}
const described = ({ apiVersion, kind, metadata, status }) => [
  ...fieldsOf(metadata),
  `API Version:  ${apiVersion}`,
  `Kind:  ${kind}`,
  ...fieldsOf({ status }),
  'Events:  <none>',
];

const resource = (kind, status) => ({
  apiVersion: 'example.test/v1',
  kind,
  metadata: { name: 'web', namespace: 'shop' },
  status,
});
const is = (type, status, reason = 'AsExpected', message = '') => ({ message, reason, status, type });
const having = (...conditions) => ({ conditions });
const rowsOf = (...lines) =>
  analyse(...lines)
    .problems.filter(({ recovery, severity }) => !recovery && severity !== 'info')
    .map(({ severity, facts }) => [severity, facts.type, facts.message]);

const WHY = 'the chart has no such version';

const FAILING = [
  [
    'HelmRelease',
    having(is('Ready', 'False', 'Retry', 'later'), is('Released', 'False', 'UpgradeFailed', WHY)),
    'Ready',
  ],
  ['Kustomization', having(is('Reconciling', 'True'), is('Stalled', 'True', 'BuildFailed', WHY)), 'Stalled'],
  [
    'Application',
    { conditions: [{ message: WHY, type: 'ComparisonError' }], health: { status: 'Degraded' } },
    'Degraded',
  ],
  ['Application', { health: { status: 'Healthy' }, operationState: { message: WHY, phase: 'Failed' } }, 'Failed'],
  [
    'Certificate',
    having(is('Ready', 'False', 'DoesNotExist', 'no secret'), is('Issuing', 'False', 'Failed', WHY)),
    'Ready',
  ],
  ['Order', { reason: WHY, state: 'errored' }, 'errored'],
  ['Backup', { phase: 'FailedValidation', validationErrors: [WHY] }, 'FailedValidation'],
  ['Machine', { failureMessage: WHY, phase: 'Failed' }, 'Failed'],
  [
    'HTTPRoute',
    { parents: [having(is('Accepted', 'True'), is('ResolvedRefs', 'False', 'BackendNotFound', WHY))] },
    'ResolvedRefs',
  ],
  ['PipelineRun', having(is('Succeeded', 'False', 'CouldntGetTask', WHY)), 'Succeeded'],
  ['Kafka', having(is('NotReady', 'True', 'TimeoutException', WHY)), 'NotReady'],
  ['Elasticsearch', { health: 'red', message: WHY, phase: 'Ready' }, 'red'],
  ['Node', having(is('Ready', 'False', 'ManagerPodDown', WHY)), 'Ready'],
];

const WELL = [
  ['Kustomization', having(is('Ready', 'True'), is('Stalled', 'False'), is('Reconciling', 'False'))],
  ['Application', { health: { status: 'Healthy' }, sync: { status: 'Synced' } }],
  ['ScaledObject', having(is('Ready', 'True'), is('Active', 'False', 'ScalerNotActive'), is('Fallback', 'False'))],
  ['Gateway', { ...having(is('Programmed', 'True')), listeners: [having(is('Conflicted', 'False', 'NoConflicts'))] }],
  ['Cluster', having(is('Ready', 'True'), is('NoDiskPressure', 'True'), is('Disconnected', 'False'))],
  ['ClusterVersion', having(is('Available', 'True'), is('RetrievedUpdates', 'False', 'RemoteFailed'))],
  ['VirtualMachine', { ...having(is('Ready', 'False', 'VMINotExists')), printableStatus: 'Stopped' }],
  ['Workflow', { ...having(is('PodRunning', 'False'), is('Completed', 'True')), phase: 'Succeeded' }],
  ['Backup', { phase: 'Completed' }],
];

describe.each([
  ['JSON', json],
  ['YAML', yaml],
  ['KYAML', kyaml],
  ['describe', described],
])('a custom resource in %s', (_, print) => {
  it.each(FAILING)('fails: %s %j', (kind, status, type) => {
    const lines = print(resource(kind, status));
    expect(rowsOf(lines)).toEqual([['error', type, WHY]]);
    const [{ mark, command }] = analyse(lines).problems;
    expect(lines[mark.line].slice(mark.start, mark.end)).toBe(WHY);
    expect(command).toBe(`kubectl describe ${kind.toLowerCase()}.example.test -n shop web`);
  });

  it.each(WELL)('is well: %s %j', (kind, status) => {
    expect(analyse(print(resource(kind, status)))).toMatchObject({ recognised: true, problems: [], remarks: [] });
  });

  it.each([
    [having(is('Ready', 'Unknown', 'Progressing', WHY)), 'Ready'],
    [having(is('Ready', 'True'), is('Synced', 'False', 'ReconcileError', WHY)), 'Synced'],
    [{ message: WHY, sync: { status: 'OutOfSync' } }, 'OutOfSync'],
    [{ message: WHY, phase: 'Provisioning' }, 'Provisioning'],
  ])('is a warning while it works or is on its way: %j', (status, type) => {
    expect(rowsOf(print(resource('Gadget', status)))).toEqual([['warning', type, WHY]]);
  });

  it.each([[{ phase: 'Purple' }], [{ gears: 3 }]])('is not called well where %j is not understood', (status) => {
    expect(analyse(print(resource('Gadget', status)))).toMatchObject({
      problems: [],
      remarks: [expect.stringContaining('Gadget')],
    });
  });
});

it.each([
  ['Waiting for the pods to be ready', ['warning']],
  ['Failed to become ready', ['error']],
  ['Error: could not connect', ['error']],
  ['SyncFailed', ['error']],
  ['NotRunning', ['error']],
  ['Cluster in healthy state', []],
])('judges the phase %j by all its words', (phase, severities) => {
  const { recognised, problems, remarks } = analyse(json(resource('Gadget', { phase })));
  expect([recognised, problems.map(({ severity }) => severity), remarks]).toEqual([true, severities, []]);
});

describe('a status without its head', () => {
  const conditions = [{ lastTransitionTime: at(0), ...is('Ready', 'False', 'InstallFailed', WHY) }];

  it.each([
    ['YAML', yaml({ status: { conditions } })],
    ['YAML from its conditions', yaml({ status: { conditions } }).slice(1)],
    ['a YAML list', yaml(conditions)],
    ['a JSON member', json({ status: { conditions } }).slice(1, -1)],
    ['what jq prints', json({ conditions })],
    ['what a jsonpath prints', [JSON.stringify(conditions)]],
    ['describe', fieldsOf({ status: { conditions } })],
    ['describe without its indentation', fieldsOf({ conditions }).map((line) => line.trim())],
  ])('is read in %s', (_, lines) => {
    expect(analyse(lines).recognised).toBe(true);
    expect(rowsOf(lines)).toEqual([['error', 'Ready', WHY]]);
  });

  it("is a node's where its conditions are", () => {
    const { problems } = analyse(yaml({ status: having(is('DiskPressure', 'True')) }));
    expect(problems).toMatchObject([{ code: 'kube.condition', facts: { kind: 'Node' } }]);
  });

  it('leaves the log after a lone `status:` to be read', () => {
    expect(analyse('status:', klog(0, 'E', 'It broke')).problems).toHaveLength(1);
  });
});

it('reads a message that KYAML has folded', () => {
  const folded = ['    message: "\\', '       it broke\\n\\', '       twice\\', '      ",'];
  const lines = kyaml(resource('Gadget', { message: 'x', phase: 'Failed' }));
  lines.splice(lines.indexOf('    message: "x",'), 1, ...folded);
  expect(rowsOf(lines)).toEqual([['error', 'Failed', 'it broke\ntwice']]);
});

it('keeps a described message that goes on at the margin', () => {
  const status = having(is('Ready', 'False', 'Failed', `${WHY}\n\nthe-policy:\n  the-rule: no`));
  expect(rowsOf(described(resource('Gadget', status)))).toEqual([['error', 'Ready', WHY]]);
});

it('takes the last entry of conditions that are a history', () => {
  const history = having(is('Ready', 'True'), is('Error', 'True', 'Oops', WHY), is('Ready', 'True'));
  expect(analyse(json(resource('Database', history)))).toMatchObject({ recognised: true, problems: [] });
});

it("shows a condition's message to the other rules", () => {
  const message = 'pods "web-x" is forbidden: exceeded quota: small, requested: pods=1, used: pods=2, limited: pods=2';
  const short = deployment('web', 3, 2);
  short.status.conditions = [is('ReplicaFailure', 'True', 'FailedCreate', message)];
  expect(incidentOf(json(short)).causes).toMatchObject([
    { code: 'kube.quota', effects: [{ code: 'kube.replicas-short' }] },
  ]);
});

it("nests an object's failure under what another rule finds in its message", () => {
  const denied = 'dry-run failed: admission webhook "policy.example.test" denied the request: no owner';
  const { causes } = incidentOf(json(resource('Gadget', having(is('Ready', 'False', 'Failed', denied)))));
  expect(causes).toMatchObject([
    { code: 'kube.admission-denied', severity: 'error', effects: [{ code: 'kube.object-unwell' }] },
  ]);
});

it('does not call a rollout well because the old pods are ready', () => {
  const stuck = deployment('web', 2, 2);
  stuck.status.conditions = [is('Available', 'True'), is('Progressing', 'False', 'ProgressDeadlineExceeded', WHY)];
  expect(rowsOf(json(stuck))).toEqual([[expect.any(String), 'Progressing', WHY]]);
});

it.each([
  [
    ['Replicas:  3 desired | 3 updated | 3 total | 1 available | 2 unavailable', 'StrategyType:  Recreate'],
    'Deployment',
  ],
  [
    ['Replicas:  3 desired | 2 total', 'Update Strategy:  OnDelete', 'Pods Status:  1 Running / 1 Waiting'],
    'StatefulSet',
  ],
  [['Desired Number of Nodes Scheduled: 3', 'Number of Nodes Scheduled with Available Pods: 1'], 'DaemonSet'],
])('counts the pods in the description %j', (lines, kind) => {
  const { problems } = analyse('Name:  web', 'Namespace:  shop', lines);
  expect(problems).toMatchObject([{ code: 'kube.replicas-short', facts: { kind, ready: 1, wanted: 3 } }]);
});

describe('a table of any kind', () => {
  it.each([
    [
      ['NAME   URL                    AGE   READY   STATUS', `web                           3h    False   ${WHY}`],
      ['error', 'Ready', WHY],
    ],
    [
      ['NAME\tREVISION\tSUSPENDED\tREADY\tMESSAGE', `helmrelease/web\t    \tFalse\tFalse\t${WHY}`],
      ['error', 'Ready', WHY],
    ],
    [
      ['NAME   SYNC STATUS   HEALTH STATUS', 'db     Synced        Healthy', 'web    OutOfSync     Degraded'],
      ['error', 'Degraded', ''],
    ],
    [
      ['NAME PHASE LAST VALIDATED AGE DEFAULT', 'default Unavailable 9s 3h true'],
      ['error', 'Unavailable', ''],
    ],
    [
      ['NAME   HEALTH   NODES   VERSION   PHASE   AGE', 'logs   yellow   1       8.13.0    Ready   3h'],
      ['warning', 'yellow', ''],
    ],
    [
      [
        'NAME     UPDATED   UPDATING   DEGRADED   AGE',
        'master   True      False      False      9d',
        'worker   False     True       True       9d',
      ],
      ['error', 'Degraded', ''],
    ],
    [
      ['NAME      STATUS        AGE', 'default   Active        9d', 'shop      Terminating   9d'],
      ['warning', 'Terminating', ''],
    ],
    [
      ['NAME   READY   SECRET    AGE', 'web    False   web-tls   9s'],
      ['warning', 'Ready', ''],
    ],
    [
      [
        'NAME                       READY  REASON  MESSAGE',
        '└─Workers',
        `  └─Pool - AWSPool/web     False  Failed  ${WHY}`,
      ],
      ['error', 'Ready', WHY],
    ],
    [
      ['$ kubectl get nodes', 'NAME   STATUS     AGE', 'n1     NotReady   9d'],
      ['error', 'Ready', undefined],
    ],
    [
      [
        'NAME   STATUS    VOLUME   CAPACITY   AGE',
        'new    Pending                       9s',
        'old    Pending                       3h',
      ],
      ['warning', 'Pending', ''],
    ],
    [
      ['NAME   PHASE   AGE', '[...]', '<hidden>   Failed   3h'],
      ['warning', 'Failed', ''],
    ],
  ])('is read by its headings: %j', (lines, row) => {
    expect(rowsOf(lines)).toEqual([row]);
  });

  it('takes the kind for its advice from the command', () => {
    const { problems } = analyse('$ kubectl -n shop get certificates', 'NAME READY SECRET AGE', 'web False web-tls 5d');
    expect(problems).toMatchObject([{ command: 'kubectl describe certificates -n shop web' }]);
  });

  it('gives states that differ a row each', () => {
    const { causes } = incidentOf([
      'NAME   PHASE   AGE',
      'a   Pending   3h',
      'b   OutOfSync   3h',
      'c   Deleting   3h',
    ]);
    expect(causes).toHaveLength(3);
  });

  it('ends where prose begins', () => {
    const log = analyse('NAME   PHASE', 'web    Ready', 'upgrade failed again today');
    expect(log).toMatchObject({
      sections: [{ kind: 'table', range: { end: { line: 1 } } }],
      problems: [],
      remarks: [],
    });
  });
});

describe('a job whose pod has failed', () => {
  const attempt = (name, phase, second) => {
    const state = phase === 'Failed' ? ended(second + 1) : ended(second + 1, 0, 'Completed');
    return pod(name, { state }, { phase }, { creationTimestamp: at(second), ownerReferences: [{ kind: 'Job' }] });
  };
  const [failed, done] = [attempt('seed-x7k2p', 'Failed', 10), attempt('seed-b5n4q', 'Succeeded', 20)];
  const pods = (...items) => json(listOf('PodList', items));

  it.each([
    [pods(failed, done)],
    [pods(done, failed)],
    [['seed-b5n4q   0/1   Completed   0   2m', 'seed-x7k2p   0/1   Error   0   3m']],
    [['NAME STATUS COMPLETIONS DURATION AGE', 'dump-28471234 Failed 0/1 2h 2h', 'dump-28471294 Complete 1/1 4s 1h']],
  ])('has recovered once a later one has completed: %#', (lines) => {
    expect(incidentOf(lines).causes).toMatchObject([{ standing: 'recovered', severity: 'info' }]);
  });

  it.each([
    [pods(attempt('seed-b5n4q', 'Succeeded', 0), failed)],
    [pods(failed, attempt('other-b5n4q', 'Succeeded', 20))],
    [['seed-b5n4q   0/1   Completed   0   9m', 'seed-x7k2p   0/1   Error   0   3m']],
  ])('has not because an earlier one or another job has: %#', (lines) => {
    expect(incidentOf(lines).state).toBe('failing');
  });
});

describe('a saved pod that has not started', () => {
  const creating = pod(
    'web-0',
    { state: { waiting: { reason: 'ContainerCreating' } } },
    {},
    { creationTimestamp: at(0) },
  );

  it('is a warning, since it may have been so for long', () => {
    expect(incidentOf(json(creating)).causes).toMatchObject([{ code: 'kube.pod-stuck', severity: 'warning' }]);
  });

  it('keeps its failure going on, however long ago that was last reported', () => {
    const failed = event('web-0', 'FailedMount', 'MountVolume.SetUp failed for volume "keys" : no such key', 1, 20, 3);
    const { causes } = incidentOf({
      'dump/shop/pods.json': json(listOf('PodList', [creating])),
      'dump/shop/events.json': json(listOf('EventList', [failed])),
      'dump/nodes.json': json(listOf('NodeList', [node('n1', 'True')])),
    });
    expect(causes).toMatchObject([{ code: 'kube.mount-failed', effects: [{ code: 'kube.pod-stuck' }] }]);
    expect(causes[0].severity).not.toBe('info');
  });
});

it("takes no other program's status for an object's", () => {
  const log = (status) => analyse(klog(0, 'I', 'Started'), json({ status }));
  expect(log({ state: 'error' })).toMatchObject({ recognised: true, problems: [] });
  expect(log({ phase: 'Failed' }).problems).toMatchObject([{ code: 'kube.object-unwell' }]);
});

describe("an event's warning about a workload", () => {
  const involvedObject = { kind: 'ReplicaSet', namespace: 'shop', name: 'web-6c7d9f5b8' };
  const events = json(listOf('EventList', [{ ...event('web', 'FailedCreate', 'It is odd', 0, 9, 3), involvedObject }]));
  const causesWith = (ready) =>
    incidentOf({ 'events.json': events, 'deployments.json': json(deployment('web', 2, ready)) }).causes;

  it('is over once the workload is ready', () => {
    expect(causesWith(2)).toMatchObject([{ code: 'kube.warning-event', standing: 'recovered' }]);
  });

  it('explains why it is not', () => {
    expect(causesWith(1)).toMatchObject([{ code: 'kube.warning-event', effects: [{ code: 'kube.replicas-short' }] }]);
  });
});

describe("minikube's table of containers", () => {
  const logs = (created, attempt) => [
    '==> container status <==',
    `2e755bb8077e3   412128b1415a1   ${created} ago   Running   app   ${attempt}   0c70707160cb7   web-0`,
    '',
    '==> kubelet <==',
    klog(
      0,
      'E',
      '"Error syncing pod, skipping" err="back-off 10s restarting failed container=app pod=web-0_shop(3f1a7c52)"',
    ),
  ];

  it.each([
    ['4 minutes', 1, 'recovered'],
    ['2 hours', 9, 'recovered'],
    ['14 seconds', 1, 'ongoing'],
    ['4 minutes', 9, 'ongoing'],
  ])('shows one up for %s after %i restarts, so its crashes are %s', (created, attempt, standing) => {
    expect(incidentOf(logs(created, attempt)).causes).toMatchObject([{ code: 'kube.crash-loop', standing }]);
  });

  it.each([
    ['web-0', 'ongoing'],
    ['cart-0', 'recovered'],
  ])('is followed by the pods of its nodes, and with only %s there the crashes are %s', (name, standing) => {
    const nodes = [
      '==> describe nodes <==',
      'Name:  minikube',
      'Roles:  control-plane',
      `  shop   ${name}   0 (0%)   0 (0%)`,
    ];
    expect(incidentOf([nodes, logs().slice(3)].flat()).causes).toMatchObject([{ code: 'kube.crash-loop', standing }]);
  });
});

describe('the events in a description', () => {
  const events = (...rows) => ['Events:', '  Type   Reason   Age   From   Message', ...rows];
  const NOT_READY = '  Normal   NodeNotReady   30h   node-controller   Node n1 status is now: NodeNotReady';
  const nodeThatIs = (status) => ['Name:  n1', 'Roles:  worker', 'Conditions:', `  Ready   ${status}   Kubelet`];
  const standingsOf = (...lines) => incidentOf(lines).causes.map(({ code, standing }) => [code, standing]);

  it("are older than a node's conditions", () => {
    expect(standingsOf(nodeThatIs('True'), events(NOT_READY))).toEqual([['kube.node-not-ready', 'recovered']]);
    expect(incidentOf([nodeThatIs('False'), events(NOT_READY)]).state).toBe('failing');
  });

  it('are older than the status of any other kind', () => {
    const lines = described(resource('Gadget', having(is('Ready', 'True')))).slice(0, -1);
    expect(standingsOf(lines, events('  Warning   Odd   2h   gadgets   It is odd'))).toEqual([
      ['kube.warning-event', 'recovered'],
    ]);
  });

  it('do not end a failure that a later command shows', () => {
    const later = [
      '$ kubectl get events',
      '9s   Normal   NodeNotReady   node/n1   Node n1 status is now: NodeNotReady',
    ];
    expect(standingsOf(nodeThatIs('True'), events(NOT_READY), later)).toEqual([['kube.node-not-ready', 'ongoing']]);
  });
});

import { expect, it } from 'vitest';
import { every, incidentOf, inOrder, klog, rowsOf, working } from './judged';

const refused = (endpoint) => `Get "https://${endpoint}/x": dial tcp ${endpoint}: connect: connection refused`;
const headlines = (incident) => rowsOf(incident, ({ headline }) => headline);

/** etcd dies at 08:01:40. Each clock may be ahead by some seconds. */
function outage(ahead = 0) {
  return {
    'etcd.log': working(0, 100),
    'kube-apiserver.log': inOrder(working(0, 300), every(5, 100, 300, 'E', refused('127.0.0.1:2379'))),
    'kubelet.log': inOrder(
      working(ahead, ahead + 300),
      every(10, ahead + 110, ahead + 300, 'E', `Get "https://n1:6443/x": context deadline exceeded`),
    ),
    'kube-scheduler.log': [working(ahead, ahead + 110), klog(ahead + 115, 'F', 'leaderelection lost')],
  };
}

const CHAIN = [
  'etcd at 127.0.0.1:2379 refuses connections',
  '  The API server at n1:6443 does not answer: context deadline exceeded',
  '    Lost the leader lease',
];

it('follows a failure from file to file, and says that the log of the service stops', () => {
  const incident = incidentOf(outage());
  expect(headlines(incident)).toEqual(CHAIN);
  expect(incident.verdict).toMatch(/^etcd at 127\.0\.0\.1:2379 refuses connections\. As a result: The API server/);
  expect(incident.causes[0].explanation).toMatch(/^Its own log, etcd\.log, stops before this/);
  expect(incident.causes[0].effects[0].because).toBe('The API server needs etcd.');
});

it('says so too where a program gave up on the service', () => {
  const gaveUp = [working(0, 110), klog(115, 'F', refused('127.0.0.1:2379'))];
  const [cause] = incidentOf({ ...outage(), 'backup.log': gaveUp }).causes;
  expect([cause.standing, cause.explanation]).toEqual(['fatal', expect.stringMatching(/^Its own log, etcd\.log/)]);
});

it.each([
  ['error', ['error net.refused', '  error net.unreachable', '    error kube.lease-lost']],
  ['info', ['error net.unreachable', '  error kube.lease-lost', 'info net.refused']],
])('keeps effects under a cause only where the severity that the user chose for it, %s, stands', (severity, rows) => {
  const incident = incidentOf(outage(), { severities: { 'net.refused': severity } });
  expect(rowsOf(incident, (cause) => `${cause.severity} ${cause.code}`)).toEqual(rows);
});

it('gives the same whatever the order of the files', () => {
  expect(incidentOf(Object.fromEntries(Object.entries(outage()).reverse()))).toEqual(incidentOf(outage()));
});

it('aligns a log in another zone that starts and ends with the others', () => {
  const logs = {
    ...outage(),
    'kubelet.log': inOrder(working(7200, 7500), every(10, 7310, 7500, 'E', 'the conveyor is jammed')),
  };
  logs['kube-apiserver.log'] = inOrder(working(0, 300), working(1, 299));
  logs['kube-scheduler.log'] = every(5, 100, 300, 'E', refused('n1:6443'));
  expect(headlines(incidentOf(logs))).toEqual([
    'The API server at n1:6443 refuses connections',
    '  kubelet: the conveyor is jammed',
  ]);
});

it('does not link on time alone logs whose clocks cannot be aligned', () => {
  const logs = {
    'kube-scheduler.log': every(5, 100, 300, 'E', refused('n1:6443')),
    'kubelet.log': every(10, 5000, 5300, 'E', 'the conveyor is jammed'),
  };
  expect(incidentOf(logs).causes.map(({ effects }) => effects)).toEqual([[], []]);
});

it('makes one problem of an endpoint that refuses, resets and times out, under any of its names', () => {
  const errors = [
    refused('localhost:9000'),
    'Get "https://127.0.0.1:9000/x": read: connection reset by peer',
    'Get "https://localhost:9000/x": i/o timeout',
  ];
  const { causes } = incidentOf(errors.map((error, second) => klog(second, 'E', error)));
  expect(causes.map(({ problems }) => problems.length)).toEqual([3]);
});

it('makes one problem of the errors that several callers wrap around one', () => {
  const lines = [
    klog(0, 'E', 'Sync failed: the conveyor is jammed'),
    klog(1, 'F', 'cannot go on: sync: The conveyor is jammed'),
  ];
  expect(rowsOf(incidentOf(lines))).toEqual(['error fatal log.error']);
});

it('keeps apart those that share only a commonplace', () => {
  const lines = [
    klog(0, 'E', 'cannot feed the belt: context canceled'),
    klog(1, 'E', 'cannot heat the oven: context canceled'),
  ];
  expect(incidentOf(lines).causes).toHaveLength(2);
});

it.each([
  ['once what two copies of a log hold', { 'a/belt.log': [0, 20], 'b/belt.log': [0, 20] }, 3],
  ['all that rotated files hold', { 'belt.log.1': [0, 20], 'belt.log': [30, 50] }, 6],
])('counts %s', (_, spans, count) => {
  const logs = Object.entries(spans).map(([path, [from, to]]) => [
    path,
    every(10, from, to, 'E', 'the conveyor is jammed'),
  ]);
  expect(incidentOf(Object.fromEntries(logs)).causes).toMatchObject([{ count }]);
});

it('folds what is over into one row past the first few, and loses none of it', () => {
  const faults = [
    'belt is jammed',
    'oven went cold',
    'press has stuck',
    'mixer ran dry',
    'scale reads wrong',
    'hopper spills grain',
    'chute will not open',
  ];
  const incident = incidentOf(
    inOrder(working(0, 900), ...faults.map((fault) => every(10, 100, 300, 'E', `the ${fault}`))),
  );
  expect(incident.causes.map(({ effects }) => effects.length)).toEqual([0, 0, 0, 0, 3]);
  expect([incident.state, incident.causes[4].message]).toEqual(['recovered', '3 more problems are over']);
  expect(incident.verdict).toBe('No problem goes on now. Earlier: the belt is jammed.');
});

it("puts a unit's exit under the error just before it, whatever the program is called", () => {
  const lines = [
    'Mar  5 08:00:00 n1 rke2[7]: time="2024-03-05T08:00:00Z" level=fatal msg="yaml: line 3: could not find a colon"',
    'Mar  5 08:00:00 n1 systemd[1]: rke2-server.service: Main process exited, code=exited, status=1/FAILURE',
  ];
  expect(rowsOf(incidentOf(lines))).toEqual(['error fatal log.error', '  error fatal systemd.unit-failed']);
});

it('blames an exit that only says that its time ran out on the error just before it', () => {
  const log = (exit) => [klog(0, 'E', refused('n1:8080')), klog(1, 'F', exit)];
  expect(headlines(incidentOf(log('waiting for the belt: context deadline exceeded')))).toEqual([
    'n1:8080 refuses connections',
    '  waiting for the belt: context deadline exceeded',
  ]);
  expect(headlines(incidentOf(log('the belt has torn')))).toEqual(['the belt has torn', 'n1:8080 refuses connections']);
});

it('takes a bare record for part of the error that it always follows, but not one that says why', () => {
  const pairs = (second) =>
    [0, 20, 40].flatMap((at) => [klog(at, 'E', 'the conveyor is jammed'), klog(at, 'E', second)]);
  expect(headlines(incidentOf(pairs('Sync failed')))).toEqual(['the conveyor is jammed', '  Sync failed']);
  expect(headlines(incidentOf(pairs('the oven is cold')))).toEqual(['the conveyor is jammed', 'the oven is cold']);
});

it('blames a wait that timed out on the error that comes just before it every time', () => {
  const round = (at) => [
    klog(at, 'E', 'the address is still in use'),
    klog(at, 'I', 'Giving up'),
    klog(at, 'E', 'failed to ensure the belt: timed out waiting for the condition'),
  ];
  expect(headlines(incidentOf([0, 20, 40].flatMap(round)))).toEqual([
    'the address is still in use',
    '  failed to ensure the belt: timed out waiting for the condition',
  ]);
});

it('gives one row to three images that are denied alike, and its own to one that times out', () => {
  const pull = (name, error) => `9s   Warning   Failed   pod/${name}-0   Failed to pull image "${name}:1": ${error}`;
  const denied = ['cart', 'web', 'mail'].map((name) => pull(name, 'pull access denied'));
  const { causes } = incidentOf([denied, pull('db', 'context deadline exceeded')]);
  expect(causes.map(({ reason, siblings }) => [reason.id, siblings.length])).toEqual([
    ['image-denied', 2],
    ['timeout', 0],
  ]);
});

it("puts the refusals on a service's port under the error on which its log ends", () => {
  const incident = incidentOf({
    'kube-apiserver.log': [klog(0, 'I', 'Synced'), klog(1, 'E', 'open /pki/a.key: no such file or directory')],
    'kube-scheduler.log': every(2, 2, 30, 'E', refused('n1:6443')),
  });
  expect(rowsOf(incident, ({ reason }) => reason.id)).toEqual(['file-missing', '  refused']);
});

it('lets no guess end a failure that goes on after its supposed cause', () => {
  const incident = incidentOf({
    'kube-scheduler.log': inOrder(working(0, 900), every(5, 100, 300, 'E', refused('n1:6443'))),
    'kubelet.log': inOrder(working(0, 400), every(10, 110, 400, 'E', 'the conveyor is jammed')),
  });
  expect(incident.causes[0]).toMatchObject({ code: 'log.error', standing: 'ongoing' });
});

it('puts the warnings that a program logs on its way to an exit under it, where they have its reason', () => {
  const log = [
    klog(0, 'W', 'could not inspect the belt: no such belt'),
    klog(1, 'W', 'could not light the oven: permission denied'),
    klog(2, 'F', 'giving up on the line: no such belt'),
  ];
  expect(rowsOf(incidentOf(log), ({ reason }) => reason.id)).toEqual(['not-found', '  not-found', 'permission-denied']);
});

it('warns of a known failure that is over once it has lasted half a minute', () => {
  const stateAfter = (seconds) =>
    incidentOf(inOrder(working(0, 900), every(5, 100, 100 + seconds, 'E', refused('n1:8080')))).state;
  expect([25, 45].map(stateAfter)).toEqual(['healthy', 'recovered']);
});

it('does not blame a failed test for the next one that gives up waiting', () => {
  const failed = (name, why) => [`=== RUN   ${name}`, `    a_test.go:9: ${why}`, `--- FAIL: ${name} (1.00s)`];
  const output = [failed('TestPay', 'permission denied'), failed('TestShip', 'timed out waiting for the parcel')];
  expect(rowsOf(incidentOf([klog(0, 'I', 'Starting'), ...output]))).toEqual(Array(2).fill('error fatal test.failed'));
});

it('puts the crash loop first for a container that was described between two crashes', () => {
  const described = [
    'Name:  web-0',
    'Namespace:  shop',
    'Containers:',
    '  web:',
    '    Container ID:  x',
    '    State:  Running',
    '    Last State:  Terminated',
    '      Reason:  Error',
    '      Exit Code:  1',
    '    Ready:  True',
    '    Restart Count:  20',
    'Events:',
    '  Type     Reason   Age                 From     Message',
    '  Warning  BackOff  5m (x338 over 87m)  kubelet  Back-off restarting failed container',
  ];
  expect(rowsOf(incidentOf(described), ({ code }) => code)).toEqual(['kube.crash-loop', '  kube.container-failed']);
});

it('gives one row to a report that is logged line by line, under the line with the reason', () => {
  const report = ['Verify failed on the instance', 'Class: ActionFailed', 'sh: py.test: No such file or directory'];
  const rows = rowsOf(
    incidentOf(report.map((line, index) => klog(0, 'E', line).replace('.000000', `.00000${index}`))),
    ({ reason }) => `${reason?.id}`,
  );
  expect(rows).toEqual(['file-missing', '  undefined', '    undefined']);
});

it.each([0, 3600])("blames an exit status on the command's own error, with its clock %i seconds behind", (zone) => {
  const log = [
    klog(3600, 'W', 'The connection to the server localhost:8443 was refused - did you specify the right host?'),
    klog(3601, 'W', '❌  Exiting due to GUEST_START: wait: kubeadm init: Process exited with status 1'),
    'stderr:',
    klog(3600 - zone, 'I', 'Reading the configuration', 77),
    'error execution phase certs/client: x509: certificate signed by unknown authority',
    '',
    klog(3601, 'I', 'Leaving'),
  ];
  const [first] = incidentOf(log).causes;
  expect([first.reason.id, first.standing, first.effects[0].code]).toEqual([
    'certificate-untrusted',
    'fatal',
    'kube.setup',
  ]);
});

it("ranks a script's last error above those that it went on from", () => {
  const output = Array(60).fill('Unpacking the driver');
  const log = [
    '$ kubectl logs driver-0',
    'mv: a: No such file or directory',
    output,
    'Error: Unable to find a match: gcc',
  ];
  expect(rowsOf(incidentOf(log), ({ reason }) => reason.id)).toEqual(['package-missing', 'file-missing']);
});

it.each([
  ['keeps failing', 5, ['net.dns', '  log.error']],
  ['fails now and then', 80, ['net.dns', 'log.error']],
])('guesses at the effects of a service only if it %s', (_, step, rows) => {
  const lookup = 'dial tcp: lookup a.test on 10.96.0.10:53: read udp 10.0.0.5:4100->10.96.0.10:53: i/o timeout';
  const log = inOrder(every(step, 0, 400, 'E', lookup), every(10, 20, 400, 'E', 'the conveyor is jammed'));
  expect(rowsOf(incidentOf(log), ({ code }) => code)).toEqual(rows);
});

it.each([
  ['within microseconds', (index) => `.00000${index}`, ['line 0', '  line 1', '  line 2']],
  ['only in the same second', () => '.000000', ['line 0', 'line 1', 'line 2']],
])('joins lines without any reason if they come %s', (_, fraction, rows) => {
  const report = ['Verify failed on the instance', 'Class: ActionFailed', 'Message: the runner returns one'];
  const log = report.map((line, index) => klog(0, 'E', line).replace('.000000', fraction(index)));
  expect(rowsOf(incidentOf(log), ({ mark }) => `line ${mark.line}`)).toEqual(rows);
});

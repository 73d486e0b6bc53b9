import { expect, it } from 'vitest';
import { every, incidentOf, inOrder, klog, rowsOf, working } from './judged';

const JAM = 'the conveyor is jammed';
const jams = (step, from, to) => every(step, from, to, 'E', JAM);
const MOUNT = (result) => `MountVolume.SetUp ${result} for volume "rules" pod "web-1"`;

it.each([
  ['recurs to the end', jams(10, 100, 590), 'error ongoing', 'failing'],
  [
    'backs off, and is not due again yet',
    [10, 20, 40, 80, 160, 320].map((second) => klog(second, 'E', JAM)),
    'error ongoing',
    'failing',
  ],
  ['lasted minutes, and then stopped', jams(10, 100, 300), 'warning stopped', 'recovered'],
  ['was brief, and then stopped', jams(10, 100, 130), 'info stopped', 'healthy'],
  ['came once, near the end', jams(1, 570, 570), 'warning ongoing', 'degraded'],
  ['is the last thing logged', jams(1, 600, 600), 'error ongoing', 'failing'],
])('judges by time an unknown error that %s', (_, errors, row, state) => {
  const lines = inOrder(working(0, 600), errors);
  for (const incident of [incidentOf(lines), incidentOf(lines.toReversed())])
    expect([rowsOf(incident), incident.state]).toEqual([[`${row} log.error`], state]);
});

it('excuses a race that fills a short log, unless that log is all there is', () => {
  const races = every(1, 0, 3, 'W', 'failed to receive watch request from gRPC stream');
  expect(incidentOf(races).causes[0].standing).toBe('ongoing');
  expect(incidentOf({ 'a.log': races, 'b.log': working(0, 60) }).causes[0].standing).toBe('routine');
});

it('takes no comfort from the silence of a short paste', () => {
  expect(rowsOf(incidentOf([klog(0, 'E', JAM), klog(30, 'I', 'Synced')]))).toEqual(['error ongoing log.error']);
});

it.each([
  ['after it', [klog(0, 'E', MOUNT('failed')), klog(9, 'I', MOUNT('succeeded'))], 'info recovered'],
  ['before it', [klog(0, 'I', MOUNT('succeeded')), klog(9, 'E', MOUNT('failed'))], 'error ongoing'],
])('goes by the time of a success %s, also where the log is newest first', (_, lines, row) => {
  for (const log of [lines, lines.toReversed()]) expect(rowsOf(incidentOf(log))).toEqual([`${row} kube.mount-failed`]);
});

it('lets no success clear another operation', () => {
  const other = klog(9, 'I', MOUNT('succeeded').replace('rules', 'data'));
  expect(rowsOf(incidentOf([klog(0, 'E', MOUNT('failed')), other]))).toEqual(['error ongoing kube.mount-failed']);
});

it.each([
  ['no later run', [], 'error fatal'],
  ['a later run that has only begun', working(20, 30, 2), 'error fatal'],
  ['a later run that did better', working(20, 300, 2), 'warning recovered'],
])('judges what ended a run by %s', (_, later, row) => {
  expect(rowsOf(incidentOf([working(0, 8), klog(10, 'F', JAM), later]))).toEqual([`${row} log.error`]);
});

it('gives each of many logs in a row its own end', () => {
  const sections = ['==> belt <==', inOrder(working(0, 600), jams(10, 100, 600)), '==> press <==', working(9000, 9600)];
  expect(rowsOf(incidentOf(sections))).toEqual(['error ongoing log.error']);
});

it('knows from the logs beside a quiet one that it has kept silent', () => {
  const logs = { 'belt.log': jams(10, 0, 30), 'press.log': working(0, 600) };
  expect(rowsOf(incidentOf(logs))).toEqual(['error ongoing log.error']);
  expect(rowsOf(incidentOf({ ...logs, 'oven.log': working(0, 600) }))).toEqual(['info stopped log.error']);
});

it('reads rotated files as one source', () => {
  const logs = { 'belt.log.1': inOrder(working(0, 300), jams(10, 100, 300), klog(299, 'E', MOUNT('failed'))) };
  const rows = rowsOf(incidentOf({ ...logs, 'belt.log': [klog(302, 'I', MOUNT('succeeded')), working(304, 900)] }));
  expect(rows).toEqual(['warning stopped log.error', 'info recovered kube.mount-failed']);
});

it("keeps a user's severity, and a user's pattern, whatever their standing", () => {
  const lines = inOrder(working(0, 600), jams(10, 100, 130));
  expect(rowsOf(incidentOf(lines, { severities: { 'log.error': 'error' } }))).toEqual(['error stopped log.error']);
  expect(rowsOf(incidentOf(lines, { patterns: [{ pattern: 'conveyor' }] }))).toEqual(['error stopped user.pattern']);
});

it('fails on a recurring error however many healthy logs stand beside it', () => {
  const others = Object.fromEntries(
    ['etcd', 'kube-apiserver', 'kube-scheduler'].map((name) => [`${name}.log`, working(0, 600)]),
  );
  const kubelet = { 'kubelet.log': inOrder(working(0, 600), jams(10, 100, 600)) };
  expect([incidentOf(kubelet).state, incidentOf({ ...kubelet, ...others }).state]).toEqual(['failing', 'failing']);
});

it.each([10, 150, 151, 2000])('judges an error alike beside %i lines of the same minute', (lines) => {
  const log = [Array(lines).fill(klog(0, 'I', 'Synced')), klog(20, 'E', JAM), klog(50, 'I', 'Synced')];
  expect(rowsOf(incidentOf(log))).toEqual(['error ongoing log.error']);
});

it.each([
  ['a path', (name) => `error syncing shop/${name}: the journal rejected the epoch`],
  ['a plain word', (name) => `bucket ${name} has lost its owner`],
])('takes one error that names another object each time, by %s, for one that recurs', (_, messageOf) => {
  const names = ['alder', 'birch', 'cedar', 'elm', 'fir', 'hazel'];
  const errors = names.map((name, index) => klog(440 + 30 * index, 'E', messageOf(name)));
  const { causes } = incidentOf(inOrder(working(0, 600), errors));
  expect(causes).toMatchObject([{ severity: 'error', standing: 'ongoing', count: 6 }]);
});

it.each([
  ['E', 'cannot write the checkpoint: no space left on device', 'error ongoing'],
  ['W', 'cannot write the deprecated checkpoint: no space left on device', 'error ongoing'],
  ['E', 'cannot write the checkpoint: connection reset by peer', 'warning ongoing'],
])('weighs a single %s record by its reason: %s', (level, message, row) => {
  const incident = incidentOf(inOrder(working(0, 600), klog(550, level, message)));
  expect(rowsOf(incident, ({ severity, standing }) => `${severity} ${standing}`)).toEqual([row]);
});

it.each([
  ['only advises', 'Consider a larger cache', 'info'],
  ['states a failure', 'Could not grow the cache', 'warning'],
])('judges a recurring warning that %s', (_, message, severity) => {
  expect(incidentOf(inOrder(working(0, 600), every(10, 0, 600, 'W', message))).causes).toMatchObject([{ severity }]);
});

const DONE = 'Your Kubernetes control-plane has initialized successfully!';

it.each([
  ['its own run', ['$ kubeadm init', 'error: the belt is jammed', DONE], 'recovered'],
  [
    'a later run of its program',
    ['$ kubeadm init', 'error: the belt is jammed', '$ ls', '$ sudo kubeadm init', DONE],
    'recovered',
  ],
  [
    'no run of another program',
    ['$ kubectl apply -f a', 'error: the belt is jammed', '$ kubeadm init', DONE],
    'ongoing',
  ],
  ['no earlier run', ['$ kubeadm init', DONE, 'error: the belt is jammed'], 'ongoing'],
])('lets %s that ends well close an error', (_, log, standing) => {
  expect(incidentOf(log).causes).toMatchObject([{ standing }]);
});

it('takes an error on which a process keeps stopping for its exit', () => {
  const run = (pid) => [...working(100 * pid, 100 * pid + 2, pid), klog(100 * pid + 3, 'E', JAM, pid)];
  expect(rowsOf(incidentOf([run(1), run(2), run(3)]))).toEqual(['error fatal log.error']);
});

it('does not take a restart after a long back-off for a recovery', () => {
  const log = [klog(0, 'F', 'the conveyor is jammed'), working(300, 330, 2)];
  expect(rowsOf(incidentOf(log))).toEqual(['error fatal log.error']);
});

it.each([
  ['works when it is typed again', ['deployment.apps/web created'], 'recovered'],
  ['fails in another way', ['error: the oven is cold'], 'ongoing'],
  ['is cut off before its output', [], 'ongoing'],
])('judges the error of a command that %s', (_, output, standing) => {
  const log = ['$ kubectl apply -f a.yaml', 'error: the belt is jammed', '$ kubectl apply -f a.yaml', output];
  expect(incidentOf(log).causes.find(({ headline }) => headline.includes('belt')).standing).toBe(standing);
});

it('takes an hourly failure for ongoing until it misses its turns', () => {
  const standingAt = (end) =>
    incidentOf(inOrder(every(60, 0, end, 'I', 'Synced'), jams(3600, 30, 18_030))).causes[0].standing;
  expect([20_000, 40_000].map(standingAt)).toEqual(['ongoing', 'stopped']);
});

it("ends a pod's failure when the kubelet removes the pod", () => {
  const pull = '"Error syncing pod, skipping" err="ErrImagePull: not found" pod="shop/web-0"';
  const standingAfter = (pod) =>
    incidentOf([klog(0, 'E', pull), klog(5, 'I', `"SyncLoop REMOVE" source="api" pods=["shop/${pod}"]`)]).causes[0]
      .standing;
  expect(['web-0', 'web-1'].map(standingAfter)).toEqual(['recovered', 'ongoing']);
});

it('ends the errors of a run whose log was rotated before it ended well', () => {
  const done = [klog(20, 'I', 'Marking the node'), 'Your Kubernetes control-plane has initialized successfully!'];
  const rows = rowsOf(incidentOf({ 'init.log.1': jams(1, 0, 10), 'init.log': done }));
  expect(rows).toEqual(['info recovered log.error']);
});

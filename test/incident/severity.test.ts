import { expect, it } from 'vitest';
import { every, incidentOf, inOrder, klog, rowsOf, working } from './judged';

const during = (records) => rowsOf(incidentOf(inOrder(working(0, 1810), records)));

it.each([
  ['a denial', 403, 'error'],
  ['a conflict of names', 409, 'warning'],
])('raises a warning that no retry fixes to an error: %s', (_, status, severity) => {
  const request = `"HTTP" verb="POST" URI="/api/v1/nodes" latency="1ms" resp=${status}`;
  expect(during(every(10, 0, 1800, 'I', request))).toEqual([`${severity} ongoing http.failed`]);
});

it('keeps optional work information, however long it fails', () => {
  const rows = during(every(60, 0, 1800, 'W', 'CPUAccounting not enabled for pid: 236'));
  expect(rows).toEqual(['info ongoing log.warning']);
});

it.each([
  ['a few times', 1650, 'info routine'],
  ['again and again', 1200, 'warning ongoing'],
])('judges a race that is lost %s', (_, from, row) => {
  const conflict =
    'Operation cannot be fulfilled on pods "web": the object has been modified; please apply your changes';
  expect(during(every(25, from, 1800, 'E', conflict))).toEqual([`${row} http.conflict`]);
});

it.each([
  ['1200ms', 'now and then', 90, 'info'],
  ['1200ms', 'all the time', 5, 'warning'],
  ['9000ms', 'now and then', 90, 'warning'],
])("judges a server's requests that take %s %s", (took, _, step, severity) => {
  const trace = `Trace[7]: "Create" url:/api/v1/nodes (05-Mar-2024 08:00:00.000) (total time: ${took}):`;
  expect(during(every(step, 0, 1800, 'I', trace))).toEqual([`${severity} ongoing http.slow`]);
});

it('fails a traced script that exits with an error, for the step that it kept trying', () => {
  const attempt = ['+ mkdir /sys/a', "mkdir: cannot create directory '/sys/a': Read-only file system"];
  const script = [...Array(12).fill([...attempt, ...Array(300).fill('overlay on /a type overlay')]), '+ exit 31'];
  const rows = rowsOf(
    incidentOf(['$ kubectl exec n1 -- bash -x start.sh', ...script]),
    ({ severity, reason }) => `${severity} ${reason.id}`,
  );
  expect(rows).toEqual(['error read-only', '  error exit-status']);
});

it("keeps a test's reason across the report that the test quotes", () => {
  const output = [
    '=== RUN   TestCart',
    '    cart_test.go:9: failed to pay: connection refused',
    '    cart_test.go:20: logs:',
    '        -- stdout --',
    '        \t==> kubelet <==',
    `        \t${klog(0, 'I', 'Synced')}`,
    '        -- /stdout --',
    '--- FAIL: TestCart (1.00s)',
  ];
  expect(rowsOf(incidentOf(output), ({ code, reason }) => `${code} ${reason?.id}`)).toEqual(['test.failed refused']);
});

it.each([
  ['has come and gone before', [300, 900, 1750], 'info'],
  ['is new', [1750], 'warning'],
])('judges a lost connection that %s', (_, seconds, severity) => {
  const errors = seconds.map((second) => klog(second, 'E', 'cannot accept a stream: unexpected EOF'));
  expect(during(errors)).toEqual([`${severity} ongoing log.error`]);
});

it("excuses the work that any program's shutdown cancels", () => {
  const end = [klog(61, 'I', 'Received SIGTERM, exiting'), klog(61, 'E', 'sync failed: context canceled')];
  expect(rowsOf(incidentOf([...working(0, 60), ...end]))).toEqual(['info routine log.error']);
});

it.each([
  [200, ['warning stopped log.error']],
  [502, ['warning ongoing log.warning', 'warning stopped log.error']],
])("reads a web server's later requests, with status %i, as its log going on", (status, rows) => {
  const request = (minute) =>
    `192.0.2.7 - - [05/Mar/2024:08:${minute}:00 +0000] "GET /${minute} HTTP/1.1" ${status} 612 "-" "curl"`;
  const log = [...every(10, 0, 200, 'E', 'the conveyor is jammed'), ...[40, 41, 42, 43].map(request)];
  expect(rowsOf(incidentOf(log))).toEqual(rows);
});

it('does not take the error of a typed command for an old one of the saved state above it', () => {
  const transcript = [
    '$ kubectl get nodes',
    'NAME   STATUS   ROLES           AGE   VERSION',
    'n1     Ready    control-plane   12d   v1.29.2',
    '$ ./deploy.sh',
    'Error: the bucket is locked',
  ];
  expect(rowsOf(incidentOf(transcript))).toEqual(['error ongoing tool.error']);
});

it.each([
  ['does not pass by itself', 'cannot read the state: permission denied', 'degraded'],
  ['may have passed', 'cannot read the state: i/o timeout', 'healthy'],
])('judges one warning near the end whose reason %s', (_, warning, state) => {
  expect(incidentOf(inOrder(working(0, 600), klog(580, 'W', warning))).state).toBe(state);
});

it.each([
  ['This is a development server. Do not use it in production.', 'info'],
  ['The certificate is not installed', 'warning'],
])('tells advice from a failure in the warning "%s"', (warning, severity) => {
  expect(rowsOf(incidentOf([...working(0, 10), klog(10, 'W', warning)]))).toEqual([`${severity} ongoing log.warning`]);
});

it.each([
  ['and is all that the log ends with', 300, 'error ongoing'],
  ['while the program gets on with its work', 600, 'warning ongoing'],
])('judges a warning that loops %s', (_, to, row) => {
  const log = inOrder(every(1, 0, to, 'I', 'Synced'), every(5, 0, 600, 'W', 'cannot reach the belt'));
  expect(rowsOf(incidentOf(log))).toEqual([`${row} log.warning`]);
});

it.each([
  ['once', 1, 'healthy'],
  ['until the log ends', 30, 'failing'],
])('counts a connection that fails at debug level %s', (_, times, state) => {
  const line = (second, level, message) =>
    `time="${new Date(Date.UTC(2024, 2, 5, 8, 0, second)).toISOString()}" level=${level} msg="${message}"`;
  const failure = 'Still waiting for the Kubernetes API: dial tcp 192.0.2.1:6443: connect: connection refused';
  const failures = Array.from({ length: times }, (_, index) => line(30 * index + 1, 'debug', failure));
  const { state: found, causes } = incidentOf([line(0, 'info', 'Waiting for the kubelet'), ...failures]);
  expect([found, causes[0].code]).toEqual([state, 'net.refused']);
});

it("forgets kubeadm's failed checks once it has run again and worked", () => {
  const failed = ['$ kubeadm init', '\t[ERROR Swap]: running with swap on is not supported'];
  const worked = [
    '$ kubeadm init --ignore-preflight-errors=Swap',
    'Your Kubernetes control-plane has initialized successfully!',
  ];
  expect([incidentOf(failed).state, incidentOf([...failed, ...worked]).state]).toEqual(['failing', 'recovered']);
});

it("takes a terminal's old error for a warning, where a later command has ended well", () => {
  const failed = ['$ sysctl -p', 'sysctl: cannot stat /proc/sys/a: No such file or directory'];
  const later = ['$ kubeadm init', ...Array(300).fill('[certs] Generating a key')];
  const done = 'Your Kubernetes control-plane has initialized successfully!';
  expect([incidentOf([...failed, ...later]).state, incidentOf([...failed, ...later, done]).state]).toEqual([
    'failing',
    'degraded',
  ]);
});

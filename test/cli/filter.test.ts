import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packed } from '../host/packed';
import { INFRALOG, infralog } from './infralog';

const START = '2026-01-05 10:00:00,000 [salt.minion][INFO    ][1] Starting\n';
const ERROR = `\
2026-01-05 10:00:02,000 [salt.minion][ERROR   ][1] It broke
Traceback (most recent call last):
  File "a.py", line 1, in run
KeyError: 'port'
`;
const END = '2026-01-05 10:00:04,000 [salt.minion][INFO    ][1] Stopping\n';
const KLOG = `\
I0105 10:00:01.000000 1 round_trippers.go:463] PUT https://api/api/v1/namespaces/shop/pods/web-1
I0105 10:00:03.000000 1 round_trippers.go:574] Response Status: 409 Conflict in 2000 milliseconds
`;
const FILES = { 'minion.log': START + ERROR + END, 'kube.log': KLOG };

test('a traceback comes with its header, and a query may start with a minus', () => {
  expect(infralog('filter KeyError minion.log', FILES)).toEqual({ status: 0, stdout: ERROR, stderr: '' });
  expect(infralog('filter -KeyError minion.log --context 0', FILES).stdout).toBe(START + END);
});

test('a term about the whole log works on a compressed pipe', () => {
  expect(infralog('filter status:409 -', {}, { input: gzipSync(KLOG + END) }).stdout).toBe(KLOG);
});

test('it exits 1 when nothing matches, and 2 on a wrong query, option or path', () => {
  expect(infralog('filter absent minion.log', FILES)).toEqual({ status: 1, stdout: '', stderr: '' });
  expect(infralog('filter level:loud minion.log', FILES)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('\n  level:loud\n        ^^^^\n'),
  });
  expect(infralog('filter Starting gone.log minion.log', FILES)).toEqual({
    status: 2,
    stdout: `minion.log: ${START}`,
    stderr: 'infralog: cannot read gone.log: no such file\n',
  });
});

test.each([
  ['filter a minion.log --colour', '--colour'],
  ['filter -i broke minion.log', '-i'],
  ['filter broke -C 3 minion.log', '-C'],
])('`%s` is refused before anything is printed', (command, option) => {
  const stderr = expect.stringContaining(`unknown option '${option}'`);
  expect(infralog(command, FILES)).toEqual({ status: 2, stdout: '', stderr });
});

test('a file whose name starts with a dash is read', () => {
  expect(infralog('filter -- broke -x.log', { '-x.log': FILES['minion.log'] }).status).toBe(0);
});

test('a query that starts like -V does not ask for the version', () => {
  expect(infralog('filter -Volume kube.log', FILES).stdout).toBe(KLOG);
});

test('its help lists the terms', () => {
  expect(infralog('filter --help').stdout).toMatch(/^ +status: +an HTTP status/m);
});

test("a file's name is the source of the records that have no other", () => {
  const journal = 'Jan  5 10:00:00 n1 systemd[1]: Started the kubelet.\n';
  const files = { 'a/kubelet.log.1': KLOG, 'b/kubelet.log': journal, 'kubelet-proxy.log': KLOG };
  expect(infralog('filter source:kubelet . --count-by source', files).stdout).toMatch(/^2 {2}a.kubelet\.log\.1\n$/);
});

test.each([
  ['source:pg', '2  shop/db-0'],
  ['pod:shop/db-0', '2  shop/db-0'],
  ['code:log.error', '1  shop/db-0'],
])("in a bundle, %s finds a container's own log", (query, row) => {
  const files = {
    'b/cluster-resources/pods/logs/shop/db-0/pg.log': ['level=info msg=ready', 'level=error msg="disk on fire"'],
    'b/cluster-resources/pods/logs/shop/db-1/redis.log': ['level=info msg=ready'],
  };
  expect(infralog(`filter ${query} b --count-by pod`, files).stdout).toBe(`${row}\n`);
});

test('an archive that gave nothing is not taken for one without a match', () => {
  expect(infralog('filter a x.zip', { 'x.zip': packed('encrypted.zip') }).status).toBe(2);
});

test('context is counted in records, with a mark where some are left out', () => {
  const files = { 'a.log': ERROR + END + START + START + ERROR };
  expect(infralog('filter level:error a.log --context 1', files).stdout).toBe(`${ERROR + END}--\n${START + ERROR}`);
});

test("a folder's logs merge by time, also where one gives no year", () => {
  const records = infralog('filter level:info . --format json', FILES)
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(records.map(({ path, line }) => `${path.replace('./', '')}:${line}`)).toEqual([
    'minion.log:1',
    'kube.log:1',
    'minion.log:2',
    'kube.log:2',
    'minion.log:6',
  ]);
  expect(records[2]).toMatchObject({ endLine: 5, level: 'error', time: '2026-01-05 10:00:02,000', text: ERROR.trim() });
});

test('it counts records, but by status each exchange once', () => {
  expect(infralog('filter level:info minion.log kube.log --count-by level', FILES).stdout).toBe('4  info\n1  error\n');
  expect(infralog('filter level:info kube.log --count-by status', FILES).stdout).toBe('1  409\n');
});

test('a colour code reaches a pipe, and no other control does', () => {
  const input = 'a \x1b[31mred\x1b[0m \x1b]0;title\x07\n';
  expect(infralog('filter red -', {}, { input }).stdout).toBe('a \x1b[31mred\x1b[0m \ufffd]0;title\ufffd\n');
});

test('it prints before its input ends, and ends quietly when its reader leaves', async () => {
  const child = spawn(process.execPath, [INFRALOG, 'filter', 'Starting', '-']);
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  child.stdin.on('error', () => {}).write(START + END);
  expect(String(await once(child.stdout, 'data'))).toBe(START);
  child.stdout.destroy();
  child.stdin.write(START.repeat(1000));
  expect([(await once(child, 'close'))[0], stderr]).toEqual([0, '']);
});

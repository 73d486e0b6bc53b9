import { expect, test } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { UNPACED } from '../../../server/src/features/pace';
import { mergedView, shortNames } from '../../../server/src/features/views/merged';

const merge = (files) =>
  mergedView(
    Object.entries(files).map(([path, text]) => ({ path, log: logOf(text) })),
    UNPACED,
  );
const salt = (time, message) => `${time},000 [salt.minion][INFO    ][1] ${message}\n`;

test('records interleave by time, stay whole, and are read as coming from their logs', async () => {
  const { text } = await merge({
    '/master.log': salt('2026-01-05 10:00:00', 'a\nmore of a') + salt('2026-01-05 10:00:02', 'c'),
    '/web01.log': salt('2026-01-05 10:00:01', 'b'),
  });
  expect(text).toBe(`\
master  | 2026-01-05 10:00:00,000 [salt.minion][INFO    ][1] a
master  | more of a
web01   | 2026-01-05 10:00:01,000 [salt.minion][INFO    ][1] b
master  | 2026-01-05 10:00:02,000 [salt.minion][INFO    ][1] c`);
  expect([0, 2].map((line) => logOf(text).factsAt(line).source)).toEqual(['master', 'web01']);
});

test('klog takes its year from a log that has one, also across New Year', async () => {
  const { segments } = await merge({
    '/minion': salt('2019-01-01 00:00:01', 'second'),
    '/kubelet.log': 'I1231 23:59:59.000000 1 a.go:1] first\nI0101 00:00:02.000000 1 a.go:1] third\n',
  });
  expect(segments.map(({ log, sourceLine }) => [log, sourceLine])).toEqual([
    [1, 0],
    [0, 0],
    [1, 1],
  ]);
});

test('a log without times comes last, and the view says so', async () => {
  const { text, note } = await merge({ '/out.txt': '[ERROR   ] x\n', '/master': salt('2026-01-05 10:00:00', 'a') });
  expect([text.split('\n').at(-1), note]).toEqual([
    'out     | [ERROR   ] x',
    'There are no times in out, so those lines come last.',
  ]);
});

test('logs of one name are told apart by their folders', async () => {
  const text = salt('2026-01-05 10:00:00', 'a');
  expect((await merge({ '/web01/minion': text, '/db01/minion': text })).title).toBe('web01-minion and db01-minion');
});

test.each([
  [['/b/web01/var/log/salt/minion', '/b/db01/var/log/salt/minion'], 'web01-minion and db01-minion'],
  [['/b/web01/log/minion', '/b/db01/log/minion', '/b/db01/log/master'], 'web01-minion, db01-minion and master'],
  [
    [1, 2].map((node) => `/b/sosreport-of-the-production-cluster-in-the-west-node${node}/var/log/messages`),
    'node1-messages and node2-messages',
  ],
  [['/b/minion.log', '/b/minion.txt'], 'minion-1 and minion-2'],
])('of %j the part that differs is kept', async (paths, title) => {
  const files = paths.map((path) => [path, salt('2026-01-05 10:00:00', 'a')]);
  expect((await merge(Object.fromEntries(files))).title).toBe(title);
});

test.each([
  [{ 'a/current.log': 'etcd', 'b/current.log': 'coredns' }, ['etcd', 'coredns']],
  [{ 'a/current.log': 'etcd', 'a/previous.log': 'etcd' }, ['etcd-current', 'etcd-previous']],
  [{ 'shop/pods.json': 'objects', 'shop/events.json': 'objects' }, ['objects-pods', 'objects-events']],
  [{ 'kubelet.log': 'kubelet', 'kubelet.1.log': 'kubelet' }, ['kubelet', 'kubelet-1']],
])('in a bundle, %j go by their programs, and by their files too where a folder has several', (programs, names) => {
  expect(shortNames(Object.entries(programs).map(([path, program]) => ({ path: `/b/${path}`, program })))).toEqual(
    names,
  );
});

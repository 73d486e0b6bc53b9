import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { every, inOrder, klog, working } from '../incident/judged';
import { infralog } from './infralog';

const GOOD = inOrder(working(0, 120), every(30, 0, 120, 'E', 'The cache is stale'));
const FILES = {
  'good/app.log.gz': gzipSync(GOOD.join('\n')),
  'quiet/app.log': working(0, 120),
  'now/app.log': [...GOOD, klog(121, 'I', 'Using the fallback with password=Zq7vK2mXw9pLr4Tb')],
  'notes.txt': ['buy milk'],
};

it.each(['text', 'markdown', 'json'])('lists what is new as %s, without its secrets', (format) => {
  const { stdout } = infralog(`check --baseline good now --format ${format}`, FILES);
  expect(stdout).toContain('Using the fallback with password=<masked>');
  expect(stdout).not.toContain('Zq7vK2');
});

it('takes several baselines, and adds to the JSON', () => {
  const { stdout, stderr } = infralog('check --baseline good --baseline quiet now --format json', FILES);
  const { incident, baseline } = JSON.parse(stdout);
  expect(stderr).toBe('');
  expect(incident.causes).toMatchObject([{ standing: 'routine', baseline: { status: 'usual' } }]);
  expect(baseline).toMatchObject({ sharedSources: 1, newMessages: [{ level: 'info', count: 1, line: 67 }] });
});

it.each([
  ['missing', 2, /cannot read missing/],
  ['notes.txt', 1, /baseline holds no log/],
])('still reports the logs when the baseline is %s', (baseline, exitCode, message) => {
  const { status, stdout, stderr } = infralog(`check --baseline ${baseline} now`, FILES);
  expect([status, stderr]).toEqual([exitCode, expect.stringMatching(message)]);
  expect(stdout).toMatch(/failing\. The cache is stale/);
});

it('refuses to read standard input twice', () => {
  expect(infralog('check --baseline - -')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/cannot be both/),
  });
});

import { expect, it } from 'vitest';
import { analyse, klog, salt, state } from './lines';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

it.each([
  ['lists', `salt/job/20240305080000000001/ret/web01\t{"return":${'[1,'.repeat(20_000)}`],
  ['objects', `{\n "a_|-": ${'{"a":1,"b":'.repeat(20_000)}\n}`],
])('reads on after JSON with %s nested deeper than the call stack', (_, text) => {
  expect(analyse(text, klog('disk on fire', { level: 'E' })).problems).toMatchObject([{ headline: 'disk on fire' }]);
});

it('fails a state with more failed commands than a call takes arguments', () => {
  const [running, executing, ...end] = state(7, 'a', { fails: true });
  const command = salt(7, "Command 'a' failed with return code: 1", {
    level: 'ERROR',
    logger: 'salt.loaded.int.module.cmdmod',
  });
  expect(
    analyse(
      running,
      executing,
      times(150_000, () => command),
      end,
    ).jobs,
  ).toMatchObject([{ outcome: 'failed' }]);
});

it('keeps every request past 512 open ones, and says so', () => {
  const { exchanges, notes } = analyse(
    times(600, (index) => klog(`GET https://api.example.test/api/v1/nodes/n${index}`)),
  );
  expect([exchanges.length, notes]).toEqual([600, [expect.stringContaining('More than 512 requests')]]);
});

it('keeps every record past 1,024 sources', () => {
  const log = times(1100, (index) => `[pod/web-${index}/app] ${klog('disk on fire', { level: 'E' })}`);
  expect(analyse(log).problems).toMatchObject([{ count: 1100 }]);
});

it('keeps every job past 256 that have not returned', () => {
  const jid = (index) => `20240305080000${String(index).padStart(6, '0')}`;
  const log = times(300, (index) => salt(index + 1, `Starting a new job ${jid(index)} with PID ${index + 1}`));
  expect(analyse(log).jobs.map((job) => job.jid)).toEqual(times(300, jid).split('\n'));
});

it('reads a record past 500,000 lines as separate lines, and says so', () => {
  const { notes, problems } = analyse(
    salt(7, 'stdout:'),
    times(500_001, () => 'x'),
    salt(7, 'disk on fire', { level: 'ERROR' }),
  );
  expect(notes).toEqual([expect.stringContaining('The record at line 1 is too long')]);
  expect(problems).toMatchObject([{ mark: { line: 500_002 } }]);
});

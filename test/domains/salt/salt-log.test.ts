import { describe, expect, it } from 'vitest';
import { fixture } from '../../analysis/fixtures';
import { analyse, salt, state } from '../lines';

const [A, B] = ['20240305080000000001', '20240305080000000002'];
const DAEMON = 100;
const executing = (jid, call = 'state.apply') => salt(DAEMON, `User root Executing command ${call} with jid ${jid}`);
const starting = (pid, jid) => salt(pid, `Starting a new job ${jid ? `${jid} ` : ''}with PID ${pid}`);
const returning = (pid, jid) => salt(pid, `Returning information for job: ${jid}`);
const jobsOf = (...lines) =>
  analyse(...lines).jobs.map(({ origin, jid, outcome, guessed, states }) =>
    [origin, jid, outcome, guessed && 'guessed', ...states.map(({ name }) => name)].filter(Boolean).join(' '),
  );

describe("a minion's jobs", () => {
  it('says `returned`, not `succeeded`, where the log does not hold the return', () => {
    const end = salt(7, `Returning information for job: ${A}`, { ms: 2500 });
    expect(analyse(executing(A), starting(7, A), state(7, 'a'), end).jobs).toMatchObject([
      { jid: A, function: 'state.apply', user: 'root', pid: 7, line: 0, returnLine: 6, ms: 2500, outcome: 'returned' },
    ]);
  });

  it('keeps overlapping jobs apart by PID', () => {
    expect(
      jobsOf(
        executing(A),
        executing(B),
        starting(8, B),
        starting(7, A),
        state(7, 'a', { fails: true }),
        state(8, 'b'),
        returning(7, A),
      ),
    ).toEqual([`minion ${A} failed a`, `minion ${B} unfinished b`]);
  });

  it('corrects the order of arrival by the return, where an old start names no jid', () => {
    expect(
      jobsOf(
        executing(A),
        executing(B),
        starting(8),
        starting(7),
        state(8, 'b'),
        state(7, 'a'),
        returning(8, B),
        returning(7, A),
      ),
    ).toEqual([`minion ${A} returned a`, `minion ${B} returned b`]);
  });

  it('calls every job a guess that only the order of arrival has placed', () => {
    expect(jobsOf(executing(A), executing(B), starting(8), starting(7), state(8, 'x'), state(7, 'y'))).toEqual([
      `minion ${A} unfinished guessed x`,
      `minion ${B} unfinished guessed y`,
    ]);
  });

  it('does not add to a job that died when its PID is used again', () => {
    expect(
      jobsOf(executing(A), starting(7, A), state(7, 'a'), executing(B), starting(7, B), state(7, 'b'), returning(7, B)),
    ).toEqual([`minion ${A} unfinished a`, `minion ${B} returned b`]);
  });

  it('follows threads that take turns', () => {
    const job = (jid, name) => [executing(jid), starting(DAEMON), ...state(DAEMON, name), returning(DAEMON, jid)];
    expect(jobsOf(job(A, 'a'), job(B, 'b'))).toEqual([`minion ${A} returned a`, `minion ${B} returned b`]);
  });

  it('gives the states of overlapping threads to neither job', () => {
    const starts = [executing(A), starting(DAEMON), executing(B), starting(DAEMON)];
    expect(jobsOf(starts, state(DAEMON, 'x'), returning(DAEMON, A), returning(DAEMON, B))).toEqual([
      `minion ${A} returned guessed`,
      `minion ${B} returned guessed`,
      'threads returned guessed x',
    ]);
  });

  it('gives a schedule the next new process, and the return that the daemon logs', () => {
    expect(jobsOf(salt(DAEMON, 'Running scheduled job: converge'), state(7, 'a'), returning(DAEMON, 'req'))).toEqual([
      'schedule returned a',
    ]);
  });

  it("does not give salt-call's states to one of Salt's own schedules", () => {
    expect(analyse(salt(DAEMON, 'Running scheduled job: __mine_interval'), state(7, 'a')).jobs).toMatchObject([
      { origin: 'schedule', routine: true, states: [] },
      { origin: 'call', routine: false, states: [{ name: 'a' }] },
    ]);
  });

  it('tells two runs of salt-call with one PID apart by the hours between them', () => {
    expect(jobsOf(state(7, 'a'), state(7, 'b', { ms: 7_200_000 }))).toEqual(['call returned a', 'call returned b']);
  });

  it('reports a job that a restart cut off', () => {
    const log = analyse(
      executing(A),
      starting(7, A),
      state(7, 'a').slice(0, 2),
      salt(200, 'Setting up the Salt Minion "web01"'),
    );
    expect(log.jobs).toMatchObject([{ jid: A, outcome: 'failed', states: [{ name: 'a', result: null }] }]);
    expect(log.problems).toMatchObject([{ code: 'salt.job-cut-off' }]);
  });

  it('takes that back when the job outlives its daemon and returns', () => {
    const log = analyse(executing(A), starting(7, A), salt(200, 'Setting up the Salt Minion "web01"'), returning(7, A));
    expect(log).toMatchObject({ jobs: [{ outcome: 'returned' }], problems: [] });
  });

  it('finds in a real log the states that failed by themselves; those they block are not logged', () => {
    const [job] = analyse(fixture('salt-minion-deploy')).jobs;
    expect([job.jid, job.outcome]).toEqual(['20261225035251605157', 'failed']);
    expect(job.states.filter(({ result }) => result === false).map((state) => state.function)).toEqual([
      'cmd.run',
      'file.managed',
    ]);
  });
});

describe("a master's jobs", () => {
  it('lists who answered', () => {
    const log = analyse(
      salt(1, `User sudo_kim Published command test.ping with jid ${A}`),
      salt(1, `User root Published command saltutil.find_job with jid ${B}`),
      salt(2, `Got return from web01 for job ${A}`),
      salt(3, `Got return from db01 for job ${A}`),
    );
    expect(log.jobs).toMatchObject([
      {
        origin: 'master',
        jid: A,
        user: 'sudo_kim',
        outcome: 'returned',
        returns: [{ minion: 'web01' }, { minion: 'db01' }],
      },
      { jid: B, routine: true, outcome: 'unfinished' },
    ]);
  });

  it('names an orchestration by its last line', () => {
    expect(jobsOf(state(9, 'deploy', { call: 'salt.state', fails: true }), salt(9, `Runner completed: ${A}`))).toEqual([
      `runner ${A} failed deploy`,
    ]);
  });
});

describe('states', () => {
  const again = salt(7, 'State result does not match retry until value, state will be re-run in 2 seconds');

  it('merges attempts into one state, which is no failure once it has passed', () => {
    const log = analyse(state(7, 'a', { fails: true }), again, state(7, 'a', { fails: true }), again, state(7, 'a'));
    expect(log.jobs).toMatchObject([{ outcome: 'returned', states: [{ result: true, attempts: 3, ms: 30 }] }]);
    expect(log.problems).toMatchObject([{ kind: 'backoff', severity: 'info', recovered: true, delays: [2] }]);
  });

  it('fails a state whose last attempt failed', () => {
    const log = analyse(state(7, 'a', { fails: true }), again, state(7, 'a', { fails: true }));
    expect(log.jobs).toMatchObject([{ outcome: 'failed', states: [{ result: false, attempts: 2 }] }]);
    expect(log.problems).toMatchObject([{ code: 'salt.state-failed', severity: 'error', recovered: false }]);
  });

  it('merges mod_watch into its state, and takes its result', () => {
    const log = analyse(
      state(7, 'nginx', { call: 'service.running' }),
      state(7, 'nginx', { call: 'service.mod_watch', fails: true }),
    );
    expect(log.jobs[0].states).toMatchObject([{ function: 'service.running', result: false, line: 0, endLine: 7 }]);
  });

  it('keeps two states of one name apart, and does not take the second for the recovery of the first', () => {
    const log = analyse(
      state(7, 'nginx', { call: 'pkg.installed', fails: true }),
      state(7, 'nginx', { call: 'service.running' }),
    );
    expect(log.jobs[0].states.map(({ result }) => result)).toEqual([false, true]);
    expect(log.problems).toMatchObject([{ severity: 'error', recovered: false }]);
  });

  it.each(['health [http] - ok', 'echo one\necho two'])('reads the name %j', (name) => {
    expect(analyse(state(7, name)).jobs[0].states).toMatchObject([{ name, result: true }]);
  });

  it('fails a state of an unknown function, which never completes', () => {
    const error = salt(7, "State 'no.such' was not found in SLS 'web'", { level: 'ERROR', logger: 'salt.state' });
    expect(analyse(state(7, 'a')[0], error, state(7, 'b')).jobs[0].states.map(({ result }) => result)).toEqual([
      false,
      true,
    ]);
  });
});

it.each([
  [
    'a command that only has an alarming name',
    salt(1, "Executing command 'systemctl reset-failed' in directory '/root'"),
  ],
  ['a job that the log ends in', salt(1, 'User root Executing command state.apply with jid 20240305080000000001')],
  [
    'a return with retcode 0',
    'salt/job/20240305080000000001/ret/web01\t{"fun": "cmd.run", "success": true, "retcode": 0}',
  ],
])('finds no problem in %s', (_, line) => {
  expect(analyse(line)).toMatchObject({ recognised: true, problems: [] });
});

it('does not fail a state for an error in the reload of modules after it', () => {
  const [running, executing, result, completed] = state(1, 'curl');
  const reload = salt(1, 'Error encountered during module reload. Modules were not reloaded.', {
    level: 'ERROR',
    logger: 'salt.state',
  });
  expect(analyse(running, executing, result, reload, completed).jobs[0].states).toMatchObject([{ result: true }]);
});

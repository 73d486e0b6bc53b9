import { describe, expect, it } from 'vitest';
import { originOf } from '../../../server/src/domains/salt/domain';
import { reasonOf } from '../../../server/src/domains/salt/state-reason';
import { analyse, salt, state } from '../lines';
import { alarmsIn, block, critical, error, incidentOf } from './rows';

const JID = '20240305080000000001';

const setUp = (minion, ms) => salt(1, `Setting up the Salt Minion "${minion}"`, { ms });

describe('states', () => {
  it('nests what a requisite blocked, and ranks last what was blocked from outside the paste', () => {
    const out = [
      ...block('wheels', 'One or more requisite failed: build.libjpeg'),
      ...block('owner', 'No such group'),
      ...block('home', 'One or more requisite failed: app.owner'),
      ...block('profile', 'One or more requisite failed: app.home'),
    ];
    expect(alarmsIn({ out })).toMatchObject([
      {
        code: 'salt.state-failed',
        id: 'owner',
        blocked: 2,
        effects: [
          {
            code: 'salt.state-blocked',
            requisite: 'owner',
            failing: ['local/pkg.installed home', 'local/pkg.installed profile'],
          },
        ],
      },
      { code: 'salt.state-blocked', requisite: 'build.libjpeg', isShown: false },
    ]);
  });

  it('makes one row of the states that a broken package manager fails, with all that they block', () => {
    const apt = 'Problem encountered installing package(s). Additional info follows:';
    const failed = (id) => [
      ...block(id, apt),
      '              errors:',
      `                  - Running scope as unit: run-${id}.scope`,
      '                    E: Could not get lock /var/lib/dpkg/lock',
    ];
    const out = [...failed('git'), ...failed('nginx'), ...block('site', 'One or more requisite failed: web.nginx')];
    expect(alarmsIn({ out })).toMatchObject([
      {
        code: 'salt.state-failed',
        id: 'git',
        others: 1,
        blocked: 1,
        reason: 'E: Could not get lock /var/lib/dpkg/lock',
        effects: [{ code: 'salt.state-blocked', requisite: 'nginx' }],
      },
    ]);
  });

  it('keeps states apart whose reasons differ or say little', () => {
    const missing = (id) => block(id, `Source file salt://${id} was not found`);
    expect(
      alarmsIn({ out: [...missing('a'), ...missing('b'), ...block('c', 'Failed'), ...block('d', 'Failed')] }),
    ).toHaveLength(4);
  });

  it("makes one row of salt-call's failed command, logged comment and printed state", () => {
    const out = [
      "[ERROR   ] Command 'systemctl' failed with return code: 1",
      '[ERROR   ] retcode: 1',
      '[ERROR   ] Job for nginx.service failed.',
      'local:',
      ...block('nginx', 'Job for nginx.service failed.', 'service.running'),
    ];
    expect(alarmsIn({ out })).toMatchObject([
      { code: 'salt.state-failed', id: 'nginx', reason: 'Job for nginx.service failed.', effects: [] },
    ]);
  });

  it("makes one row of a state whose name holds each minion's own", () => {
    const out = ['web01', 'web02'].flatMap((minion) => [`${minion}:`, ...block(`/etc/ssl/${minion}.pem`, 'No source')]);
    expect(alarmsIn({ out })).toMatchObject([
      {
        code: 'salt.state-failed',
        failing: ['web01', 'web02'].map((minion) => `${minion}/pkg.installed /etc/ssl/${minion}.pem`),
      },
    ]);
  });

  it("makes one row of such a state in two files, of which only one knows the minion's name", () => {
    const fails = (ms) => state(7, 'renew web01', { fails: true, ms });
    expect(alarmsIn({ first: [setUp('web01'), ...fails(0)], second: fails(9000) })).toHaveLength(1);
  });

  it('tells two states of one ID apart by their functions', () => {
    const out = [
      ...block('ntp', 'No such package'),
      ...block('ntp', 'One or more requisite failed: time.ntp', 'service.running'),
    ];
    expect(alarmsIn({ out })).toMatchObject([
      { function: 'pkg.installed', effects: [{ code: 'salt.state-blocked', requisite: 'ntp (pkg.installed)' }] },
    ]);
  });

  it('gives the reason why a state module did not load', () => {
    const out = [
      ...block('ntp', "State 'service.running' was not found in SLS 'time'", 'service.running'),
      "              Reason: 'service' __virtual__ returned False: no init system",
    ];
    expect(alarmsIn({ out })).toMatchObject([{ code: 'salt.state-failed', id: 'ntp', reason: 'no init system' }]);
  });

  it('takes no empty key at the end of some changes for a minion', () => {
    const out = [
      'web01:',
      ...block('git', 'It is not installed'),
      '     Changes:',
      '              less:',
      '                  ----------',
      '                  old:',
      '  Name: sed - Function: pkg.installed - Result: Failed',
    ];
    expect(analyse(out).jobs.map(({ minion, states }) => [minion, states.length])).toEqual([['web01', 2]]);
  });

  it('knows that a state failed although Salt reloads its modules before it completes', () => {
    const log = state(7, 'git', { fails: true });
    log.splice(3, 0, salt(7, 'Loading fresh modules for state activity', { logger: 'salt.state' }));
    expect(alarmsIn({ log })).toMatchObject([{ code: 'salt.state-failed', name: 'git', reason: 'It did not work' }]);
  });
});

it('reads the result that a minion logs at debug level after it has returned', () => {
  const job = (success, retcode) => [
    salt(7, `Starting a new job ${JID} with PID 7`),
    salt(7, 'LazyLoaded cmd.run', { level: 'DEBUG' }),
    salt(7, `Returning information for job: ${JID}`),
    salt(7, `minion return: {'success': ${success}, 'retcode': ${retcode}, 'jid': '${JID}'}`, { level: 'DEBUG' }),
  ];
  const outcomes = (log) => analyse(log).jobs.map(({ outcome }) => outcome);
  expect([job('False', 1), job('True', 0), job('True', 0).slice(0, 3)].flatMap(outcomes)).toEqual([
    'failed',
    'succeeded',
    'returned',
  ]);
});

it("recognises a bare traceback only if it goes through Salt's modules", () => {
  const through = (module) => [
    'Traceback (most recent call last):',
    `  File "C:\\bin\\lib\\site-packages\\${module}\\scripts.py", line 191, in main`,
    '    import win32api',
    'ImportError: DLL load failed',
  ];
  expect(alarmsIn({ log: through('salt') })).toMatchObject([
    { code: 'salt.exception', exception: 'ImportError: DLL load failed' },
  ]);
  expect(incidentOf({ log: through('basalt') }).state).toBe('unknown');
});

describe('a minion that asks whether its master responds', () => {
  const asks = error('Error while bringing up minion for multi-master. Is master at conf2 responding?');

  it('is told to test the port where nothing else is known', () => {
    expect(incidentOf({ minion: [asks] }).causes).toMatchObject([
      { code: 'salt.master-unreachable', command: 'nc -zv conf2 4506', explanation: expect.stringContaining('4505') },
    ]);
  });

  it.each([
    ['salt.master-key', 'The master key has changed, the salt master could have been subverted'],
    ['salt.key-pending', 'The Salt Master has cached the public key for this node'],
    ['salt.bad-answer', 'Got a bad pillar from master, type str, expecting dict: '],
  ])('is not told so where %s shows that the master answers', (code, message) => {
    const effect = { code: 'salt.master-unreachable', command: null, explanation: expect.not.stringContaining('4505') };
    expect(incidentOf({ minion: [error(message), asks] }).causes).toMatchObject([{ code, effects: [effect] }]);
  });
});

it('blames a pending key for a minion that cannot connect', () => {
  const minion = [
    error('The Salt Master has cached the public key for this node'),
    error('Minion unable to successfully connect to a Salt Master.', { ms: 10_000 }),
  ];
  expect(alarmsIn({ minion })).toMatchObject([
    { code: 'salt.key-pending', effects: [{ code: 'salt.master-unreachable' }] },
  ]);
});

it("recognises a console log by Salt's padded levels together with one of its words", () => {
  expect(incidentOf({ log: ['[ERROR   ] The beacon list is no list'] }).state).toBe('failing');
  expect(incidentOf({ log: ['[ERROR   ] The shopping list is no list'] }).state).toBe('unknown');
  expect(incidentOf({ log: ['ERROR: The beacon list is no list'] }).state).toBe('unknown');
});

it('reads a header whose logger is padded to a long name', () => {
  const started = `2024-03-05 08:00:00,000 [${'salt.minion'.padEnd(70)}][INFO    ] Starting a new job ${JID} with PID 7`;
  expect(analyse(started).formats).toEqual(['salt']);
});

it('finds a requisite that an old release printed as a dictionary', () => {
  const out = [...block('ntp', 'Gone'), ...block('sync', "One or more requisite failed: {'time.ntp': 'Gone'}")];
  expect(alarmsIn({ out })).toMatchObject([{ id: 'ntp', effects: [{ code: 'salt.state-blocked', requisite: 'ntp' }] }]);
});

describe("a master's log beside its minions'", () => {
  const silent = (minion) => [`${minion}:`, '    Minion did not return. [No response]'];
  const silence = (minion) => ({ code: 'salt.no-return', why: 'no response', failing: [minion] });
  const pending = salt(2, 'New public key for db01 placed in pending');
  const waiting = [setUp('db01'), error('The Salt Master has cached the public key for this node')];

  it('tells a pending key once', () => {
    expect(alarmsIn({ master: [pending], minion: waiting })).toMatchObject([
      { code: 'salt.key-pending', failing: ['db01'], effects: [] },
    ]);
  });

  it("ends the minion's wait when the master accepts that minion", () => {
    const accepting = (minion) => ({
      master: [salt(2, `Authentication accepted from ${minion}`, { ms: 9000 })],
      minion: waiting,
    });
    expect(incidentOf(accepting('db01')).causes).toMatchObject([{ code: 'salt.key-pending', standing: 'recovered' }]);
    expect(alarmsIn(accepting('db02'))).toMatchObject([{ code: 'salt.key-pending', failing: ['db01'] }]);
  });

  it("explains a minion's rejection by the master's reason", () => {
    const master = [error('Authentication attempt from db01 failed, the public keys did not match.')];
    const minion = [setUp('db01'), critical("The Salt Master has rejected this minion's public key!")];
    expect(alarmsIn({ master, minion })).toMatchObject([
      {
        code: 'salt.key-refused',
        side: 'master',
        failing: ['db01'],
        effects: [{ code: 'salt.key-refused', side: 'minion' }],
      },
    ]);
  });

  it.each([
    ['salt.return-lost', [error(`The minion failed to return the job information for job ${JID}.`)]],
    ['salt.job-cut-off', [salt(1, `Executing command test.sleep with jid ${JID}`), setUp('db01')]],
    ['salt.stopped', [salt(1, 'Shutting down the Salt Minion')]],
  ])('explains the silence of that minion, and of no other, by: %s', (code, lines) => {
    const minion = [setUp('db01'), ...lines];
    expect(alarmsIn({ minion, out: silent('db01') })).toMatchObject([{ code, effects: [silence('db01')] }]);
    expect(alarmsIn({ minion, out: silent('db02') })).toContainEqual(expect.objectContaining(silence('db02')));
  });

  it('blames no failed state for a silence', () => {
    const minion = [setUp('db01'), ...state(7, 'git', { fails: true })];
    expect(alarmsIn({ minion, out: silent('db01') })).toContainEqual(expect.objectContaining(silence('db01')));
  });

  it('ends a silence by a return in the next file', () => {
    const earlier = [salt(2, `jid ${JID} minions {'db01'} did not return in time`)];
    const later = [salt(2, `Got return from db01 for job ${JID}`, { ms: 9000 })];
    expect(incidentOf({ 'master.1': earlier, master: later }).causes.map(({ standing }) => standing)).toEqual([
      'recovered',
    ]);
  });

  it("ends a state's failure in the next file of that minion, and not in another minion's", () => {
    const [fails, passes] = [state(7, 'git', { fails: true }), state(8, 'git', { ms: 9000 })];
    expect(incidentOf({ 'a/salt/minion.1': fails, 'a/salt/minion': passes }).causes).toMatchObject([
      { standing: 'recovered' },
    ]);
    expect(
      alarmsIn({ 'a/salt/minion': fails, 'b/salt/minion': [...state(8, 'jq', { fails: true }), ...passes] }),
    ).toContainEqual(expect.objectContaining({ code: 'salt.state-failed', name: 'git' }));
  });

  it('finds the pillar error that the master withheld from its minion', () => {
    const master = [
      critical("Rendering SLS 'db' failed, render error:", { logger: 'salt.pillar' }),
      'division by zero',
    ];
    const out = [
      'db01:',
      '    Data failed to compile:',
      '----------',
      '    Pillar failed to render with the following messages:',
      '----------',
      "    Rendering SLS 'db' failed. Please see master log for details.",
    ];
    expect(alarmsIn({ master, out })).toMatchObject([
      {
        code: 'salt.pillar-failed',
        sls: 'db',
        cause: 'division by zero',
        effects: [{ code: 'salt.pillar-failed', sls: 'db', failing: ['db01'] }],
      },
    ]);
  });
});

it.each([
  ['m1/var/log/salt/master.2.gz', { series: 'm1/var/log/salt/master', program: 'salt-master', subject: null }],
  ['salt\\minion', { series: 'salt\\minion', program: 'salt-minion', subject: null }],
  ['salt/minion-db01.log', undefined],
  ['git/master', undefined],
])('knows whose log %s is', (path, origin) => {
  expect(originOf(path)).toEqual(origin);
});

it("takes a command's reason from neither a warning nor a count of no errors", () => {
  const stderr = 'warning: unable to read the settings\nchecked 14 files, 0 errors\nthe disk went away';
  expect(reasonOf({ comment: '', exitCode: 1, stderr })).toBe('exit 1: the disk went away');
});

it.each(['Connection closed by 192.0.2.7 port 40022 [preauth]', 'ssh: /usr/bin/ssh /etc/ssh'])(
  'does not take the output %j for a failure of salt-ssh',
  (output) => {
    expect(analyse("$ salt web01 cmd.run 'true'", 'web01:', `    ${output}`)).toMatchObject({
      jobs: [{ minion: 'web01', outcome: 'returned' }],
      problems: [],
    });
  },
);

it('does not take a build log for Salt because it pads its levels and names the branch master', () => {
  expect(incidentOf({ out: ['[INFO    ] Checked out branch master', '[ERROR   ] 3 tests failed'] }).state).toBe(
    'unknown',
  );
});

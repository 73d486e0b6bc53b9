import { describe, expect, it } from 'vitest';
import { originOf } from '../../../server/src/domains/salt/domain';
import { reasonOf } from '../../../server/src/domains/salt/state-reason';
import { analyse, salt, state } from '../lines';
import { block, critical, error, incidentOf, rowsOf } from './rows';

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
    expect(rowsOf({ out })).toEqual([
      'State owner (pkg.installed) failed: No such group; it blocks 2 other states',
      '  States home and profile were not run: their requisite owner failed',
      'State wheels was not run: its requisite build.libjpeg failed, which this log does not show',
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
    expect(rowsOf({ out })).toEqual([
      'State git (pkg.installed) and 1 other failed: E: Could not get lock /var/lib/dpkg/lock; it blocks 1 other state',
      '  State site was not run: its requisite nginx failed',
    ]);
  });

  it('keeps states apart whose reasons differ or say little', () => {
    const missing = (id) => block(id, `Source file salt://${id} was not found`);
    expect(
      rowsOf({ out: [...missing('a'), ...missing('b'), ...block('c', 'Failed'), ...block('d', 'Failed')] }),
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
    expect(rowsOf({ out })).toEqual(['State nginx (service.running) failed: Job for nginx.service failed.']);
  });

  it("makes one row of a state whose name holds each minion's own", () => {
    const out = ['web01', 'web02'].flatMap((minion) => [`${minion}:`, ...block(`/etc/ssl/${minion}.pem`, 'No source')]);
    expect(rowsOf({ out })).toEqual(['State /etc/ssl/web02.pem (pkg.installed) failed on web01 and web02: No source']);
  });

  it("makes one row of such a state in two files, of which only one knows the minion's name", () => {
    const fails = (ms) => state(7, 'renew web01', { fails: true, ms });
    expect(rowsOf({ first: [setUp('web01'), ...fails(0)], second: fails(9000) })).toHaveLength(1);
  });

  it('tells two states of one ID apart by their functions', () => {
    const out = [
      ...block('ntp', 'No such package'),
      ...block('ntp', 'One or more requisite failed: time.ntp', 'service.running'),
    ];
    expect(rowsOf({ out })[1]).toBe('  State ntp was not run: its requisite ntp (pkg.installed) failed');
  });

  it('gives the reason why a state module did not load', () => {
    const out = [
      ...block('ntp', "State 'service.running' was not found in SLS 'time'", 'service.running'),
      "              Reason: 'service' __virtual__ returned False: no init system",
    ];
    expect(rowsOf({ out })).toEqual(['State ntp (service.running) failed: no init system']);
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
    expect(rowsOf({ log })).toEqual(['State git (cmd.run) failed: It did not work']);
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
  expect(incidentOf({ log: through('salt') }).verdict).toContain('DLL load failed');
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
  expect(rowsOf({ minion })).toEqual(["The master has not accepted this minion's key", '  The master does not answer']);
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
  expect(rowsOf({ out })[1]).toBe('  State sync was not run: its requisite ntp failed');
});

describe("a master's log beside its minions'", () => {
  const silent = (minion) => [`${minion}:`, '    Minion did not return. [No response]'];
  const pending = salt(2, 'New public key for db01 placed in pending');
  const waiting = [setUp('db01'), error('The Salt Master has cached the public key for this node')];

  it('tells a pending key once', () => {
    expect(rowsOf({ master: [pending], minion: waiting })).toEqual(['The key of db01 waits to be accepted']);
  });

  it("ends the minion's wait when the master accepts that minion", () => {
    const accepting = (minion) => ({
      master: [salt(2, `Authentication accepted from ${minion}`, { ms: 9000 })],
      minion: waiting,
    });
    expect(rowsOf(accepting('db01'))).toEqual([]);
    expect(rowsOf(accepting('db02'))).toEqual(['The key of db01 waits to be accepted']);
  });

  it("explains a minion's rejection by the master's reason", () => {
    const master = [error('Authentication attempt from db01 failed, the public keys did not match.')];
    const minion = [setUp('db01'), critical("The Salt Master has rejected this minion's public key!")];
    expect(rowsOf({ master, minion })).toEqual([
      'The master refuses db01: its key does not match the one that the master holds under that id',
      "  The master has rejected this minion's key",
    ]);
  });

  it.each([
    [
      `The return of job ${JID} did not reach the master`,
      [error(`The minion failed to return the job information for job ${JID}.`)],
    ],
    [
      `test.sleep ${JID} never returned: the minion restarted`,
      [salt(1, `Executing command test.sleep with jid ${JID}`), setUp('db01')],
    ],
    ['The minion db01 was shut down', [salt(1, 'Shutting down the Salt Minion')]],
  ])('explains the silence of that minion, and of no other, by: %s', (headline, lines) => {
    const minion = [setUp('db01'), ...lines];
    expect(rowsOf({ minion, out: silent('db01') })).toEqual([headline, '  db01 did not return: no response']);
    expect(rowsOf({ minion, out: silent('db02') })).toContain('db02 did not return: no response');
  });

  it('blames no failed state for a silence', () => {
    const minion = [setUp('db01'), ...state(7, 'git', { fails: true })];
    expect(rowsOf({ minion, out: silent('db01') })).toContain('db01 did not return: no response');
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
    expect(rowsOf({ 'a/salt/minion.1': fails, 'a/salt/minion': passes })).toEqual([]);
    expect(
      rowsOf({ 'a/salt/minion': fails, 'b/salt/minion': [...state(8, 'jq', { fails: true }), ...passes] }),
    ).toContain('State git (cmd.run) failed: It did not work');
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
    expect(rowsOf({ master, out })).toEqual([
      'Pillar SLS db does not render: division by zero',
      "  Pillar SLS db does not render for db01; the master's log says why",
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
    expect(rowsOf({ out: ["$ salt web01 cmd.run 'true'", 'web01:', `    ${output}`] })).toEqual([]);
  },
);

it('does not take a build log for Salt because it pads its levels and names the branch master', () => {
  expect(incidentOf({ out: ['[INFO    ] Checked out branch master', '[ERROR   ] 3 tests failed'] }).state).toBe(
    'unknown',
  );
});

import { describe, expect, it } from 'vitest';
import { analyse, salt } from '../lines';
import { block, incidentOf } from './rows';

const JID = '20240305080000000001';
const MINUTE = 60_000;
const NONZERO = 'ERROR: Minions returned with non-zero exit code';

const logged = (ms, level, logger, message) => salt(7, message, { level, logger, ms });
const summary = (minion, failed = 0) => [
  `Summary for ${minion}`,
  '------------',
  'Succeeded: 1',
  `Failed:    ${failed}`,
];
/** A run that prints only its summary, or one state that started at a time of day. */
const passes = (minion, started) => [
  `${minion}:`,
  ...(started
    ? [`  Name: motd - Function: file.managed - Result: Clean - Started: ${started} - Duration: 1.0 ms`]
    : []),
  ...summary(minion),
];
const fails = (minion, comment) => [`${minion}:`, ...block('nginx', comment), ...summary(minion, 1)];
const silent = (minion) => [`${minion}:`, '    Minion did not return. [No response]'];
const apply = (...output) => ["$ salt '*' state.apply", ...output.flat()];
const ping = (...output) => ["$ salt '*' test.ping", ...output.flat()];

const isOver = ({ standing }) => standing === 'recovered' || standing === 'stopped';
const told = (cause) =>
  [cause.code, isOver(cause) ? 'over' : 'lasts', ...cause.effects.map(({ code }) => code)].join(' ');
const causesOf = (logs) => incidentOf(logs).causes.map(told);

describe('within a transcript', () => {
  const failed = ['$ salt web01 state.apply web', NONZERO, ...fails('web01', 'No such package')];

  it.each([
    ["salt -t 5 'web*' state.sls web queue=True", 'over'],
    ['salt web01 state.apply db', 'lasts'],
    ['salt web01 state.apply', 'lasts'],
  ])('after `%s` has passed, a failed state %s', (command, standing) => {
    const terminal = [...failed, `$ ${command}`, ...passes('web01')];
    expect(causesOf({ terminal })).toEqual([`salt.state-failed ${standing}`]);
  });

  it('is not ended by a pass on another minion, nor by a dry run', () => {
    const dry = [
      '$ salt web01 state.apply web test=True',
      'web01:',
      '  Name: nginx - Function: pkg.installed - Result: Differs',
    ];
    for (const later of [
      ['$ salt web02 state.apply web', ...passes('web02')],
      [...dry, ...summary('web01')],
    ])
      expect(causesOf({ terminal: [...failed, ...later] })).toEqual(['salt.state-failed lasts']);
  });

  it('blames the minion whose return speaks of a failure, until the same command exits well', () => {
    const run = (said, ...closing) => [
      "$ salt '*' cmd.run vacuum",
      ...closing,
      'db01:',
      `    ${said}`,
      'db02:',
      '    done',
    ];
    const broken = run('sh: vacuum: not found', NONZERO);
    expect(analyse(broken).jobs.map(({ minion, outcome }) => `${minion} ${outcome}`)).toEqual([
      'db01 failed',
      'db02 returned',
    ]);
    expect(causesOf({ terminal: broken })).toEqual(['salt.job-failed lasts']);
    expect(causesOf({ terminal: [...broken, ...run('done')] })).toEqual(['salt.job-failed over']);
  });

  it('ends what salt-call logged together with what it printed', () => {
    const error = "Rendering SLS 'base:web' failed: Jinja variable 'port' is undefined";
    const broken = [
      '$ salt-call state.apply web',
      `[CRITICAL] ${error}`,
      'local:',
      '    Data failed to compile:',
      '----------',
      `    ${error}`,
    ];
    expect(causesOf({ terminal: broken })).toEqual(['salt.render-failed lasts']);
    const terminal = [...broken, '$ salt-call state.apply web', ...passes('local')];
    expect(causesOf({ terminal })).toEqual(['salt.render-failed over']);
  });

  it("keeps a function's arguments out of the problem", () => {
    const { problems } = analyse(
      '$ salt db01 rack.unlock r12 Zq7plum',
      'db01:',
      "    'rack.unlock' is not available.",
      NONZERO,
    );
    expect(problems.map(({ code }) => code)).toEqual(['salt.job-failed']);
    expect(JSON.stringify(problems)).not.toContain('Zq7plum');
  });

  it('says that a dry run was one, until the states are applied', () => {
    const pending = (minion) => [
      `${minion}:`,
      '  Name: nginx - Function: pkg.installed - Result: Differs',
      ...summary(minion),
    ];
    const dry = ["$ salt '*' state.apply test=True", ...pending('web01'), ...pending('web02')];
    expect(incidentOf({ dry }).verdict).toMatch(/dry run: 2 states .* 2 minions/);
    expect(analyse(dry, apply(passes('web01'), passes('web02')))).toMatchObject({ counts: { jobs: 4 }, remarks: [] });
  });
});

describe("a transcript beside the daemons' logs", () => {
  const dns = (ms) => logged(ms, 'ERROR', 'salt.minion', "Master hostname: 'salt' not found or not responsive.");
  const returner = (ms) => logged(ms, 'ERROR', 'salt.minion', `The return failed for job ${JID}: no such table`);

  it("explains a missing return by the minion's own error", () => {
    expect(causesOf({ minion: [dns(0)], terminal: ping(silent('db01'), NONZERO) })).toEqual([
      'salt.master-dns lasts salt.no-return',
    ]);
  });

  it('ends both once that minion answers, unless the error comes again', () => {
    const terminal = [...ping(silent('db01')), ...apply(passes('db01', '08:01:00.000'))];
    expect(causesOf({ minion: [dns(0)], terminal })).toEqual(['salt.master-dns over salt.no-return']);
    expect(causesOf({ minion: [dns(0), dns(2 * MINUTE)], terminal })[0]).toMatch(/^salt.master-dns lasts/);
  });

  it('ends nothing while another minion, which may be the one of the log, stays silent', () => {
    const terminal = [...ping(silent('db01'), silent('db02')), ...ping('db01:', '    True', silent('db02'))];
    expect(causesOf({ minion: [dns(0)], terminal })).toEqual(['salt.master-dns lasts salt.no-return']);
  });

  it.each([
    ['07:59:00.000', 'lasts'],
    ['08:00:05.000', 'lasts'],
    ['08:02:00.000', 'over'],
    ['15:00:00.000', 'lasts'],
    [undefined, 'lasts'],
  ])('after a run that passes at %s, an error of every job at 08:00 %s', (started, standing) => {
    expect(causesOf({ minion: [returner(0)], terminal: apply(passes('db01', started)) })).toEqual([
      `salt.returner-failed ${standing}`,
    ]);
  });

  it('neither joins nor ends two states for sharing an exit code', () => {
    const minion = [
      logged(0, 'INFO', 'salt.state', 'Running state [backup] at time 08:00:00.000000'),
      logged(0, 'ERROR', 'salt.state', "{'pid': 7, 'retcode': 1, 'stdout': '', 'stderr': ''}"),
    ];
    const changes = ['     Changes:', '              retcode:', '                  1'];
    const failed = ['db01:', ...block('check', 'Command "check" run', 'cmd.run'), ...changes];
    const terminal = [...apply(failed), ...apply(passes('db01'))];
    expect(causesOf({ minion, terminal })).toEqual(['salt.state-failed lasts', 'salt.state-failed over']);
  });

  it('ends a refused login once the same command has run as the same user', () => {
    const master = [logged(0, 'WARNING', 'salt.auth', 'Authentication failure of type "eauth" occurred.')];
    const login = "$ salt -a pam '*' test.ping";
    const terminal = [login, 'Authentication error occurred.', ...ping('db01:', '    True')];
    expect(causesOf({ master, terminal })).toEqual(['salt.login-failed lasts']);
    expect(causesOf({ master, terminal: [...terminal, login, 'db01:', '    True'] })).toEqual([
      'salt.login-failed over',
    ]);
  });

  it('ends the wait for a key that salt-key has accepted', () => {
    const minion = [logged(0, 'ERROR', 'salt.crypt', 'The Salt Master has cached the public key for this node')];
    const terminal = [...ping('db01:', '    True'), '$ salt-key -y -a db02', 'Key for minion db02 accepted.'];
    expect(causesOf({ minion, terminal })).toEqual(['salt.key-pending over']);
  });

  it.each([
    [
      [
        'Failed to import module rack, this is due most likely to a syntax error:',
        'Traceback (most recent call last):',
        '  File "rack.py", line 1',
        'SyntaxError: invalid syntax',
      ],
      "'rack.info' is not available.",
      'salt.exception % salt.job-failed',
    ],
    [
      ["A command in 'rack.info' had a problem: the rack has no label"],
      'ERROR: the rack has no label',
      'salt.job-failed %',
    ],
    [
      [
        "Command 'rack' failed with return code: 1",
        logged(0, 'ERROR', 'salt.loaded.int.module.cmdmod', 'output: rack: not found'),
      ],
      'rack: not found',
      'salt.command-failed % salt.job-failed',
    ],
  ])('ties the logged %j to the return of its job', ([first, ...rest], returned, row) => {
    const minion = [logged(0, 'ERROR', 'salt.minion', first), ...rest];
    const run = (said) => ['$ salt db01 rack.info', 'db01:', `    ${said}`];
    const terminal = [...run(returned), NONZERO];
    expect(causesOf({ minion, terminal })).toEqual([row.replace('%', 'lasts')]);
    expect(causesOf({ minion, terminal: [...terminal, ...run('r12')] })).toEqual([row.replace('%', 'over')]);
  });

  it('does not end the retries of a new minion by a job for the others that runs between two of them', () => {
    const minion = [dns(0), dns(MINUTE)];
    expect(causesOf({ minion, terminal: apply(passes('db01', '08:01:40.000')) })).toEqual(['salt.master-dns lasts']);
    expect(causesOf({ minion, terminal: apply(passes('db01', '08:03:00.000')) })).toEqual(['salt.master-dns over']);
  });

  it('takes a loop for stopped once jobs have run for several of its periods', () => {
    const lock = "Update lock file is present for gitfs remote 'git://git.example.test/a', skipping.";
    const master = [0, 10, 20, 30].map((second) => logged(second * 1000, 'WARNING', 'salt.utils.gitfs', lock));
    expect(causesOf({ master, terminal: apply(passes('db01', '08:00:38.000')) })).toEqual(['salt.git-lock lasts']);
    expect(causesOf({ master, terminal: apply(passes('db01', '08:01:10.000')) })).toEqual(['salt.git-lock over']);
  });

  it.each([
    [['Source file salt://nginx.conf not found']],
    [["Unable to manage file: Jinja variable 'port' is undefined"], 'Rendering exception occurred'],
  ])('makes one row of a printed state and the nameless error %j, and ends both', ([comment], before) => {
    const minion = [
      ...(before ? [logged(0, 'ERROR', 'salt.utils.templates', before)] : []),
      logged(0, 'ERROR', 'salt.state', comment),
    ];
    const terminal = apply(fails('db01', comment));
    expect(causesOf({ minion, terminal })).toEqual(['salt.state-failed lasts']);
    expect(causesOf({ minion, terminal: [...terminal, ...apply(passes('db01'))] })).toEqual(['salt.state-failed over']);
  });
});

it('orders two captures by when their states started', () => {
  const run = (result, started) => [
    'web01:',
    `  Name: nginx - Function: pkg.installed - Result: ${result} - Started: ${started} - Duration: 1.0 ms`,
  ];
  const a = run('Failed', '08:10:00.000');
  expect(causesOf({ a, b: run('Clean', '08:20:00.000') })).toEqual(['salt.state-failed over']);
  expect(causesOf({ a, b: run('Clean', '08:00:00.000') })).toEqual(['salt.state-failed lasts']);
});

it('does not take a daemon that has started again for the cause of a missing return', () => {
  const daemon = (ms, message) => logged(ms, 'INFO', 'salt.cli.daemons', message);
  const stopped = [daemon(0, 'Setting up the Salt Minion "db01"'), daemon(MINUTE, 'Shutting down the Salt Minion')];
  const terminal = ping(silent('db01'));
  expect(causesOf({ minion: stopped, terminal })).toEqual(['salt.stopped lasts salt.no-return']);
  const minion = [...stopped, daemon(MINUTE + 5000, 'Starting up the Salt Minion')];
  expect(causesOf({ minion, terminal })).toEqual(['salt.no-return lasts', 'salt.stopped over']);
});

it("finds the system's error behind an exception of Salt's own", () => {
  const raised = (exception) => ['Traceback (most recent call last):', '  File "job.py", line 1, in store', exception];
  const master = [
    logged(0, 'CRITICAL', 'salt.utils.job', "The specified 'local_cache' returner threw a stack trace:"),
    ...raised('OSError: [Errno 28] No space left on device'),
    'During handling of the above exception, another exception occurred:',
    ...raised('salt.exceptions.SaltCacheError: prep_jid could not store a jid after 5 tries.'),
  ];
  expect(analyse(master).problems.map(({ reason }) => reason?.id)).toEqual(['disk-full']);
});

it('fails the job of a return that a master logs with a non-zero retcode, until its states pass', () => {
  const returned = (jid, result, retcode, ms) =>
    logged(
      ms,
      'DEBUG',
      'salt.client',
      `return event: {'db01': {'ret': {'pkg_|-web_|-nginx_|-installed': {'result': ${result}, 'comment': "It's gone"}}, 'retcode': ${retcode}, 'jid': '${jid}'}}`,
    );
  const master = [returned(JID, 'False', 2, 0)];
  expect(analyse(master).jobs).toMatchObject([
    { outcome: 'failed', failedOn: [{ minion: 'db01', reason: "It's gone" }] },
  ]);
  expect(causesOf({ master })).toEqual(['salt.state-failed lasts']);
  expect(causesOf({ master: [...master, returned('20240305080000000002', 'True', 0, 9000)] })).toEqual([
    'salt.state-failed over',
  ]);
});

it('explains a template that lacks a grain by the grain that raised', () => {
  const minion = [
    logged(
      0,
      'CRITICAL',
      'salt.loader',
      'Failed to load grains defined in grain file rack.rack in function <f>, error:',
    ),
    'Traceback (most recent call last):',
    '  File "rack.py", line 1, in rack',
    "KeyError: 'label'",
  ];
  const error = "    Rendering SLS 'base:web' failed: Jinja variable 'dict object' has no attribute 'rack'; line 1";
  const run = (line) =>
    apply('db01:', '    Data failed to compile:', '----------', error, `${line}    <======================`);
  expect(causesOf({ minion, terminal: run("a: {{ grains['rack'] }}") })).toEqual([
    'salt.exception lasts salt.render-failed',
  ]);
  expect(causesOf({ minion, terminal: run("a: {{ pillar['rack'] }}") })).toHaveLength(2);
});

it('ends the unknown errors that came only while a disk was full', () => {
  const full = (ms) => [
    logged(ms, 'ERROR', 'salt.channel.server', 'Some exception handling a payload from minion'),
    'Traceback (most recent call last):',
    '  File "job.py", line 1, in store',
    'OSError: [Errno 28] No space left on device',
  ];
  const unknown = (ms) => logged(ms, 'ERROR', 'salt.utils.ledger', 'The ledger could not be closed');
  const terminal = apply(passes('db01', '08:01:00.000'));
  const stateOf = (master) => incidentOf({ master, terminal }).state;
  expect(stateOf([...full(0), unknown(2000), ...full(5000)])).toMatch(/recovered|healthy/);
  expect(stateOf([...full(0), ...full(5000), unknown(70_000)])).toMatch(/failing|degraded/);
});

import { describe, expect, it } from 'vitest';
import { salt, state } from '../lines';
import { alarmsIn, block, error, incidentOf } from './rows';

describe('an error that keeps SLS files from becoming states', () => {
  const compiled = (...error) => alarmsIn({ out: ['web01:', '    Data failed to compile:', '----------', ...error] });

  it('names what YAML met, and not what it was doing', () => {
    expect(
      compiled(
        "    Rendering SLS 'base:web' failed: while constructing a mapping",
        '  in "<unicode string>", line 1, column 1',
        "found conflicting ID 'site'",
        '  in "<unicode string>", line 9, column 1',
      ),
    ).toMatchObject([{ code: 'salt.render-failed', sls: 'base:web', line: '9', cause: "found conflicting ID 'site'" }]);
  });

  it('names the ID that two files share', () => {
    const which = "The conflicting ID is 'git' and is found in SLS 'base:ci' and SLS 'base:web'";
    expect(compiled('    Detected conflicting IDs, SLS IDs need to be globally unique.', `    ${which}`)).toMatchObject(
      [{ code: 'salt.render-failed', cause: which, failing: ['web01'] }],
    );
  });

  it('is one row with the traceback that it quotes', () => {
    const traceback = ['Traceback (most recent call last):', '  File "<template>", line 2', 'KeyError: 7'];
    expect(compiled("    Rendering SLS 'base:web' failed: Jinja error: 7", ...traceback)).toMatchObject([
      { code: 'salt.render-failed', sls: 'base:web', cause: 'Jinja error: 7', effects: [] },
    ]);
  });

  it('is read from the list that salt-ssh prints', () => {
    expect(
      alarmsIn({ out: ['$ salt-ssh db01 state.apply', 'db01:', "    - No matching sls found for 'pg'"] }),
    ).toMatchObject([{ code: 'salt.render-failed', cause: "No matching sls found for 'pg'", failing: ['db01'] }]);
  });

  it('explains a highstate that matched nothing, if it is in the top file', () => {
    const minion = [
      error('Rendering exception occurred', { logger: 'salt.utils.templates' }),
      error("Unable to render top file: Jinja variable 'role' is undefined", { logger: 'salt.state' }),
    ];
    expect(alarmsIn({ minion, out: ['web01:', ...block('states', 'No Top file matches', 'no.None')] })).toMatchObject([
      {
        code: 'salt.render-failed',
        sls: 'top',
        cause: "Jinja variable 'role' is undefined",
        effects: [{ code: 'salt.state-failed', function: 'no.None' }],
      },
    ]);
  });
});

describe('salt-call at its default level', () => {
  const printed = (result, comment) => [
    'local:',
    ...block('site', comment, 'file.managed').map((line) => line.replace('False', result)),
    'Summary for local',
    `Failed:    ${result === 'True' ? 0 : 1}`,
  ];
  const severitiesOf = (out) => incidentOf({ out }).causes.map(({ severity }) => severity);
  const errors = ["[ERROR   ] Command 'which' failed with return code: 1", '[ERROR   ] The rack library is too old'];

  it('lowers the errors that it logged to warnings once every state has passed', () => {
    const out = [errors[1], errors[0], ...printed('True', 'It is in the correct state')];
    expect(severitiesOf(out)).toEqual(['warning', 'warning']);
  });

  it('keeps an error whose own call printed no such summary, until the same call passes', () => {
    const after = (sls) => ['$ salt-call state.apply rack', errors[1], `$ salt-call state.apply ${sls}`];
    expect(severitiesOf([...after('site'), ...printed('True', 'It is')])).toEqual(['error']);
    expect(severitiesOf([...after('rack'), ...printed('True', 'It is')])).toEqual(['info']);
  });

  it("makes one row of a template's exception and the state that it fails", () => {
    const comment = "Unable to manage file: Jinja variable 'port' is undefined";
    const out = ['[ERROR   ] Rendering exception occurred', `[ERROR   ] ${comment}`, ...printed('False', comment)];
    expect(alarmsIn({ out })).toMatchObject([{ code: 'salt.state-failed', id: 'site', reason: comment, effects: [] }]);
  });
});

describe('an orchestration', () => {
  const step = (...returned) => [
    'boss_master:',
    ...block('deploy', 'Run failed on minions: db01', 'salt.state'),
    '     Changes:',
    ...['db01:', ...returned].map((line) => `              ${line}`),
    ...block('announce', 'One or more requisite failed: orch.deploy', 'salt.function'),
  ];
  const failedStep = {
    code: 'salt.state-failed',
    id: 'deploy',
    host: 'boss_master',
    blocked: 1,
    effects: [{ code: 'salt.state-blocked', requisite: 'deploy' }],
  };

  it('puts the state that failed on a minion before the step that ran it', () => {
    expect(
      alarmsIn({ out: step(...block('pg', 'No such package'), 'Summary for db01', 'Failed:    1') }),
    ).toMatchObject([{ code: 'salt.state-failed', id: 'pg', host: 'db01', effects: [failedStep] }]);
  });

  it('reads what a minion returned in the place of states', () => {
    expect(
      alarmsIn({ out: step('    Data failed to compile:', '----------', '    No matching sls found') }),
    ).toMatchObject([{ code: 'salt.render-failed', failing: ['db01'], effects: [failedStep] }]);
  });

  it("blames only the minions that failed in the changes that the master's log gives", () => {
    const ran = (result) => `{'cmd_|-a_|-a_|-run': {'changes': {'retcode': 0}, 'result': ${result}}}`;
    const changes = `{'out': 'highstate', 'ret': {'db01': ${ran('True')}, 'db02': ${ran('False')}, 'db03': ['No sls']}}`;
    const master = state(7, 'deploy', { call: 'salt.state' }).with(
      2,
      salt(7, changes, { level: 'ERROR', logger: 'salt.state' }),
    );
    expect(alarmsIn({ master })).toMatchObject([
      { code: 'salt.state-failed', name: 'deploy', reason: expect.stringMatching(/: db02, db03$/) },
    ]);
  });

  it('makes one row of a step and the comment that salt-run logged for it', () => {
    const logged = ['[ERROR   ] Run failed on minions: db01', 'Failures:', '    db01:', '    ----------'];
    expect(alarmsIn({ out: [...logged, ...step('    False')] })).toMatchObject([failedStep]);
  });

  it('explains a step without minions by its target', () => {
    const out = ['No minions matched the target.', 'boss_master:', ...block('db', 'No minions returned', 'salt.state')];
    expect(alarmsIn({ out })).toMatchObject([
      { code: 'salt.no-match', effects: [{ code: 'salt.state-failed', id: 'db' }] },
    ]);
  });
});

describe("a command's failure", () => {
  it('is told by its last line of trouble, and not by the advice that follows', () => {
    const out = [
      ...block('vacuum', 'Command "vacuum" run', 'cmd.run'),
      '     Changes:',
      ...[
        'retcode:',
        '    2',
        'stderr:',
        '    vacuum: illegal option -z',
        '    vacuum: exiting after an error',
        '    See vacuum --help.',
      ].map((line) => line.padStart(line.length + 14)),
    ];
    expect(alarmsIn({ out })).toMatchObject([
      { code: 'salt.state-failed', id: 'vacuum', reason: 'exit 2: vacuum: illegal option -z' },
    ]);
  });

  it('shows a list of words as one would type them', () => {
    const words = "['systemd-run', '--scope', 'dnf', '-y', 'install', 'Web Server']";
    expect(incidentOf({ minion: [error(`Command '${words}' failed with return code: 1`)] }).causes).toMatchObject([
      { code: 'salt.command-failed', headline: expect.stringContaining('`dnf -y install …`') },
    ]);
  });

  it('is laid on no minion where several answered', () => {
    const out = [
      "$ salt '*' cmd.run up",
      'db01:',
      '    1',
      'db02:',
      '    2',
      'ERROR: Minions returned with non-zero exit code',
    ];
    expect(alarmsIn({ out })).toMatchObject([{ code: 'salt.nonzero-exit', effects: [] }]);
  });
});

it("makes one row of a runner's exception and the one raised while it was handled", () => {
  const out = [
    'Exception occurred in runner manage.up: Traceback (most recent call last):',
    '  File "/usr/lib/python3/dist-packages/salt/runner.py", line 1, in low',
    '    call()',
    'KeyError: 1',
    '',
    'During handling of the above exception, another exception occurred:',
    '',
    'Traceback (most recent call last):',
    '  File "/usr/lib/python3/dist-packages/salt/runner.py", line 2, in low',
    'OSError: closed',
  ];
  expect(alarmsIn({ out })).toMatchObject([{ code: 'salt.exception', exception: 'OSError: closed', effects: [] }]);
});

it.each(['web01', 'WIN-7'])("reads %s's return after a warning of Python", (minion) => {
  const warning = [
    '[WARNING ] /usr/lib/salt/payload.py:149: DeprecationWarning: use raw=False',
    '  ret = loads(msg)',
    '',
  ];
  const failure = ['    Data failed to compile:', '----------', "    Rendering SLS 'base:web' failed: Jinja error: 7"];
  expect(alarmsIn({ out: [...warning, `${minion}:`, ...failure] })).toMatchObject([
    { code: 'salt.render-failed', failing: [`${minion}/base:web`] },
  ]);
});

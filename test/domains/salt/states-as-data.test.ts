import { describe, expect, it } from 'vitest';
import { analyse } from '../lines';
import { alarmsIn } from './rows';

const YAML = `web01:
  cmd_|-fetch_|-./fetch.sh_|-run:
    changes:
      pid: 7
      retcode: 3
      stderr: 'can''t connect'
      stdout: ''
    comment: Command "./fetch.sh" run
    result: false
  ? file_|-conf_|-/etc/app.conf_|-managed
  : changes: {}
    comment: It is in the correct state
    result: true`;

const NESTED = `web01:
    ----------
    cmd_|-fetch_|-./fetch.sh_|-run:
        ----------
        changes:
            ----------
            retcode:
                3
            stderr:
                can't connect
        comment:
            Command "./fetch.sh" run
        result:
            False
    file_|-conf_|-/etc/app.conf_|-managed:
        ----------
        changes:
            ----------
        result:
            True`;

const returned = {
  web01: {
    'cmd_|-fetch_|-./fetch.sh_|-run': {
      changes: { retcode: 3, stderr: "can't connect" },
      comment: 'Command "./fetch.sh" run',
      result: false,
    },
    'file_|-conf_|-/etc/app.conf_|-managed': { changes: {}, result: true },
  },
};

it.each([
  ['YAML', YAML, { host: 'web01' }],
  ['the nested outputter', NESTED, { host: 'web01' }],
  ["salt-api's JSON", JSON.stringify({ return: [returned] }), { host: 'web01' }],
  [
    'JSON that has lost its start',
    JSON.stringify(returned, null, 4)
      .split('\n')
      .slice(2)
      .map((line) => line.replace(/^ {8}/, ''))
      .join('\n'),
    {},
  ],
])('reads the states in %s', (_, text, where) => {
  expect(alarmsIn({ out: [text] })).toMatchObject([
    {
      code: 'salt.state-failed',
      id: 'fetch',
      name: './fetch.sh',
      function: 'cmd.run',
      reason: "exit 3: can't connect",
      ...where,
    },
  ]);
  expect(
    analyse(text).jobs.map(({ states }) => states.map(({ id, result, changed }) => [id, result, changed])),
  ).toEqual([
    [
      ['fetch', false, true],
      ['conf', true, false],
    ],
  ]);
});

it('gives each minion its own job', () => {
  const { jobs } = analyse(YAML, YAML.replace('web01', 'web02').replace('false', 'true'));
  expect(jobs.map(({ minion, outcome }) => `${minion} ${outcome}`)).toEqual(['web01 failed', 'web02 returned']);
});

it('finds the state that blocked another, although YAML sorts them by key', () => {
  const failed = (id, order, comment) => [
    `  pkg_|-${id}_|-${id}_|-installed:`,
    `    __run_num__: ${order}`,
    `    comment: '${comment}'`,
    '    result: false',
  ];
  const out = ['web01:', ...failed('app', 1, 'One or more requisite failed: web.lib'), ...failed('lib', 0, 'Gone')];
  expect(alarmsIn({ out })).toMatchObject([{ id: 'lib', effects: [{ code: 'salt.state-blocked', requisite: 'lib' }] }]);
});

const JID = '20240305080000000001';
const statesWith = (result) => ({ 'cmd_|-fetch_|-./fetch.sh_|-run': { comment: 'It ran', result } });
const [PASSED, FAILED] = [statesWith(true), statesWith(false)];

describe.each([0, 4])('JSON that is indented by %i', (indent) => {
  it.each([
    ['--full-return', { web01: { jid: JID, retcode: 2, ret: FAILED } }, ['web01 failed']],
    [
      'jobs.print_job',
      { [JID]: { Function: 'state.apply', Result: { web01: { retcode: 2, return: FAILED } } } },
      ['web01 failed'],
    ],
    ["salt-api's batches", { return: [{ web01: PASSED }, { web02: FAILED }] }, ['web01 succeeded', 'web02 failed']],
    ["a runner's return", { return: { data: { boss: FAILED }, outputter: 'highstate', retcode: 1 } }, ['boss failed']],
    ['states alone', FAILED, ['null failed']],
  ])('is read in the shape of %s', (_, value, outcomes) => {
    const { jobs, problems } = analyse(JSON.stringify(value, null, indent));
    expect(jobs.map(({ minion, outcome }) => `${minion} ${outcome}`)).toEqual(outcomes);
    expect(problems).toMatchObject([{ code: 'salt.state-failed', facts: { id: 'fetch' } }]);
  });
});

describe('a return in another outputter', () => {
  const json = (value) => JSON.stringify({ web01: value }, null, 4);
  const python = "{'cmd_|-fetch_|-./fetch.sh_|-run': {'comment': 'It ran', 'result': False}}";
  const run = (output) => ['$ salt web01 rack.info', output];

  it.each([
    ['salt.job-failed', json("'rack.info' is not available.")],
    ['salt.job-failed', json({ pid: 7, retcode: 2, stderr: 'no such rack' })],
    ['salt.pillar-failed', json({ _errors: ["Rendering SLS 'rack' failed. Please see master log for details."] })],
    ['salt.no-return', 'web01: Minion did not return. [No response]'],
    ['salt.state-failed', `web01: ${python}`],
    ['salt.state-failed', `{'web01': ${python}}`],
  ])('is %s until the command has gone well: %j', (code, output) => {
    expect(analyse(run(output)).problems).toMatchObject([{ code, recovered: false }]);
    expect(analyse(run(output), run(json({ retcode: 0, rack: 'r12' }))).problems).toMatchObject([
      { code, recovered: true },
    ]);
  });

  it('is no failure for what its data says further in', () => {
    const log = analyse(run(json({ check: { retcode: 2, text: 'ERROR: no such rack' } })));
    expect(log).toMatchObject({ jobs: [{ minion: 'web01', outcome: 'returned' }], problems: [] });
  });
});

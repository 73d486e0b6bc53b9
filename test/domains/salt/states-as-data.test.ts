import { expect, it } from 'vitest';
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

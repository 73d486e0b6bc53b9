import { describe, expect, it } from 'vitest';
import { fixture } from '../../analysis/fixtures';
import { failuresOf } from '../facts';
import { analyse } from '../lines';

const resultsOf = ({ states }) => states.map(({ result }) => ({ true: '+', false: '-', null: '?' })[result]).join('');

it.each([
  'salt-deploy-full',
  'salt-deploy-terse',
  'salt-deploy-mixed',
  'salt-deploy-changes',
  'salt-deploy-color',
  'salt-deploy-json',
  'salt-2016-deploy-terse',
])('finds in %s the results that the job cache holds', (name) => {
  const { jobs } = analyse(fixture(name));
  expect(jobs.map((job) => `${job.minion} ${job.outcome} ${resultsOf(job)}`).sort()).toEqual([
    'db01 failed +++++---++--',
    'web01 failed +++++---++-+',
  ]);
});

it('reads the returns on the event bus', () => {
  const failedIn = ({ states }) => states.filter(({ result }) => result === false).length;
  expect(analyse(fixture('salt-2016-state-event')).jobs.map((job) => [job.jid, job.minion, failedIn(job)])).toEqual([
    ['20261225045601149577', 'db01', 5],
    ['20261225045601149577', 'web01', 4],
  ]);
});

it.each(['salt-deploy-full', 'salt-deploy-json'])(
  'leads from a blocked state in %s to the one that really failed',
  (name) => {
    const { jobs, problems } = analyse(fixture(name));
    const [fetch, unpack, start] = jobs[0].states.slice(5);
    expect([fetch.id, unpack.blockedBy, start.blockedBy]).toEqual(['fetch_release', fetch.line, fetch.line]);
    expect(problems.filter(({ code }) => code === 'salt.state-blocked')).toMatchObject([
      { blocked: true, facts: { requisite: 'fetch_release' } },
    ]);
  },
);

it("keeps an orchestration's states apart from those of its minions", () => {
  const [master, ...minions] = analyse(fixture('salt-orchestrate')).jobs;
  expect(master.states.map(({ id, result }) => `${id} ${result}`)).toEqual([
    'ping_all true',
    'configure_web true',
    'deploy_db false',
    'announce false',
  ]);
  expect(minions.map(({ minion, outcome }) => `${minion} ${outcome}`)).toEqual(['web01 succeeded', 'db01 failed']);
});

it('counts the attempts that a comment tells of', () => {
  expect(analyse(fixture('salt-retry')).jobs[0].states).toMatchObject([
    { id: 'wait_for_db', result: true, attempts: 3 },
    { id: 'wait_for_cache', result: false, attempts: 3 },
  ]);
});

it('makes one problem of a failure that salt-call both logs and prints', () => {
  const { jobs, problems } = analyse(fixture('salt-call'));
  expect(jobs.filter(({ origin }) => origin === 'output').map((job) => `${job.minion} ${resultsOf(job)}`)).toEqual([
    'local +++++---++-+',
  ]);
  expect(problems.filter(({ severity }) => severity === 'error').map(({ code, count }) => `${code} ×${count}`)).toEqual(
    ['salt.state-failed ×1', 'salt.state-failed ×1', 'salt.state-blocked ×1'],
  );
});

it('fails the minion that did not return, and only that one', () => {
  const { jobs } = analyse(fixture('salt-no-return'));
  expect(jobs.map(({ minion, outcome }) => `${minion} ${outcome}`)).toEqual(['web01 succeeded', 'db01 failed']);
});

const block = (result, ...rest) => [
  'web01:',
  '----------',
  '          ID: a',
  '    Function: cmd.run',
  `      Result: ${result}`,
  ...rest,
];

it.each([
  ['output that was cut before its summary', block('True'), 'unfinished +'],
  ['a dry run', block('None', '', 'Summary for web01', '------------', 'Failed:    0'), 'succeeded ?'],
  ['a failure of which the rest was left out', block('False', '[...]'), 'failed -'],
  [
    'a result that a command only printed',
    block('True', '     Changes:', '              stdout:', '                  Result: False'),
    'unfinished +',
  ],
  ['state_tabular', ['web01:', '    cmd.run  Failed  Name: false'], 'failed -'],
])('reads %s', (_, lines, expected) => {
  expect(analyse(lines).jobs.map((job) => `${job.outcome} ${resultsOf(job)}`)).toEqual([expected]);
});

it('reads a highstate whose newlines became spaces', () => {
  const collapsed = fixture('salt-deploy-full').replace(/\s+/g, ' ');
  expect(analyse(collapsed).jobs.map(resultsOf).sort()).toEqual(['+++++---++-+', '+++++---++--']);
});

it("finds a minion's name under the two lines that asyncio logs", () => {
  const lines = [
    '$ salt db01 test.ping',
    '[ERROR   ] Task was destroyed but it is pending!',
    'task: <Task pending>',
    'db01:',
    '    True',
  ];
  expect(analyse(lines).jobs.map(({ minion }) => minion)).toEqual(['db01']);
});

describe("output as Markdown's blocks of code", () => {
  const run = (result, ...closing) => [
    ...block(result),
    '',
    'Summary for web01',
    `Failed: ${closing.length}`,
    ...closing,
  ];
  const runs = [run('False', 'ERROR: Minions returned with non-zero exit code'), run('True')];
  const read = (indent, command) => {
    const code = (lines) => [...command, ...lines].map((line) => line && indent + line);
    const { jobs, problems } = analyse('It failed:', '', code(runs[0]), '', 'I made the folder.', '', code(runs[1]));
    return [
      jobs.map(({ outcome }) => outcome),
      problems.map(({ code, recovered, mark }) => [code, recovered, mark.line]),
    ];
  };

  it.each([[['$ salt web01 state.apply']], [['root@boss:/srv# salt web01 state.apply']], [[]]])(
    'is read as if it were not indented, after %j',
    (command) => {
      for (const indent of [4, 7]) expect(read(' '.repeat(indent), command)).toEqual(read('', command));
      expect(read('    ', command)).toMatchObject([
        ['failed', 'succeeded'],
        [['salt.state-failed', true, expect.any(Number)]],
      ]);
    },
  );
});

describe("the runner manage's lists", () => {
  const status = ['$ salt-run manage.status', 'down:', '    - db01', 'up:', '    - web01'];

  it.each([[status], [['$ salt-run manage.down', '- db01']]])('show the minions that are down: %j', (lines) => {
    expect(failuresOf(analyse(lines))).toMatchObject([{ code: 'salt.no-return', failing: ['db01'] }]);
  });

  it('show that a minion is back', () => {
    const { problems } = analyse(status, '$ salt-run manage.up', '- db01', '- web01');
    expect(problems).toMatchObject([{ code: 'salt.no-return', recovered: true }]);
  });
});

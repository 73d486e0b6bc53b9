import { expect, it, vi } from 'vitest';
import { digestOf } from '../../server/src/analysis/analysis';
import { Pass } from '../../server/src/analysis/pass';
import { levelNamed } from '../../server/src/core/records/record';
import { TextRecord } from '../../server/src/core/records/text-record';
import { DOMAINS } from '../../server/src/domains/registry';
import { defineRule } from '../../server/src/problems/rule';
import { compileRules } from '../../server/src/problems/rule-files/compile';
import { nativePattern } from '../../server/src/problems/rule-files/pattern';
import { sighting } from '../../server/src/problems/sighting';
import { operation, subjectOf } from '../../server/src/problems/subject';

const format = {
  name: 'bakery',
  family: 'bakery',
  examples: [],
  open(payload) {
    const header = /^bakery\/(?<level>\w+): /.exec(payload.text.text);
    return header ? new TextRecord(format, payload, levelNamed(header.groups.level), header[0].length) : undefined;
  },
};

const OVEN = /oven (?<oven>\w+) is (?<heat>cold|hot again)/;
const cold = defineRule({
  code: 'bakery.cold',
  meaning: 'Nothing bakes.',
  patterns: [OVEN],
  on: {
    statement(statement, report) {
      const { oven, heat } = OVEN.exec(statement.text)?.groups ?? {};
      const heating = operation('heat', subjectOf('oven', oven));
      if (heat === 'cold') report.add(sighting(statement), { fails: heating, facts: { oven } });
      else if (heat) report.succeed(heating, statement.evidence());
      return heat !== undefined;
    },
  },
  describe: ({ oven }) => ({ headline: `The ${oven} oven is cold` }),
});

const bakery = {
  name: 'bakery',
  signs: { proves: (record) => record.family === 'bakery' },
  formats: [format],
  rules: [cold],
  messages: compileRules(
    [
      {
        version: 1,
        rules: [
          { kind: 'benign', match: '^crumbs on', help: 'They are swept at night.' },
          { kind: 'failure', match: '^out of {}', help: 'No dough can be made.' },
        ],
      },
    ],
    nativePattern,
  ).messages,
};

const LOG = `bakery/info: oven left is cold
bakery/info: oven right is cold
bakery/warning: crumbs on the floor
bakery/info: out of flour
bakery/info: oven right is hot again`;

function analyse(domain) {
  const pass = new Pass({ domains: [domain, ...DOMAINS] });
  pass.push(Buffer.from(LOG));
  return pass.snapshot();
}

it('reads the format, the rule and the known messages of a domain that the core has never heard of', () => {
  expect(analyse(bakery).problems).toMatchObject([
    {
      code: 'bakery.cold',
      severity: 'warning',
      headline: 'The left oven is cold',
      subject: { kind: 'oven', name: 'left' },
    },
    { code: 'log.warning', severity: 'warning', headline: 'out of flour' },
    { code: 'bakery.cold', severity: 'info', headline: 'The right oven is cold', recovered: true },
    { code: 'log.routine', severity: 'info', headline: 'crumbs on the floor' },
  ]);
});

it('gives a digest that is plain data, with the successes and the runs', () => {
  const digest = digestOf(analyse(bakery));
  expect(JSON.parse(JSON.stringify(digest))).toStrictEqual(structuredClone(digest));
  expect(digest.successes).toMatchObject([{ operation: { name: 'heat', subject: { name: 'right' } } }]);
  expect(digest.runs).toMatchObject([{ line: 0, endLine: 4 }]);
});

const fail = () => {
  throw new TypeError('hunter2');
};

it.each([
  ['a handler', { rules: [{ ...cold, on: { statement: fail } }] }, 'bakery.cold'],
  ['a description', { rules: [{ ...cold, describe: fail }] }, 'bakery.cold'],
  [
    'a tracker',
    { trackers: [{ families: ['bakery'], scope: 'log', start: () => ({ add: fail, finish: fail }) }] },
    'Object',
  ],
])('loses only the finding of %s that throws, says so, and fails under test', (_, faulty, culprit) => {
  expect(() => analyse({ ...bakery, ...faulty })).toThrow('hunter2');
  vi.stubEnv('INFRALOG_STRICT', '');
  const { problems, notes } = analyse({ ...bakery, ...faulty });
  vi.unstubAllEnvs();
  expect(problems.map(({ headline }) => headline)).toContain('out of flour');
  expect(notes).toEqual([expect.stringContaining(`(TypeError in ${culprit})`)]);
});

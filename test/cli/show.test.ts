import { expect, test } from 'vitest';
import type { CauseJson, CheckJson } from '../../server/src/protocol/json';
import { infralog } from './infralog';

const klog = (text: string, level: string = 'E'): string => `${level}0105 10:00:00.000000       1 a.go:1] ${text}\n`;
const jsonOf = (command: string, files: object): CheckJson =>
  JSON.parse(infralog(`check ${command} --format json`, files).stdout);
const idsOf = ({ id, effects, siblings = [] }: CauseJson): string[] => [
  id,
  ...effects.flatMap(idsOf),
  ...siblings.map((own) => own.id),
];
const SAMPLE = `${process.cwd()}/samples/etcd-down`;

test('--show prints masked evidence in context, under an id that lasts while the log grows', () => {
  const text = klog('"Connecting" password="Tr0ub4dor-x9Qz"', 'I') + klog('Cannot open the ledger') + klog('Idle', 'I');
  const [{ id }] = jsonOf('a.log', { 'a.log': text }).incident.causes;
  expect(infralog('check a.log', { 'a.log': text }).stdout).toContain(`[${id}]`);
  const grown = infralog(`check ./a.log --show ${id}`, { 'a.log': text + klog('Cannot open the ledger') });
  for (const { status, stdout } of [grown, infralog(`check - --show ${id}`, {}, { input: text })]) {
    expect(stdout).toMatch(/^1- .*password="\*{14}"\n2: .*ledger\n3- .*Idle$/m);
    expect(status).toBe(1);
  }
  expect(infralog('check a.log --show 000000', { 'a.log': text })).toMatchObject({ status: 2, stdout: '' });
});

test('every cause and effect has an id of its own, and an effect can be shown', () => {
  const { causes } = jsonOf(SAMPLE, {}).incident;
  const ids = causes.flatMap(idsOf);
  expect(new Set(ids).size).toBe(ids.length);
  const [{ id, line }] = causes[0].effects;
  const { stdout } = infralog(`check ${SAMPLE} --show ${id} --limit 1`);
  expect(stdout.match(/^\d+(?=: )/gm)).toEqual([String(line)]);
  expect(stdout).toContain(`[${causes[0].id}]`);
});

test('a row that stands for several shows them all, and each can be shown alone', () => {
  const crash = (pod: string): string =>
    klog(
      `"Error syncing pod, skipping" err="failed to \\"StartContainer\\" for \\"app\\" with CrashLoopBackOff: \\"back-off 5m0s restarting failed container=app pod=${pod}_shop(1)\\"" pod="shop/${pod}"`,
    );
  const files = { 'a.log': ['web', 'cart', 'till'].map(crash).join('') };
  const [{ id, siblings = [] }] = jsonOf('a.log', files).incident.causes;
  const marked = (shown: string): string[] =>
    infralog(`check a.log --show ${shown}`, files).stdout.match(/^\d+(?=: )/gm) ?? [];
  expect(siblings).toHaveLength(2);
  expect(marked(id)).toEqual(['1', '2', '3']);
  expect(marked(siblings[0].id)).toEqual([String(siblings[0].line)]);
});

test('--limit and --no-files shorten the report, and say what they leave out', () => {
  const whole = jsonOf(SAMPLE, {}).incident;
  const { files, incident } = jsonOf(`${SAMPLE} --limit 2 --no-files`, {});
  expect(files).toEqual([]);
  expect(incident).toMatchObject({ causes: whole.causes.slice(0, 2), omitted: whole.causes.length - 2, exposures: [] });
  expect(infralog(`check ${SAMPLE} --all --limit 2`).stdout.match(/^(?:error|warning|info) /gm)).toHaveLength(2);
});

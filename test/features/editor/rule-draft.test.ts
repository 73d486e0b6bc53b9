import { expect, test } from 'vitest';
import { readRuleFile } from '../../../server/src/analysis/read-rule-file';
import { runExamplesOfFile } from '../../../server/src/analysis/rule-examples';
import { ruleDraft } from '../../../server/src/features/editor/quick-fixes';
import { UNPACED } from '../../../server/src/features/pace';
import { klog, read, salt } from '../lines';

const draftOf = (lines, line = 0) => ruleDraft(read(lines), line, UNPACED);

test.each([
  ['2027-01-02 08:00:00 ERROR payment 4711 failed after 3s', 'payment {} failed after'],
  [klog('cannot mount /dev/sda1 "data": disk is full', 'E'), 'cannot mount {} disk is full'],
  [salt(7, "Can't reach  web-1: it costs $5 ^ more", { level: 'ERROR' }), "Can't reach  {} it costs {} more"],
  ['{"level":"error","ts":"2027-01-02T08:00:00Z","msg":"queue q7 is \\"full\\" now"}', 'queue {} is {} now'],
  ['\x1b[31mno more ink in tray 2\x1b[0m', 'no more ink in tray'],
])('the draft for %j is valid, and its example passes', async (line, match) => {
  const { file, mistakes } = readRuleFile((await draftOf([line])).text);
  expect(mistakes).toEqual([]);
  expect(file.rules[0].match).toBe(match);
  expect(runExamplesOfFile(file)).toEqual([[{ log: line, fault: null }]]);
});

test.each([
  ['RuntimeConfiguration from runtime service failed', 'team.runtimeconfiguration-from-runtime-service'],
  [`${'abcdefghij'.repeat(3)} ${'klmnopqrst'.repeat(3)} failed`, /^team\.[a-z-]+$/],
])('the code for %j is valid, and splits no word', async (message, code) => {
  const { file, mistakes } = readRuleFile((await draftOf([klog(message, 'E')])).text);
  expect(mistakes).toEqual([]);
  expect(file.rules[0].code).toMatch(code);
});

test('a secret is masked, also where only another line shows that it is one', async () => {
  const secret = 'Tr0ub4dorXk29fj';
  const { text } = await draftOf([klog(`using password=${secret}`), klog(`login with ${secret} was refused`, 'E')], 1);
  expect(text).not.toContain(secret);
  expect(runExamplesOfFile(readRuleFile(text).file)).toMatchObject([[{ fault: null }]]);
});

test.each(['', '10.0.0.1 4711'])('%j has no words to match', async (line) => {
  expect(await draftOf([line])).toBeNull();
});

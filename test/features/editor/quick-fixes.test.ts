import { expect, test } from 'vitest';
import { quickFixes } from '../../../server/src/features/editor/quick-fixes';
import { startOf } from '../../../server/src/features/ranges';
import { judged, klog, outage, read } from '../lines';

const judgement = judged(read([klog('disk is full', 'E'), klog('all is well'), klog('disk is full', 'E')]));

test('any occurrence of an error offers to mute its code or lower its severity', () => {
  const { code } = judgement.incident.causes[0];
  expect(quickFixes(judgement, startOf(2)).map(({ command }) => command.arguments)).toEqual([
    [code, 'off'],
    [code, 'warning'],
    [code, 'info'],
  ]);
});

test('a healthy line offers nothing', () => {
  expect(quickFixes(judgement, startOf(1))).toEqual([]);
});

test('an error that is over offers to raise its severity again', () => {
  const fixes = quickFixes(judged(read(outage())), startOf(10));
  expect(fixes.map(({ command }) => command.arguments[1])).toEqual(['off', 'error', 'warning']);
});

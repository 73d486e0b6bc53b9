import { expect, test } from 'vitest';
import { quickFixes } from '../../../server/src/features/editor/quick-fixes';
import { startOf } from '../../../server/src/features/ranges';
import { klog, read } from '../lines';

const { analysis } = read([klog('disk is full', 'E'), klog('all is well'), klog('disk is full', 'E')]);

test('any occurrence of an error offers to mute its code or lower its severity', () => {
  const { code } = analysis.problems[0];
  expect(quickFixes(analysis, startOf(2)).map(({ command }) => command.arguments)).toEqual([
    [code, 'off'],
    [code, 'warning'],
    [code, 'info'],
  ]);
});

test('a healthy line offers nothing', () => {
  expect(quickFixes(analysis, startOf(1))).toEqual([]);
});

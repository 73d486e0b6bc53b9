import { expect, test } from 'vitest';
import { quickFixes } from '../../../server/src/features/editor/quick-fixes';
import { startOf } from '../../../server/src/features/ranges';
import { distinctErrors, judged, klog, outage, read } from '../lines';

const judgement = judged(read([klog('disk is full', 'E'), klog('all is well'), klog('disk is full', 'E')]));

test('any occurrence of an error offers to mute its message or its code, lower its severity, or draft a rule', () => {
  const { code } = judgement.incident.causes[0];
  expect(quickFixes(judgement, startOf(2)).map(({ command }) => command.arguments)).toEqual([
    [code, expect.stringContaining('disk is full')],
    [code, 'off'],
    [code, 'warning'],
    [code, 'info'],
    [judgement.uriOf(judgement.path), 2],
  ]);
});

test('the healthy line between two errors offers nothing', () => {
  expect([0, 1, 2].map((line) => quickFixes(judgement, startOf(line)).length)).toEqual([5, 0, 5]);
});

test('an error that is over offers to raise its severity again', () => {
  const fixes = quickFixes(judged(read(outage())), startOf(10));
  expect(fixes.slice(1, -1).map(({ command }) => command.arguments[1])).toEqual(['off', 'error', 'warning']);
});

test('the row that folds what is over cannot be muted, and each problem in it can', () => {
  const at = (second, line) => line.replace('10:00:01', new Date(36e6 + second * 1000).toISOString().slice(11, 19));
  const troubles = [0, 30, 60, 90, 120].flatMap((second) => distinctErrors(8).map((line) => at(second, line)));
  const calm = Array.from({ length: 200 }, (_, step) => at(130 + 10 * step, klog('all is well')));
  const over = judged(read([...troubles, ...calm]));
  const { code, mark } = over.incident.causes.at(-1);
  expect(code).toBe('log.earlier');
  expect(
    new Set(
      quickFixes(over, startOf(mark.line))
        .slice(0, -1)
        .map(({ command }) => command.arguments[0]),
    ),
  ).toEqual(new Set(['log.error']));
});

import { expect, test } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { readSettings } from '../../server/src/analysis/read-settings';
import { quickFixes } from '../../server/src/features/editor/quick-fixes';
import { statusOf } from '../../server/src/features/editor/status';
import { startOf } from '../../server/src/features/ranges';
import { judged, klog, read } from '../features/lines';

const errors = (fan) => [klog(`fan ${fan} has stopped`, 'E'), klog('the ledger is locked', 'E')];

function shown(lines, written) {
  const log = logOf(lines.join('\n'), readSettings(written).settings);
  return [log.analysis.problems.map(({ headline }) => headline), statusOf(log.analysis, judged(log)).muted];
}

test('what the quick fix mutes is gone from any log, whatever its numbers, and the rest of its code stays', () => {
  const [code, message] = quickFixes(judged(read(errors(1))), startOf(0))[0].command.arguments;
  expect(shown(errors(22), { mutedMessages: [{ code, message }] })).toEqual([[expect.stringContaining('ledger')], 1]);
});

test('the same words under another code are not muted', () => {
  const [{ headline }] = read(errors(1)).analysis.problems;
  expect(shown(errors(1), { mutedMessages: [{ code: 'log.warning', message: headline }] })[1]).toBe(0);
});

test('the problems of a muted code are counted', () => {
  expect(shown(errors(1), { severities: { 'log.error': 'off' } })).toEqual([[], 2]);
});

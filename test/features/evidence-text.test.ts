import { expect, test } from 'vitest';
import { evidenceText } from '../../server/src/features/incident/evidence-text';
import { UNPACED } from '../../server/src/features/pace';
import { judged, klog, read } from './lines';

test('of a log that is too large, the lines around a failure keep their numbers, and the gaps say what they lack', async () => {
  const lines = Array.from({ length: 10_000 }, (_, line) =>
    line === 5000 ? klog('disk is full', 'E') : klog('all is well'),
  );
  const log = read(lines);
  const shown = (await evidenceText(log, judged(log), UNPACED, 200_000)).split('\n');
  expect(shown).toHaveLength(10_000);
  expect(shown.slice(4500, 5501)).toEqual(lines.slice(4500, 5501));
  expect(shown.slice(4498, 4500)).toEqual(['', expect.stringMatching(/^⋯ .* lines 502–4,500\.$/)]);
});

import { expect, test } from 'vitest';
import { fingerprintOf, hasFingerprint } from '../../../server/src/features/views/collect';
import { klog, read } from '../lines';

const [one, two, three, four] = [1, 2, 3, 4].map((second) => klog('all is well', 'I', second));
const fingerprint = fingerprintOf(read([one, two, three.slice(0, -4)]));

test.each([
  ['has grown', [one, two, three, four], true],
  ['was rotated', [four, four, four], false],
  ['was truncated', [one], false],
  ['has lost a line in the middle', [one, three, four], false],
])('a log that %s', (_, lines, isInPlace) => {
  expect(hasFingerprint(read(lines), fingerprint)).toBe(isInPlace);
});

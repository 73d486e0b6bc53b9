import { expect, test } from 'vitest';
import { briefVerdict } from '../../../server/src/protocol/plain-text';

test('a long name gives way to the fact after it', () => {
  const verdict = 'Container api of kube-system/api-server-of-the-second-control-plane-node is in a crash loop.';
  expect(briefVerdict({ state: 'failing', verdict }, 80)).toBe(
    'Failing: Container api of kube-system/api-ser…ane-node is in a crash loop.',
  );
});

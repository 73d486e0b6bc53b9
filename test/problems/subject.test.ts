import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { klog, lines } from '../../server/src/domains/examples';
import { containerSubject, podSubject } from '../../server/src/domains/kubernetes/subjects';
import { agree, isWithin } from '../../server/src/problems/subject';

const pod = (namespace, name) => podSubject({ namespace, pod: name });

it.each([
  [pod('shop', 'web-1'), true],
  [pod(null, 'web-1'), true],
  [pod('shop', 'web-1.canary'), false],
  [pod('billing', 'web-1'), false],
])('compares shop/web-1 with %j by structure', (other, same) => {
  expect(agree(pod('shop', 'web-1'), other)).toBe(same);
  expect(isWithin(containerSubject({ namespace: 'shop', pod: 'web-1', container: 'app' }), other)).toBe(same);
});

it.each([
  [['shop'], [true]],
  [
    ['shop', 'billing'],
    [false, false],
  ],
])('takes a pod without its namespace for the only one of that name, among %j', (namespaces, recovered) => {
  const crashes = namespaces.map((name) =>
    klog('E', `back-off 10s restarting failed container=app pod=web-1_${name}(3f1a7c52)`),
  );
  const { problems } = logOf(lines(...crashes, 'web-1   1/1   Running   0   5m')).analysis;
  expect(problems.map((problem) => problem.recovered)).toEqual(recovered);
});

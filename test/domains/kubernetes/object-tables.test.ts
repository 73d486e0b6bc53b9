import { expect, it } from 'vitest';
import { factsOf } from '../facts';
import { analyse } from '../lines';

it.each([
  [
    'NAMESPACE   NAME   READY   UP-TO-DATE   AVAILABLE   AGE',
    'shop   cart   2/2   2   2   5d',
    'shop   deployment.apps/web   0/3   3   0   5d',
    { severity: 'error', kind: 'Deployment', name: 'web', ready: 0, wanted: 3, marked: '0/3' },
  ],
  [
    'NAME READY AGE',
    'cache 1/1 5d',
    'db 0/3 8s',
    { severity: 'warning', kind: 'StatefulSet', name: 'db', ready: 0, wanted: 3, marked: '0/3' },
  ],
  [
    'NAME   DESIRED   CURRENT   READY   UP-TO-DATE   AVAILABLE   NODE SELECTOR   AGE',
    'proxy   4   4   4   4   4   <none>   5d',
    'agent   4   4   3   4   3   kubernetes.io/os=linux   5d',
    { severity: 'warning', kind: 'DaemonSet', name: 'agent', ready: 3, wanted: 4, marked: '3' },
  ],
  [
    'NAME   DESIRED   CURRENT   READY   AGE',
    'web-6c7d9f5b8   3   3   1   5d',
    'alone   2   2   1   5d',
    { severity: 'warning', kind: 'ReplicaSet', name: 'alone', ready: 1, wanted: 2, marked: '1' },
  ],
  [
    'NAME   STATUS   COMPLETIONS   DURATION   AGE',
    'seed   Running   0/1   4s   4s',
    'schema   Failed   0/1   4m   4m',
    { severity: 'warning', kind: 'Job', name: 'schema', type: 'Failed', marked: 'Failed' },
  ],
  [
    'NAME   STATUS   VOLUME   CAPACITY   ACCESS MODES   STORAGECLASS   AGE',
    'logs   Bound   pvc-3f1a7c52   1Gi   RWO   fast   5d',
    'data   Lost   pvc-8d044b6e   0   fast   5d',
    { severity: 'error', kind: 'PersistentVolumeClaim', name: 'data', type: 'Lost', marked: 'Lost' },
  ],
  [
    'NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE',
    'etcd   4.15.2   True   True   False   5d   rolling out',
    'dns   4.15.2   True   False   True   5m   no DNS pod is available',
    {
      severity: 'error',
      kind: 'ClusterOperator',
      type: 'Degraded',
      message: 'no DNS pod is available',
      marked: 'True',
    },
  ],
])('reads the table %s', (header, healthy, failing, expected) => {
  expect(analyse(header, healthy)).toMatchObject({ recognised: true, problems: [] });
  const found = analyse(header, healthy, failing).problems;
  const markedIn = ({ mark }) => failing.slice(mark.start, mark.end);
  expect(found.map((problem) => ({ ...factsOf(problem), marked: markedIn(problem) }))).toMatchObject([expected]);
});

it('takes the namespace from the command, and ends the table at the next', () => {
  const { problems } = analyse('$ kubectl get sts -n shop', 'NAME READY AGE', 'db 2/3 5d', '$ cat notes', 'pie 1/2 5d');
  expect(problems.map(factsOf)).toMatchObject([{ kind: 'StatefulSet', namespace: 'shop', name: 'db', ready: 2 }]);
});

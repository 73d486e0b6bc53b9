import { describe, expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { klog, lines } from '../../../server/src/domains/examples';
import { recordsOf } from './records';

const analyse = (...log) => logOf(lines(...log)).analysis;
const headlinesOf = (...log) => analyse(...log).problems.map(({ headline }) => headline);

describe("zap's console format", () => {
  const columns = [
    '2025-03-02T08:15:20Z',
    'ERROR',
    'controller.rota',
    'Sync stopped',
    '{"name": "a", "error": "no \\"b\\""}',
  ];

  it.each(['\t', '    ', ' '])('has its fields and its stack with %j between columns', (gap) => {
    const records = recordsOf(columns.join(gap), 'example.test/rota.(*Loop).Run', `${gap}/src/loop.go:7`);
    expect(records.map((record) => [record.level, record.logger, record.gist, record.field('name')])).toEqual([
      ['error', 'controller.rota', 'Sync stopped: no "b"', 'a'],
    ]);
  });

  it('takes no message for a logger', () => {
    expect(recordsOf('2025-03-02T08:15:20Z\tINFO\tstarted\t{"a": 1}')[0].title).toBe('started');
  });
});

describe('a log that never names Kubernetes', () => {
  const logrus = (message, pairs = '') => `time="2024-03-05T08:00:00Z" level=error msg="${message}" ${pairs}`;

  it.each([
    [[logrus('Reconciling the cache'), logrus('no quorum', 'namespace=shop')]],
    [['{"level":"error","msg":"StatefulSet is behind"}', '{"level":"info","msg":"2 pods are ready"}']],
    [['2025-03-02T08:15:20Z\tERROR\tlost', 'main.run', '\t/go/pkg/mod/k8s.io/client-go@v0.31.2/a.go:1']],
  ])('is known as an operator by %j', (log) => {
    expect(analyse(...log).recognised).toBe(true);
  });

  it.each([
    [[logrus('Reconciling the ledger'), logrus('cannot reconcile invoice 7')]],
    [[logrus('no such controller', 'namespace=Admin')]],
    [['--- FAIL: TestCart (0.00s)', '    cart_test.go:9: got 1']],
  ])('is left alone with %j', (log) => {
    expect(analyse(...log).recognised).toBe(false);
  });
});

describe('data', () => {
  it.each([
    ['what a command printed', [klog('I', 'inspect'), '** stderr ** ', 'Error: No such network: a', '** /stderr **']],
    ['help', [klog('I', 'Starting'), 'Flags:', '      --wait int   Sync failed: will retry after this']],
    [
      'a dump of goroutines',
      [klog('I', 'Starting'), '', 'goroutine 7 [select]:', 'a.(*Queue).requeue(0xc0', '\t/a.go:1'],
    ],
  ])('is no problem: %s', (_, log) => {
    expect(headlinesOf(...log, klog('E', 'disk on fire'))).toEqual(['disk on fire']);
  });

  it('ends at the next command', () => {
    const log = [klog('I', 'inspect'), 'stderr:', 'gone', '$ helm list', 'Error: no cluster'];
    expect(headlinesOf(...log)).toEqual(['Error: no cluster']);
  });
});

it('gives each log of a cluster-info dump its own source, and takes the end mark off its last line', () => {
  const records = recordsOf(
    '==== START logs for container app of pod shop/web-1 ====',
    `${klog('E', 'lost')}==== END logs for container app of pod shop/web-1 ====`,
    klog('E', 'between'),
    '==== START logs for container db of pod shop/db-0 ====',
    klog('E', 'slow'),
    '==== END logs for container db of pod shop/db-0 ====',
  );
  expect(records.filter(({ format }) => format === 'klog').map(({ source, head }) => [source, head])).toEqual([
    ['web-1/app', 'lost'],
    ['', 'between'],
    ['db-0/db', 'slow'],
  ]);
});

it("counts a test framework's own line of a failure with the test", () => {
  const log = [
    klog('I', 'Starting'),
    'Mar  5 08:00:01.362: FAIL: no node is ready',
    '• Failure [0.3 seconds]',
    'Nodes',
    '',
    '  Mar  5 08:00:01.362: no node is ready',
    '-'.repeat(30),
    'FAIL! -- 0 Passed | 1 Failed',
  ];
  expect(analyse(...log).problems).toMatchObject([
    {
      headline: 'Test "Nodes" failed: no node is ready',
      finality: 'result',
      evidence: [{ line: 1 }, { line: 2 }, { line: 5 }],
    },
  ]);
});

it('keeps a verdict where no test is named', () => {
  expect(headlinesOf(klog('I', 'Starting'), 'FAIL\texample.test/shop [build failed]')).toHaveLength(1);
});

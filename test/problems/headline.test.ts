import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { klog, lines } from '../../server/src/domains/examples';
import { headlineOf } from '../../server/src/problems/headline';

const ID = '0123456789abcdef'.repeat(4);
const headlinesIn = (log) => logOf(log).analysis.problems.map(({ headline }) => headline);

it.each([
  ['Stop failed: rpc error: code = Unknown desc = no space', 'Stop failed: no space'],
  ['Stop failed: rpc error: code = DeadlineExceeded desc = ', 'Stop failed: DeadlineExceeded'],
  [`container "${ID}" is gone`, 'container "0123456789ab" is gone'],
  ['bad reply: &errors.errorString{s:"stream closed"}', 'bad reply: stream closed'],
  [
    '&Container{Name:app,Env:[]EnvVar{EnvVar{Name:A},},} did not start: no user',
    'Container app did not start: no user',
  ],
  ['&Pod{Spec:{Volumes:[{a … b} was refused: no quota', 'Pod was refused: no quota'],
  ['no match for map[app:web tier:front]: empty', 'no match for …: empty'],
  ['no groups: map[shop.test/v1:the server is too busy]', 'no groups: shop.test/v1: the server is too busy'],
  [String.raw`start \\\"app\\\" failed:\n\tno user \u003cnil\u003e`, 'start "app" failed: no user <nil>'],
  ['lost the lock\nmain.run\n\t/src/main.go:7\nruntime.main\n\t/go/proc.go:2', 'lost the lock'],
])('takes the machinery out of %j', (said, headline) => {
  expect(headlineOf(said)).toBe(headline);
});

it.each([
  String.raw`cannot open C:\temp\new\run.txt`,
  String.raw`no c:\\run\\node`,
  'inspect --format={{.State.Status}} failed',
  'bad {"a": 1}',
])('leaves %j as it is', (said) => {
  expect(headlineOf(said)).toBe(said);
});

it('drops the context before any of the words', () => {
  const context = JSON.stringify({ kind: 'Rota', names: Array(30).fill('weekend') });
  expect(headlineOf(`Sync of ${context} failed: no shifts`)).toBe('Sync of … failed: no shifts');
});

it('keeps the subject and the innermost causes of a long chain', () => {
  const steps = Array.from({ length: 12 }, (_, step) => `could not take step ${step}`);
  expect(headlineOf(['Pod shop/web', ...steps, 'disk full'].join(': '), 80)).toBe(
    'Pod shop/web: … could not take step 10: could not take step 11: disk full',
  );
});

it('masks a secret before the cut can part it from its name', () => {
  for (let padding = 0; padding < 200; padding += 7) {
    const headline = headlineOf(`${'word '.repeat(60)}password=Zk3vQ9xTw7LmP2 ${'x'.repeat(padding)}`);
    expect(headline).toMatch(/^word /);
    expect(headline).not.toContain('LmP2');
    expect(headline.length).toBeLessThanOrEqual(180);
  }
});

it("gives the reason of kubectl's failed apply, and not the object", () => {
  const log = lines(
    '$ kubectl apply -f a.yaml',
    'error when retrieving current configuration of:',
    'Resource: "/v1, Resource=services", GroupVersionKind: "/v1, Kind=Service"',
    'Name: "web", Namespace: "shop"',
    'Object: &{map["apiVersion":"v1"]}',
    'from server for: "a.yaml": the proxy said no',
  );
  expect(headlinesIn(log)).toEqual([
    'error when retrieving current configuration of: Name: "web", Namespace: "shop" from server for: "a.yaml": the proxy said no',
  ]);
});

it('reads a value past a quote that lost its backslash', () => {
  const log = klog('E', String.raw`"Sync failed" err="open "a.txt\": too large" node="n1"`);
  expect(headlinesIn(log)).toEqual(['Sync failed: open "a.txt": too large']);
});

import { expect, it } from 'vitest';
import { every, incidentOf, inOrder, klog, rowsOf, working } from './judged';

const POD = 'web-5f888c64f6-pfn4h';
const WELL = { ready: true, state: { running: {} } };
const LOOPING = { ready: false, restartCount: 5, state: { waiting: { reason: 'CrashLoopBackOff' } } };

function podList(name, container) {
  const status = { phase: 'Running', containerStatuses: [{ name: 'app', ...container }] };
  return [JSON.stringify({ kind: 'PodList', items: [{ metadata: { name, namespace: 'shop' }, status }] }, null, 2)];
}

const OWN_LOG = `var/log/pods/shop_${POD}_3f1a7c52-8d04-4b6e-9a31-c2e5f07b8d16/app/0.log`;
const probes = every(10, 0, 100, 'I', `"Probe failed" probeType="Liveness" pod="shop/${POD}" containerName="app"`);

it.each([
  ['is well', podList(POD, WELL), ['warning recovered kube.probe-failed']],
  ['is gone', podList('db-0', WELL), ['warning recovered kube.probe-failed']],
  ['is in a crash loop', podList(POD, LOOPING), ['error ongoing kube.probe-failed', '  error ongoing kube.crash-loop']],
])('judges the failed probes of a pod that %s', (_, pods, rows) => {
  expect(rowsOf(incidentOf({ 'kubelet.log': probes, 'pods.json': pods }))).toEqual(rows);
});

it.each([
  [
    'an error that keeps on is a warning',
    every(10, 0, 600, 'E', 'the conveyor is jammed'),
    'warning ongoing log.error',
  ],
  ['a crash is over', [klog(600, 'F', 'the conveyor is jammed')], 'warning recovered log.error'],
])('in the log of a pod that is well, %s', (_, errors, row) => {
  const log = inOrder(working(0, 600), errors);
  expect(incidentOf({ [OWN_LOG]: log }).state).toBe('failing');
  expect(rowsOf(incidentOf({ [OWN_LOG]: log, 'pods.json': podList(POD, WELL) }))).toEqual([row]);
});

it("takes a crashing container's last error for the cause, in any format", () => {
  const incident = incidentOf({
    [OWN_LOG]: ['Error: no such flag --prot', 'Usage: app'],
    'pods.json': podList(POD, LOOPING),
  });
  expect(rowsOf(incident)).toEqual(['error ongoing tool.error', '  error ongoing kube.crash-loop']);
  expect(incident.verdict).toMatch(/^app: Error: no such flag --prot\. As a result: Container app of shop\/web-/);
});

it('quotes its last words where they are no error, without their secrets', () => {
  const logs = { [OWN_LOG]: ['starting', 'bye, password=tangerine42'], 'pods.json': podList(POD, LOOPING) };
  const [{ headline }] = incidentOf(logs).causes;
  expect(headline).toMatch(/crash loop: 5 restarts; its log ends: bye, password=/);
  expect(headline).not.toContain('tangerine42');
});

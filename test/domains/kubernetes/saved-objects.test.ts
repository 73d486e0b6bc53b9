import { describe, expect, it } from 'vitest';
import { pathOfSubject } from '../../../server/src/problems/subject';
import { every, incidentOf, klog } from '../../incident/judged';
import { alarmsOf } from '../facts';
import { analyse } from '../lines';
import { at, deployment, ended, event, json, listOf, looping, node, pod, up } from './saved';

const successesOf = (lines) =>
  analyse(lines).successes.map(({ operation }) => `${operation.name} ${pathOfSubject(operation.subject)}`);
const rowsOf = (incident) => alarmsOf(incident).map(({ code }) => code);
const pods = (...items) => json(listOf('PodList', items));
const BACK_OFF = 'Back-off restarting failed container app in pod web-0_shop(3f1a7c52)';

describe('a pod', () => {
  it.each([
    ['that is ready', pod('web-0', up())],
    ['whose last restart is long past', pod('web-0', up(10, ended(9), 2))],
    ['that is done', pod('web-0', { state: ended(9, 143), ready: false }, { phase: 'Succeeded' })],
    ['that is being deleted', pod('web-0', { state: ended(9, 137) }, {}, { deletionTimestamp: at(9) })],
    ['that the collector ran', pod('probe', looping, {}, { labels: { 'troubleshoot-role': 'run-collector' } })],
  ])('%s is read, and is no warning', (_, saved) => {
    expect(successesOf(pods(saved))).toContain(`exist shop/${saved.metadata.name}`);
    const incident = incidentOf(pods(saved));
    expect([incident.state, rowsOf(incident)]).toEqual([expect.stringMatching(/healthy|recovered/), []]);
  });

  it('that is ready resolves a problem that lasts to the end of a log', () => {
    const log = every(5, 0, 30, 'E', `"Error syncing pod, skipping" err="${BACK_OFF}"`);
    expect(incidentOf({ 'kubelet.log': log }).state).toBe('failing');
    const { causes } = incidentOf({ 'kubelet.log': log, 'pods.json': pods(pod('web-0', up())) });
    expect(causes).toMatchObject([{ code: 'kube.crash-loop', standing: 'recovered' }]);
  });

  it('on a node that is lost is not healthy, whatever its containers last said', () => {
    const lost = pod('web-0', up(), { conditions: [{ type: 'Ready', status: 'False' }] });
    expect(successesOf(pods(pod('web-0', up())))).toContain('run shop/web-0');
    expect(successesOf(pods(lost))).toContain('exist shop/web-0');
    expect(successesOf(pods(lost))).not.toContain('run shop/web-0');
  });

  it('that was saved between two crashes is a warning, until other objects show that it stayed up', () => {
    const saved = { 'dump/shop/pods.json': pods(pod('web-0', up(400, ended(100), 9))) };
    expect(rowsOf(incidentOf(saved))).toEqual(['kube.container-failed']);
    const later = json(listOf('NodeList', [node('n1', 'True')]));
    const incident = incidentOf({ ...saved, 'dump/nodes.json': later });
    expect(incident.causes).toMatchObject([{ code: 'kube.container-failed', severity: 'info' }]);
  });

  it('that no node fits says why, although its events have expired', () => {
    const condition = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable' };
    const conditions = [{ ...condition, message: '0/2 nodes are available: 2 Insufficient cpu.' }];
    const incident = incidentOf(pods(pod('huge', undefined, { phase: 'Pending', conditions })));
    expect(alarmsOf(incident)).toMatchObject([
      { code: 'kube.unschedulable', pod: 'huge', why: expect.stringContaining('Insufficient cpu') },
    ]);
  });

  it('in a crash loop has the error in its termination message', () => {
    const message = 'starting\nError: no such flag --prot\nRun app --help for usage.\n';
    const lastState = { terminated: { ...ended(9).terminated, message } };
    expect(alarmsOf(incidentOf(pods(pod('web-0', { ...looping, lastState }))))).toMatchObject([
      { code: 'kube.crash-loop', lastWords: 'Error: no such flag --prot' },
    ]);
  });

  it('that was evicted says why', () => {
    const status = { phase: 'Failed', reason: 'Evicted', message: 'The node was low on resource: memory.' };
    expect(alarmsOf(incidentOf(pods(pod('web-0', undefined, status))))).toMatchObject([
      { code: 'kube.container-failed', pod: 'web-0', reason: 'Evicted', message: status.message },
    ]);
  });
});

describe('an event', () => {
  const core = event('web-0', 'BackOff', BACK_OFF, 60, 600, 42);
  const { involvedObject, message, firstTimestamp, lastTimestamp, count, ...shared } = core;
  const newer = { ...shared, apiVersion: 'events.k8s.io/v1', regarding: involvedObject, note: message };

  it.each([
    ['of the core group', core],
    ['of a series', { ...newer, eventTime: firstTimestamp, series: { count, lastObservedTime: lastTimestamp } }],
    [
      'that was converted',
      {
        ...newer,
        eventTime: null,
        deprecatedFirstTimestamp: firstTimestamp,
        deprecatedLastTimestamp: lastTimestamp,
        deprecatedCount: count,
      },
    ],
  ])('%s has its own times and count, and is marked at its words', (_, saved) => {
    const lines = json(saved);
    const [problem] = analyse(lines).problems;
    expect(problem).toMatchObject({ count: 42, first: { ms: Date.parse(at(60)) }, last: { ms: Date.parse(at(600)) } });
    expect(lines[problem.mark.line].slice(problem.mark.start, problem.mark.end)).toBe(BACK_OFF);
  });

  it('is over when other objects were saved long after it', () => {
    const saved = { 'dump/shop/events.json': json(listOf('EventList', [event('web-0', 'Odd', 'It is odd', 0)])) };
    expect(incidentOf(saved).causes).toMatchObject([{ standing: 'ongoing' }]);
    const nodes = json(listOf('NodeList', [node('n1', 'True')]));
    expect(incidentOf({ ...saved, 'dump/nodes.json': nodes }).causes).toMatchObject([{ standing: 'stopped' }]);
  });

  it('does not move the end of a log in the same file', () => {
    const { runs } = analyse(klog(0, 'I', 'Started'), json(core), klog(1, 'I', 'Synced'));
    expect(runs.filter(({ source }) => source === '').map(({ fromMs, toMs }) => toMs - fromMs)).toEqual([1000]);
  });
});

describe('a workload that is short of pods', () => {
  it("is an effect of its own pod's failure, and of no other's", () => {
    const incident = incidentOf({
      'pods.json': pods(pod('web-6c7d9f5b8-q2m4x', looping)),
      'deployments.json': json(listOf('List', [deployment('web', 2, 1), deployment('web-6c7d9f5b8', 2, 1)])),
    });
    expect(alarmsOf(incident)).toMatchObject([
      { code: 'kube.crash-loop', effects: [{ code: 'kube.replicas-short', name: 'web' }] },
      { code: 'kube.replicas-short', name: 'web-6c7d9f5b8' },
    ]);
  });

  it('is known by its fields where it does not say its kind', () => {
    const set = { metadata: { name: 'agent' }, status: { desiredNumberScheduled: 3, numberReady: 2 } };
    expect(alarmsOf(incidentOf(json([set])))).toMatchObject([
      { kind: 'DaemonSet', name: 'agent', ready: 2, wanted: 3 },
    ]);
  });
});

it.each([
  ['True', [], ['be healthy: Available v1beta1.metrics.k8s.io']],
  ['False', ['kube.condition'], []],
])('judges an APIService whose Available is %s', (status, rows, successes) => {
  const conditions = [{ type: 'Available', status }];
  const service = { kind: 'APIService', metadata: { name: 'v1beta1.metrics.k8s.io' }, status: { conditions } };
  expect(rowsOf(incidentOf(json(service)))).toEqual(rows);
  expect(successesOf(json(service))).toEqual(successes);
});

describe('a list', () => {
  const items = [pod('web-0', up())];

  it("of all of a namespace's pods says so", () => {
    expect(successesOf(pods(...items))).toEqual(expect.arrayContaining(['be listed shop', 'exist shop/web-0']));
  });

  it.each([
    ['is one page', json(listOf('PodList', items, { continue: 'abc' }))],
    ['was cut', pods(...items).slice(0, -2)],
    ['kubectl may have selected', json(listOf('List', items))],
  ])('that %s is not complete', (_, lines) => {
    expect(successesOf(lines)).toContain('run shop/web-0');
    expect(successesOf(lines)).not.toContain('be listed shop');
  });

  it('shows that the kubelets work only if every node is ready', () => {
    const shown = (second) => successesOf(json(listOf('NodeList', [node('n1', 'True'), node('n2', second)])));
    expect(shown('True')).toContain('work the kubelet');
    expect(shown('Unknown')).toContain('be healthy: Ready n1');
    expect(shown('Unknown')).not.toContain('work the kubelet');
  });
});

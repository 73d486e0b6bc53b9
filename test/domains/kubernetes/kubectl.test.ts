import { describe, expect, it } from 'vitest';
import { fixture } from '../../analysis/fixtures';
import { failuresOf } from '../facts';
import { analyse } from '../lines';

const codesOf = (log) =>
  failuresOf(log)
    .map(({ code }) => code)
    .sort();
const factsIn = ({ problems }, wanted) => problems.find(({ code }) => code === wanted)?.facts;

describe.each(['1.17', '1.34'])('kubectl %s', (version) => {
  const described = fixture(`describe-${version}`);
  const crasher = described.slice(described.indexOf('Name:'), described.indexOf('$ kubectl describe pod puller'));

  it.each([
    ['as printed', crasher],
    ['with its spaces squeezed', crasher.replace(/^ +/gm, '').replace(/ +/g, ' ')],
    ['collapsed onto one line', crasher.replace(/\s+/g, ' ')],
  ])('gathers the restarts and the last exit from a describe %s', (_, text) => {
    const log = analyse(text);
    expect(codesOf(log)).toEqual(['kube.crash-loop', 'kube.probe-failed']);
    expect(factsIn(log, 'kube.crash-loop')).toMatchObject({
      namespace: 'shop',
      pod: 'crasher',
      container: 'app',
      restarts: 7,
      exitCode: 137,
    });
    expect(log.sections.filter(({ kind }) => kind === 'object').map(({ name }) => name)).toEqual(['crasher']);
  });

  it('finds what was wrong with each described object', () => {
    const log = analyse(described);
    expect(factsIn(log, 'kube.image-pull')).toMatchObject({ pod: 'puller', image: 'registry.example/nope:9' });
    expect(factsIn(log, 'kube.pod-pending')).toMatchObject({ pod: 'huge' });
    expect(failuresOf(log)).toContainEqual(
      expect.objectContaining({ code: 'kube.condition', type: 'DiskPressure', failing: ['node-1'] }),
    );
  });

  it('makes one problem of each cause, however many tables show it', () => {
    expect(codesOf(analyse(fixture(`events-${version}`)))).toEqual([
      'kube.crash-loop',
      'kube.image-pull',
      'kube.probe-failed',
      'kube.unschedulable',
    ]);
  });
});

it.each([
  ['web-0   0/1   CrashLoopBackOff        5 (2m ago)   9m', ['kube.crash-loop']],
  ['web-0   0/1   Init:CrashLoopBackOff   5            9m', ['kube.crash-loop']],
  ['web-0   0/1   Init:ImagePullBackOff   0            9m', ['kube.image-pull']],
  ['web-0   0/1   Error                   0            9m', ['kube.container-failed']],
  ['error-pages-0   1/1   Running         0            9m', []],
  ['retry-failed-mail-x7k2p   0/1   Completed   0      9m', []],
])('judges the row %s', (row, codes) => {
  expect(codesOf(analyse('NAME    READY   STATUS   RESTARTS   AGE', row))).toEqual(codes);
});

it('reads the event table of kubectl 1.7, with its count', () => {
  const log = analyse(
    'Name:\t\tweb-0',
    'Namespace:\tshop',
    'Events:',
    '  FirstSeen\tLastSeen\tCount\tFrom\t\tSubObjectPath\t\tType\t\tReason\tMessage',
    '  ---------\t--------\t-----\t----\t\t-------------\t\t--------\t------\t-------',
    '  9m\t\t2s\t\t41\tkubelet, n1\tspec.containers{app}\tWarning\t\tBackOff\tBack-off restarting failed container',
  );
  expect(log.problems).toMatchObject([
    { code: 'kube.crash-loop', count: 41, facts: { pod: 'web-0', container: 'app' } },
  ]);
});

it('keeps pods of one name in two namespaces apart', () => {
  const log = analyse(
    'NAMESPACE   NAME    READY   STATUS             RESTARTS   AGE',
    'shop        web-0   0/1     CrashLoopBackOff   5          9m',
    'blog        web-0   0/1     CrashLoopBackOff   70         9h',
  );
  expect(failuresOf(log)).toMatchObject([
    { namespace: 'shop', restarts: 5 },
    { namespace: 'blog', restarts: 70 },
  ]);
});

import { expect, it } from 'vitest';
import { engineOf } from '../../server/src/analysis/engine';
import { logOf } from '../../server/src/analysis/log-of';
import { DOMAINS } from '../../server/src/domains/registry';
import { judgeIncident } from '../../server/src/incident/incident';
import { Statement } from '../../server/src/problems/statement';
import { every, incidentOf, klog, rowsOf } from '../incident/judged';
import { MESSAGES } from './parts';

const { knowledge } = engineOf(DOMAINS);

it.each(MESSAGES)('knows as $kind: $example', (message) => {
  const log = logOf(`I0305 07:59:59.000000    1187 example.go:1] Starting\n${message.example}`);
  const record = log.recordAt(log.analysis.lineCount - 1);
  const statement = knowledge.statementOf(record, knowledge.cuedByRecord(record)) ?? new Statement(record);
  expect(knowledge.lookUp(statement, knowledge.cuedByText(statement.text))).toBe(message);
  const { causes } = judgeIncident([{ path: 'a.log', digest: log.analysis }]);
  const allowed = { failure: ['error', 'warning'], optional: ['warning', 'info'] }[message.kind] ?? ['info'];
  expect(allowed).toContain(causes[0]?.severity ?? 'info');
});

const told = (...lines) => rowsOf(incidentOf(lines), ({ severity, standing }) => `${severity} ${standing}`);
const etcd = (second, level, msg, fields = {}) =>
  JSON.stringify({ level, ts: `2024-03-05T08:00:${second}.000Z`, caller: 'etcdserver/server.go:1', msg, ...fields });
const START = klog(0, 'I', 'Synced');

it('gives every wording a cue that is long enough to be found', () => {
  expect(MESSAGES.filter(({ cue }) => cue?.length < 5)).toEqual([]);
});

it.each([
  '"Skipping pod synchronization" err="[container runtime is down, PLEG is not healthy: pleg has yet to be successful]"',
  '"Skipping pod synchronization" err="PLEG is not healthy: pleg was last seen active 3m5s ago; threshold is 3m0s"',
  '"Error getting node" err="node \\"n1\\" not found"',
  '"ContainerStatus from runtime service failed" err="rpc error: code = DeadlineExceeded desc = context deadline exceeded"',
  '"PullImage from image service failed" err="rpc error: code = Canceled desc = context canceled"',
  '"Failed creating a mirror pod" err="pods \\"etcd-n1\\" is forbidden: exceeded quota"',
  '"Unable to authenticate the request" err="x509: certificate has expired or is not yet valid"',
  'http: TLS handshake error from 192.0.2.7:4100: remote error: tls: bad certificate',
  'plugin/errors: 2 shop.example.test. A: read udp 10.0.0.5:4100->192.0.2.53:53: i/o timeout',
])('does not excuse a failure that starts like a known message: %s', (message) => {
  expect(incidentOf([klog(0, 'E', message)]).state).toMatch(/failing|degraded/);
});

it('does not excuse the words with which a program dies', () => {
  expect(told(klog(0, 'F', 'Serving failed: http: Server closed'))).toEqual(['error fatal']);
});

it('excuses a race, but not where it is all that was pasted, or keeps on', () => {
  const race = 'MountVolume.SetUp failed for volume "rules" : failed to sync configmap cache: timed out';
  expect(told(...every(1, 0, 3, 'E', race), ...every(1, 4, 12, 'I', 'Synced'))).toEqual(['info routine']);
  expect(told(...every(1, 0, 3, 'E', race))).toEqual(['error ongoing']);
  expect(told(...every(30, 0, 300, 'E', race))).toEqual(['error ongoing']);
});

it('takes the trouble of a kubelet for that of its start only once it has registered', () => {
  const lost = [klog(0, 'I', '"Kubelet version" kubeletVersion="v1.30.2"'), klog(1, 'E', 'node "n1" not found')];
  expect(told(...lost, klog(2, 'I', '"Started kubelet"'))).toEqual(['error ongoing']);
  expect(told(...lost, klog(2, 'I', '"Successfully registered node" node="n1"'))).toEqual(['info routine']);
});

it('takes an error for that of a shutdown only after a signal', () => {
  const error = etcd(31, 'error', 'the conveyor is jammed');
  expect(told(START, etcd(30, 'info', 'closing etcd server'), error)).toEqual(['error ongoing']);
  expect(told(START, etcd(30, 'info', 'received signal; shutting down'), error)).toEqual(['info routine']);
});

it('ends the loss of an etcd peer when that peer is back, and no other', () => {
  const lost = etcd(10, 'warn', 'peer became inactive (message send to peer failed)', { 'peer-id': 'a1' });
  const back = (peer) => etcd(20, 'info', 'peer became active', { 'peer-id': peer });
  expect(told(START, lost, back('b2'))).toEqual(['warning ongoing']);
  expect(told(START, lost, back('a1'))).toEqual(['info recovered']);
});

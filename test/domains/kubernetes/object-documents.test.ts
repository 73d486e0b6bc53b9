import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { Pass } from '../../../server/src/analysis/pass';
import { failuresOf } from '../facts';
import { analyse, klog } from '../lines';
import { event, json, listOf, looping, pod, up } from './saved';

const yaml = (value, options = {}) =>
  stringify(value, { indentSeq: false, ...options })
    .trimEnd()
    .split('\n');
const bare = ({ kind, apiVersion, ...rest }) => rest;

const PODS = [pod('web-0', up()), pod('db-0', looping)];
const LIST = listOf('PodList', PODS);
const CRASH = {
  code: 'kube.crash-loop',
  failing: ['shop/db-0/app'],
  restarts: 4,
  exitCode: 137,
  exitReason: 'OOMKilled',
  memoryLimit: '64Mi',
};

const FORMS = {
  'one object in JSON': json(PODS[1]),
  'a list in JSON': json(LIST),
  'JSON on one line': [JSON.stringify(LIST)],
  'an object on each line': PODS.map((one) => JSON.stringify(one)),
  'JSON that lost its indentation': json(LIST).map((line) => line.trim()),
  'items without a kind': json(listOf('PodList', PODS.map(bare))),
  'a bare array': json(PODS.map(bare)),
  'one object in YAML': yaml(PODS[1]),
  'YAML whose kind comes last': yaml(listOf('PodList', PODS.map(bare)), { sortMapEntries: true }),
  'YAML with indented dashes': yaml(LIST, { indentSeq: true, indent: 4 }),
  'a bare YAML list': yaml(PODS),
  'several YAML documents': PODS.flatMap((one) => ['---', ...yaml(one)]),
  'the outputs of two commands in a row': PODS.flatMap((one) => yaml(one)),
  'a quoted paste': ['It keeps crashing:', ...yaml(PODS[1]).map((line) => `> ${line}`)],
  'a CI log': json(LIST).map((line) => `2024-03-05T09:00:00.0000000Z ${line}`),
  'coloured YAML with CRLF': yaml(LIST).map((line) => `${line.replace(/\w+(?=:)/, '\x1b[36m$&\x1b[0m')}\r`),
  'JSON that is cut off': json(LIST).slice(0, -6),
};

describe.each(Object.entries(FORMS))('%s', (_, lines) => {
  it('gives the problem, at the word that shows it', () => {
    const log = analyse(lines);
    expect(failuresOf(log)).toMatchObject([CRASH]);
    const { line, start, end } = log.problems[0].mark;
    expect(lines[line].slice(start, end)).toBe('CrashLoopBackOff');
  });

  it('gives the same in small chunks, with a snapshot after each', () => {
    const [pass, bytes] = [new Pass(), Buffer.from(`${lines.join('\n')}\n`)];
    for (let at = 0; at < bytes.length; at += 97) {
      pass.push(bytes.subarray(at, at + 97));
      pass.snapshot();
    }
    expect(pass.end()).toEqual(analyse(lines));
  });
});

it.each(['PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'])(
  'reads a long YAML string of type %s',
  (defaultStringType) => {
    const message = `the "gadget" isn't there - see the list of all the gadgets that were known at the time`;
    const { message: _, ...rest } = event('web-0', 'Odd', '', 0);
    const lines = [...yaml(rest), ...yaml({ message }, { defaultStringType, defaultKeyType: 'PLAIN', lineWidth: 30 })];
    expect(failuresOf(analyse(lines)).map((facts) => facts.message.replaceAll('\n', ' '))).toEqual([message]);
  },
);

it.each([json, yaml, (value) => [JSON.stringify(value)]])(
  'takes nothing that an object quotes for an error',
  (save) => {
    const text = `${klog('it broke', { level: 'E' })}\nError from server (NotFound): x\npanic: no\nreason: OOMKilled`;
    const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'notes' }, data: { text } };
    const log = analyse(save(map), save(pod('web-0', up(), {}, { annotations: { text } })));
    expect([log.recognised, log.problems]).toEqual([true, []]);
  },
);

it.each([
  ['YAML', yaml(PODS[0])],
  ['JSON', json(PODS[0])],
  ['JSON that was cut', json(PODS[0]).slice(0, 5)],
])('reads the log that follows %s', (_, lines) => {
  const after = ['error: You must be logged in to the server (Unauthorized)', klog('It broke', { level: 'E' })];
  const marked = analyse(lines, after).problems.map(({ mark }) => mark.line);
  expect(marked.sort()).toEqual([lines.length, lines.length + 1].sort());
});

it('still finds the reason in YAML that lost its indentation', () => {
  const { problems } = analyse(yaml(PODS[1]).map((line) => line.trim()));
  expect(problems.map(({ code }) => code)).toContain('kube.crash-loop');
});

it('does not take an object that a log record prints for the current state', () => {
  const quoted = yaml(PODS[0]).map((line) => `\t${line}`);
  expect(analyse(yaml(PODS[0])).successes).not.toEqual([]);
  expect(analyse(klog('"Updated" pod=<'), quoted, ' >')).toMatchObject({ recognised: true, successes: [] });
});

it('finds a secret in an object', () => {
  const annotations = { database: 'postgres://shop:made-up-passw0rd@db.example.test/shop' };
  expect(analyse(yaml(pod('web-0', up(), {}, { annotations }))).problems).toMatchObject([{ code: 'exposure.secret' }]);
});

it.each([
  ['a manifest', { ...PODS[0], status: {} }, false],
  ['a custom resource with the name of a kind', { ...PODS[1], apiVersion: 'example.test/v1' }, true],
  ['an empty list of pods', listOf('PodList', []), true],
])('says whether it has checked anything in %s', (_, value, recognised) => {
  expect(analyse(yaml(value))).toMatchObject({ recognised, problems: [] });
});

it('reads the objects and the logs of cluster-info dump, each log as a source of its own', () => {
  const logs = (name, text) =>
    [
      `==== START logs for container app of pod shop/${name} ====`,
      `${text}==== END logs for container app of pod shop/${name} ====`.split('\n'),
    ].flat();
  const log = analyse(
    json(listOf('PodList', [PODS[0]])),
    logs('web-0', `${klog('It broke', { level: 'E' })}\n`),
    yaml(listOf('PodList', [PODS[1]])),
    logs('db-0', 'unable to retrieve container logs for containerd://4c1e9a7b'),
  );
  expect(log.problems).toMatchObject([
    { code: 'log.error', sources: ['web-0/app'] },
    { code: 'kube.crash-loop', facts: { pod: 'db-0' } },
    { code: 'tool.error', sources: ['db-0/app'], facts: { text: expect.not.stringContaining('====') } },
  ]);
});

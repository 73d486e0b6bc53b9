import { expect, it } from 'vitest';
import { unwrap } from './unwrap';

const RECORD = 'E0305 08:14:06.066981    1187 a.go:1] text';

it.each([
  ['Mar  5 08:14:06 n1 kubelet[87]: ', 'n1 kubelet'],
  ['<30>1 2025-02-11T13:05:49Z n1 kubelet 944 - - ', 'n1 kubelet'],
  ['[pod/web-1/app] 2024-10-02T11:27:09.05Z ', 'web-1/app'],
  ['minion_1  | ', 'minion_1'],
  ['==> edge: ', 'edge'],
  ['> * Aug 12 19:22:09 minikube kubelet[27]: ', 'minikube kubelet'],
  ['==> edge: Mar  5 08:14:06 n1 kubelet[87]: ', 'edge n1 kubelet'],
  ['kubelet.log:1234:', 'kubelet.log'],
  ['  1234\t', ''],
])('takes %j off a record, and names its source', (prefix, source) => {
  const [payload] = unwrap(prefix + RECORD).payloads;
  expect([payload.text.text, payload.text.column, payload.source]).toEqual([RECORD, prefix.length, source]);
});

it('decides line by line, since a file mixes wrappers', () => {
  const lines = [
    `Mar  5 08:14:06 n1 kubelet[87]: ${RECORD}`,
    '-- Reboot --',
    JSON.stringify({ log: `${RECORD}\n` }),
    RECORD,
  ];
  expect(unwrap(lines.join('\n')).text).toBe([RECORD, '-- Reboot --', RECORD, RECORD].join('\n'));
});

it.each([
  `${RECORD} > not a quote | nor a table |`,
  `${RECORD}\n${RECORD} quotes ${RECORD}`,
  '      Result: False',
  '{"kind":"Status","message":"not found"}',
  '{"level":"error","msg":"a record of its own"}',
  'spec:\n    image: nginx\n    name: web',
])('leaves %j as it is', (text) => {
  expect(unwrap(text)).toMatchObject({ text, wrappers: [] });
});

it('reads the no-break spaces of a web page as spaces', () => {
  expect(unwrap(RECORD.replaceAll(' ', '\u00a0')).text).toBe(RECORD);
});

it('gives the last part of a split line even when its end never came', () => {
  expect(unwrap('2024-03-05T08:14:06Z stderr P cut o\n2024-03-05T08:14:06Z stderr P f').text).toBe('cut of');
});

it('names the source from the heading that minikube or tail printed', () => {
  expect(unwrap(`==> kube-proxy [4c1e] <==\n${RECORD}`).payloads[1].source).toBe('kube-proxy [4c1e]');
});

it('lays out records whose newlines became spaces', () => {
  expect(unwrap([RECORD, RECORD, RECORD].join(' ')).text).toBe([RECORD, RECORD, RECORD].join('\n'));
});

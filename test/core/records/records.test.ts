import { expect, it } from 'vitest';
import { logOf } from '../../../server/src/analysis/log-of';
import { recordsOf } from './records';

const KLOG = 'E0305 08:14:06.066981    1187 kubelet.go:1905] ';
const SALT = '2024-03-05 08:14:06,066 [salt.state       :321 ][ERROR   ][18172] ';
const spansOf = (...lines) => recordsOf(...lines).map(({ format, line, endLine }) => `${format} ${line}-${endLine}`);

it.each([
  [`${KLOG}Sync failed`, { level: 'error', pid: 1187, logger: 'kubelet.go:1905', title: 'Sync failed' }],
  [`${KLOG}"Sync failed" pod="a/b"`, { title: 'Sync failed', head: '"Sync failed" pod="a/b"' }],
  [`${SALT}No such file`, { level: 'error', pid: 18172, logger: 'salt.state', title: 'No such file' }],
  ['[WARNING ] No such file', { level: 'warning', pid: null, time: null, title: 'No such file' }],
])('reads the header of %s', (line, expected) => {
  const [record] = recordsOf(line);
  expect(Object.fromEntries(Object.keys(expected).map((key) => [key, record[key]]))).toEqual(expected);
});

it.each([
  [`${KLOG}"Failed" err="say \\"no\\"" pod="a/b"`, 'say "no"'],
  [`${KLOG}"Failed" note="err=\\"decoy\\"" err="real"`, 'real'],
  [`${KLOG}"Failed" lasterr="decoy" err=real`, 'real'],
  [`${KLOG}"msg"="Failed" "err"="real"`, 'real'],
  [`${KLOG}"Failed" err=<\n\tone\n\ttwo\n > pod="a/b"`, 'one\ntwo'],
  [`${KLOG}"Failed" out=<\n\terr="decoy"\n > err="real"`, 'real'],
  [`${KLOG}"Failed" err="cut of`, 'cut of'],
  [`${KLOG}"Failed"`, undefined],
  ['{"ts":1709626446066.9,"caller":"a.go:1","msg":"Failed","pod":{"err":"decoy"},"err":"a \\u003c b"}', 'a < b'],
  ['time="2024-03-05T08:14:06Z" level=error msg="Failed" err="real"', 'real'],
])('reads err from %j', (text, value) => {
  expect(recordsOf(text)[0].field('err')).toBe(value);
});

it('continues a Salt record over blank lines, up to the next header', () => {
  expect(spansOf(`${SALT}stderr: one`, '', 'two', '', `${SALT}next`)).toEqual(['salt 0-2', 'salt 4-4']);
});

it("does not take a tool's output or a prompt for the rest of a record", () => {
  expect(spansOf(`${KLOG}Failed`, 'Error from server (NotFound): no', `${SALT}Failed`, '$ ls')).toEqual([
    'klog 0-0',
    'tool 1-1',
    'salt 2-2',
    'prompt 3-3',
  ]);
});

it('does not take a header that a klog block quotes for a record', () => {
  expect(spansOf(`${KLOG}"Failed" output=<`, `\t${KLOG}inner`, ' >')).toEqual(['klog 0-2']);
});

it('keeps the lines of interleaved sources with their own records', () => {
  const log = logOf(['a_1 | [ERROR   ] one', 'b_1 | [ERROR   ] uno', 'a_1 | two', 'b_1 | dos'].join('\n'));
  expect([2, 3].map((line) => [log.recordAt(line).source, log.recordAt(line).message.text])).toEqual([
    ['a_1', 'one\ntwo'],
    ['b_1', 'uno\ndos'],
  ]);
});

it('joins the parts of a CRI line around a line of the other stream', () => {
  const cri = '2024-03-05T08:14:06.1Z ';
  const log = logOf([`${cri}stderr P ${KLOG}disk on`, `${cri}stdout F hello`, `${cri}stderr F  fire`].join('\n'));
  expect(log.analysis.problems.map(({ headline }) => headline)).toEqual(['disk on fire']);
  expect([0, 1, 2].map((line) => log.recordAt(line).head)).toEqual(['disk on fire', 'hello', 'disk on fire']);
});

import { expect, test } from 'vitest';
import { folds } from '../../../server/src/features/editor/folding';
import { BLOCKED_OUTPUT, exchange, HEXDUMP, JID, jobEnd, jobStart, klog, OTHER_JID, read, salt, state } from '../lines';

const folded = (lines, limit = 5000) =>
  folds(read(lines), limit).kept.map(({ kind, line, endLine }) => `${kind} ${line}-${endLine}`);

test('a hexdump folds under the line that announces it, inside its exchange', () => {
  expect(folded([...exchange('GET', '/api', '200 OK'), ...HEXDUMP])).toEqual(['exchange 0-10', 'body 6-10']);
});

test("a request's hexdump keeps its fold, and the exchange folds from the request line", () => {
  const body = [klog('Request Body:'), ...HEXDUMP.slice(1)];
  expect(folded([...body, ...exchange('PUT', '/api', '200 OK')])).toEqual(['body 0-4', 'exchange 5-10']);
});

test('the line that closes a body block folds with it', () => {
  expect(folded([klog('"Response Body" body=<'), '\t{"kind":"Pod"}', ' >', klog('done')])).toEqual(['body 0-2']);
});

test('a traceback folds under its record', () => {
  const traceback = ['Traceback (most recent call last):', '  File "a.py", line 1', 'KeyError: 1'];
  expect(folded([salt(1, 'It broke', { level: 'ERROR' }), ...traceback, salt(1, 'On we go')])).toEqual(['record 0-3']);
});

test('jobs that interleave fold as siblings, each stretch with its own states', () => {
  const lines = [
    ...jobStart(11, JID), // 0
    ...jobStart(22, OTHER_JID), // 2
    ...state(11, 'nginx'), // 4
    jobEnd(11, JID),
    ...state(22, 'redis'), // 9
    jobEnd(22, OTHER_JID),
  ];
  expect(folded(lines)).toEqual(['job 0-1', 'job 2-3', 'job 4-8', 'job 9-13']);
});

test('a printed state folds under its ID, not under its dashes', () => {
  expect(folded(BLOCKED_OUTPUT).slice(0, 2)).toEqual(['job 0-20', 'state 2-7']);
});

test('past the limit the bodies are kept, and the rest is counted', () => {
  const lines = Array(3)
    .fill([...exchange('GET', '/api', '200 OK'), ...HEXDUMP])
    .flat();
  expect(folded(lines, 3)).toEqual(['body 6-10', 'body 17-21', 'body 28-32']);
  expect(folds(read(lines), 3).dropped).toBe(3);
});

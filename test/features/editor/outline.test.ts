import { expect, test } from 'vitest';
import { flatOutline, MOST_SYMBOLS, outline } from '../../../server/src/features/editor/outline';
import { exchange, JID, jobEnd, jobStart, klog, OTHER_JID, read, state, URI } from '../lines';

const indented = (symbols, indent = '') =>
  symbols.flatMap(({ name, detail, children }) => [
    `${indent}${name} | ${detail}`,
    ...indented(children, `${indent}  `),
  ]);
const outlined = (lines) => indented(outline(read(lines)).symbols);

test('states stand under their job with the slowest named, and a poll is left out', () => {
  const lines = [
    ...jobStart(11, JID),
    ...state(11, 'nginx', { ms: 3000 }),
    ...jobStart(22, OTHER_JID, 'saltutil.find_job'),
    jobEnd(22, OTHER_JID),
    ...state(11, 'redis', { ms: 10, error: 'No such package' }),
    jobEnd(11, JID),
  ];
  expect(outlined(lines)).toEqual([
    `state.apply | failed · 4s · 1 of 2 states failed · ${JID}`,
    '  nginx | ok · 3s · slowest, 100% · pkg.installed',
    '  redis | failed · 10ms · pkg.installed',
  ]);
});

test('a job that another interrupts is continued, and loses no state', () => {
  const lines = [
    ...jobStart(11, JID),
    ...jobStart(22, OTHER_JID, 'test.ping'),
    jobEnd(22, OTHER_JID),
    ...state(11, 'nginx'),
  ];
  expect(outlined(lines).slice(2)).toEqual([`state.apply | continued · ${JID}`, '  nginx | ok · 10ms · pkg.installed']);
});

test('a request shows its status and duration, also to a client without a hierarchy', () => {
  const lines = exchange('PUT', '/api/v1/nodes/n1', '409 Conflict');
  expect(outlined(lines)).toEqual(['PUT /api/v1/nodes/n1 | 409 Conflict · 7ms']);
  const flat = flatOutline(outline(read(lines)).symbols, URI);
  expect(flat.map(({ name }) => name)).toEqual(['PUT /api/v1/nodes/n1 · 409 Conflict · 7ms']);
});

test('an outline that is too long keeps an early failure', () => {
  const answer = (status) => klog(`GET https://10.0.0.1/api ${status} in 1 milliseconds`);
  const { symbols, complete } = outline(
    read([answer('500 Internal Server Error'), ...Array(6000).fill(answer('200 OK'))]),
  );
  expect([symbols.length, complete]).toEqual([MOST_SYMBOLS, false]);
  expect(symbols[0].detail).toMatch(/^500/);
});

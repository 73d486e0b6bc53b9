import { expect, test } from 'vitest';
import { diagnostics } from '../../../server/src/features/editor/diagnostics';
import { distinctErrors, klog, read, salt, textOf, URI } from '../lines';

test('three occurrences of one error are one diagnostic, which leads to the last of them', () => {
  const lines = [klog('disk is full', 'E', 1), klog('disk is full', 'E', 2), klog('disk is full', 'E', 9)];
  const [diagnostic, ...others] = diagnostics(read(lines).analysis, URI);
  expect(others).toEqual([]);
  expect(diagnostic.severity).toBe(1);
  expect(textOf(lines, diagnostic.range)).toBe('disk is full');
  expect(diagnostic.relatedInformation).toMatchObject([
    { message: 'Last seen at 10:00:09', location: { range: { start: { line: 2 } } } },
  ]);
});

test('a recovered problem leads to its recovery', () => {
  const lines = [
    salt(1, "Master hostname: 'salt' not found or not responsive. Retrying in 30 seconds", { level: 'ERROR' }),
    salt(1, 'Minion is ready to receive requests!', { second: 31 }),
  ];
  const [{ relatedInformation }] = diagnostics(read(lines).analysis, URI);
  expect(relatedInformation).toMatchObject([
    { message: 'Recovered here', location: { range: { start: { line: 1 } } } },
  ]);
});

test('past 1,000 problems the errors are kept, and a diagnostic says how many are left out', () => {
  const warnings = distinctErrors(1100).map((line) => line.replace(/^E/, 'W'));
  const list = diagnostics(read([...warnings, klog('disk is full', 'E')]).analysis, URI);
  expect(list).toHaveLength(1000);
  expect(list[0].message).toContain('disk is full');
  expect(list.at(-1).message).toMatch(/^102 less important problems did not fit/);
});

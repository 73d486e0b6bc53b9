import { expect, test } from 'vitest';
import { marks } from '../../../server/src/features/editor/marks';
import { judged, klog, outage, read } from '../lines';

const view = (line, endLine) => ({ start: { line, character: 0 }, end: { line: endLine, character: 0 } });
const marksOf = (lines, visible) => marks(read(lines).analysis, judged(read(lines)), visible);
const linesOf = (ranges) => ranges.map(({ start }) => start.line);

test('every occurrence is marked, by severity', () => {
  const lines = [klog('disk is full', 'E'), klog('all is well'), klog('disk is slow', 'W'), klog('disk is full', 'E')];
  const { ranges, thinned } = marksOf(lines, view(0, 0));
  expect([linesOf(ranges.error), linesOf(ranges.warning), thinned]).toEqual([[0, 3], [2], false]);
});

test('among 20,000 occurrences all that are in view are marked, and the rest only once for a row of the scrollbar', () => {
  const { ranges, thinned } = marksOf(Array(20_000).fill(klog('disk is full', 'E')), view(9000, 9040));
  const marked = linesOf(ranges.error);
  expect(thinned).toBe(true);
  expect(marked.filter((line) => line >= 9000 && line <= 9040)).toHaveLength(41);
  expect(marked.filter((line) => line >= 19_940)).toEqual([19_940, 19_960, 19_980]);
});

test('an error that stopped long before the end is marked as info', () => {
  expect(linesOf(marksOf(outage(), view(0, 0)).ranges.info).sort()).toEqual([10, 20]);
});

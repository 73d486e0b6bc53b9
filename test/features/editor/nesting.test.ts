import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inOrder, nest } from '../../../server/src/features/editor/nesting';
import { rangeOfSpan } from '../../../server/src/features/ranges';

const region = (kind, line, endLine) => ({ kind, range: rangeOfSpan({ line, endLine }) });
const nested = (...regions) =>
  [...inOrder(nest(regions))].map(({ region, start, end }) => `${region.kind} ${start.line}-${end.line}`);

test('of two siblings that cross, the first ends where the second starts', () => {
  expect(nested(region('job', 0, 10), region('job', 5, 20))).toEqual(['job 0-4', 'job 5-20']);
});

test('a region that outlasts its parent is clipped to it', () => {
  expect(nested(region('section', 0, 10), region('job', 5, 20))).toEqual(['section 0-10', 'job 5-10']);
});

test('a body is never clipped: what would cross it gives way', () => {
  expect(nested(region('exchange', 0, 10), region('body', 5, 20), region('record', 15, 30))).toEqual([
    'exchange 0-4',
    'body 5-20',
  ]);
});

test('whatever the regions, no two cross afterwards, and only a body swallows others', () => {
  const kind = fc.constantFrom('section', 'job', 'state', 'exchange', 'record', 'body');
  const regions = fc.array(
    fc.tuple(kind, fc.nat(30), fc.nat(15)).map(([k, line, more]) => region(k, line, line + more)),
  );
  fc.assert(
    fc.property(regions, (given) => {
      const spans = [...inOrder(nest(given))].map(({ start, end }) => [start.line, end.line]);
      const crosses = spans.some(([a, aEnd]) => spans.some(([b, bEnd]) => a < b && b <= aEnd && aEnd < bEnd));
      const least = given.some(({ kind }) => kind === 'body') ? 1 : given.length;
      return !crosses && spans.length >= least;
    }),
    { seed: 1, numRuns: 2000 },
  );
});

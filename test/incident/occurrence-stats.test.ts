import { expect, test } from 'vitest';
import { Pass } from '../../server/src/analysis/pass';
import { statsOf } from '../../server/src/incident/occurrence-stats';
import { klog } from './judged';

const statsOfSeconds = (...seconds) => statsOf(seconds.map((second) => second * 1000));

test('the gap is the longest of the last four pauses, in whatever order the times come', () => {
  const expected = { fromMs: 0, toMs: 130_000, gapMs: 20_000, episode: { fromMs: 0, bursts: 6 }, lastedMs: 130_000 };
  expect(statsOfSeconds(0, 80, 100, 110, 120, 130)).toEqual(expected);
  expect(statsOfSeconds(120, 0, 130, 100, 80, 110)).toEqual(expected);
});

test('a long pause starts an episode, and is none of its gaps', () => {
  expect(statsOfSeconds(0, 10, 5000)).toMatchObject({ gapMs: 0, episode: { fromMs: 5_000_000, bursts: 1 } });
  expect(statsOfSeconds(0, 10, 5000, 5003)).toMatchObject({ gapMs: 3000, episode: { bursts: 2 } });
});

test("a problem has each source's times, and a snapshot keeps its own while the log grows", () => {
  const pass = new Pass();
  const push = (...lines) => pass.push(Buffer.from(lines.map((line) => `${line}\n`).join('')));
  const failure = (source, second) => `${source}  | ${klog(second, 'E', 'disk is full')}`;
  const secondsOf = ({ problems: [{ bySource }] }) =>
    bySource.map(({ last, times }) => [last.source, times.map((ms) => (ms / 1000) % 60)]);
  // Past the first 400 lines, which the pass holds back.
  push(...Array.from({ length: 500 }, () => `web-1  | ${klog(0, 'I', 'Synced')}`));
  push(failure('web-1', 1), failure('web-2', 2), failure('web-1', 3));
  const before = pass.snapshot();
  push(failure('web-1', 4), failure('web-1', 5));
  expect(secondsOf(pass.end())).toEqual([
    ['web-1', [1, 3, 4, 5]],
    ['web-2', [2]],
  ]);
  expect(secondsOf(before)).toEqual([
    ['web-1', [1, 3]],
    ['web-2', [2]],
  ]);
});

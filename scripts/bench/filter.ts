import { type Cost, measureCheck, measureCommand } from './command-line';
import { inputOf } from './inputs';

const ROUNDS = 3;
const MOST_TIMES_CHECK = 1.5;
const STREAMED = 'level:error OR /time.?out/';
/** These need the whole log, so their memory grows with it and has no target. */
const ANALYSED = { klog: ['status:409', 'pod:work/api-6869d55fff-ndscg'], salt: ['code:salt.state-failed'] } as const;
/** V8's heap takes some 100 MB of log to reach its working size, and may end a step larger. */
const MOST_GROWTH = 1.2;

type Row = readonly [measure: string, input: string, value: number, target: number, detail: string];

const least = (costs: readonly Cost[]): number => Math.min(...costs.map(({ seconds }) => seconds));
const peak = (costs: readonly Cost[]): number => Math.max(...costs.map(({ megabytes }) => megabytes));

/** `filter` against `check` in alternating runs on 100 MB, and its memory on a log of `largeMegabytes`. */
export function* filterRows(largeMegabytes: number): Iterable<Row> {
  for (const name of ['klog', 'salt'] as const) {
    const file = inputOf(name, 100);
    const runs = new Map([STREAMED, ...ANALYSED[name]].map((query): [string, Cost[]] => [query, []]));
    const checks = Array.from({ length: ROUNDS }, () => {
      for (const [query, costs] of runs) costs.push(measureCommand('filter', query, file));
      return measureCheck(file);
    });
    for (const [query, costs] of runs) {
      const detail = `(${least(costs).toFixed(2)} s over ${least(checks).toFixed(2)} s; ${peak(costs).toFixed(0)} MB)`;
      yield [`CPU time of filter '${query}' over check`, name, least(costs) / least(checks), MOST_TIMES_CHECK, detail];
    }
    const { megabytes } = measureCommand('filter', STREAMED, inputOf(name, largeMegabytes));
    const growth = megabytes / peak(runs.get(STREAMED) ?? []);
    yield [
      `Peak of filter at ${largeMegabytes} MB over 100 MB`,
      name,
      growth,
      MOST_GROWTH,
      `(${megabytes.toFixed(0)} MB)`,
    ];
  }
}

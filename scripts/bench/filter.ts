import { bestOf, measureCommand } from './command-line';
import { inputOf } from './inputs';
import { type Row, ratioRow } from './row';

const MOST_TIMES_CHECK = 1.5;
const STREAMED = 'level:error OR /time.?out/';
/** These need the whole log, so their memory grows with it and has no target. */
const ANALYSED = { klog: ['status:409', 'pod:work/api-6869d55fff-ndscg'], salt: ['code:salt.state-failed'] } as const;
/** V8's heap takes some 100 MB of log to reach its working size, and may end a step larger. */
const MOST_GROWTH = 1.2;

/** `filter` against `check` in alternating runs on 100 MB, and its memory on a log of `largeMegabytes`. */
export function* filterRows(largeMegabytes: number): Iterable<Row> {
  for (const name of ['klog', 'salt'] as const) {
    const file = inputOf(name, 100);
    const queries = [STREAMED, ...ANALYSED[name]];
    const [check, ...filters] = bestOf(
      () => measureCommand('check', file),
      ...queries.map((query) => () => measureCommand('filter', query, file)),
    );
    for (const [index, query] of queries.entries())
      yield ratioRow(
        [`CPU time of filter '${query}' over check`, name, MOST_TIMES_CHECK],
        'seconds',
        filters[index],
        check,
      );
    const [streamed] = filters;
    const { megabytes } = measureCommand('filter', STREAMED, inputOf(name, largeMegabytes));
    const measure = `Peak of filter at ${largeMegabytes} MB over 100 MB`;
    yield [measure, name, streamed && megabytes / streamed.megabytes, MOST_GROWTH, `(${megabytes.toFixed(0)} MB)`];
  }
}

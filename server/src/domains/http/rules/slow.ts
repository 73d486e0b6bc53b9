import { formatDuration, parseGoDuration } from '../../../core/text/duration';
import { defineRule, type Maybe } from '../../../problems/rule';
import { answer, klog, lines } from '../../examples';
import { pathOf, requestName, succeeded } from './request';

interface Facts {
  readonly slowest: string;
  readonly slowestMs: number;
  readonly step?: Maybe<string>;
  readonly stepMs?: number;
  /** The request that had that step, which need not be the slowest. */
  readonly stepOf?: Maybe<string>;
}

const SLOW_MS = 1000;
// Trace[1395692758]: "Create" url:/api/v1/…,client:127.0.0.1 (started: …) (total time: 1.178304753s):
const TRACE = /^Trace\[\d+\]: "(?<name>[^"]{1,200})"/;
const TOTAL = /\(total time: (?<total>[\d.a-zµ]+)\)/;
const URL_FIELD = /\b(?:url|key):(?<url>\/[^,\s]*)/;
// 1.17:  [1.17815536s] [1.177969573s] Object stored in database
const OLD_STEP = /^Trace\[\d+\]: \[[\d.a-zµ]+\] \[(?<took>[\d.a-zµ]+)\] (?!END$)(?<step>.*)/;
// From 1.19:  ---"Txn call completed" 1158ms (03:59:44.627)     ["cacher.Get" key:… 1200ms (03:59:43.440)]
const STEP = /^Trace\[\d+\]: +(?:---|\[)"(?<step>[^"]{1,200})".{0,1000}? (?<took>\d+ms) \(/;

/** The step that took longest. A nested trace takes as long as its own slow step, which says more, so later wins ties. */
function slowStep(trace: string): Pick<Facts, 'step' | 'stepMs'> {
  let slowest: Pick<Facts, 'step' | 'stepMs'> = {};
  let nested = false;
  for (const line of trace.split('\n', 200)) {
    const { step, took = '' } = (OLD_STEP.exec(line) ?? STEP.exec(line))?.groups ?? {};
    const stepMs = parseGoDuration(took) ?? 0;
    if (!step || stepMs <= (slowest.stepMs ?? 0) * (nested ? 0.9 : 1)) continue;
    slowest = { step, stepMs };
    nested = line.includes('["');
  }
  return slowest;
}

export const slowRequest = defineRule<Facts>({
  code: 'http.slow',
  meaning:
    "Requests took more than a second. If the slow step is in etcd, look at etcd's disk and network; otherwise at webhooks and the API server's load.",
  patterns: [TRACE],
  matches: [
    [answer('GET /api/v1/nodes/n1', '200 OK', 3082), 'Slow request: GET nodes/n1 took 3.1s'],
    [
      lines(
        klog('I', 'Trace[7]: "Create" url:/api/v1/nodes (25-Dec-2026 03:59:43.436) (total time: 1208ms):'),
        'Trace[7]: ["Create etcd3" key:/minions/n1 1208ms (03:59:43.436)',
        'Trace[7]:  ---"Txn call succeeded" 1207ms (03:59:44.645)]',
        'Trace[7]: [1.208s] [1.208s] END',
      ),
      'Slow request: Create /api/v1/nodes took 1.2s; slowest step "Txn call succeeded", 1.2s',
    ],
  ],
  ignores: [answer('GET /api/v1/pods?watch=true', '200 OK', 60_000), answer('GET /api/v1/pods', '200 OK', 999)],
  on: {
    exchange({ exchange, evidence }, report) {
      const { ms, source, method } = exchange;
      if (!evidence || ms === null || ms <= SLOW_MS || !succeeded(exchange)) return;
      const { streams, endpoint } = pathOf(exchange);
      if (streams || method === 'WATCH' || method === 'CONNECT') return;
      const facts = { slowest: requestName(exchange), slowestMs: ms };
      report.add({ evidence, severity: 'warning', counter: 'exchange' }, { key: `${source} ${endpoint}`, facts });
    },
    statement(statement, report) {
      const { source, message } = statement.record;
      const { text } = message;
      const name = TRACE.exec(text)?.groups?.name;
      const slowestMs = parseGoDuration(TOTAL.exec(text)?.groups?.total ?? '');
      if (!name || slowestMs === null) return false;
      const slowest = `${name} ${URL_FIELD.exec(text)?.groups?.url ?? ''}`.trim();
      const facts = { slowest, slowestMs, stepOf: slowest, ...slowStep(text) };
      report.add(
        { evidence: statement.evidence(), severity: slowestMs > SLOW_MS ? 'warning' : 'info', counter: 'trace' },
        { key: `${source} `, facts },
      );
      return true;
    },
  },
  merge(known, found) {
    const { slowest, slowestMs } = found.slowestMs > known.slowestMs ? found : known;
    const { step, stepMs, stepOf } = (found.stepMs ?? 0) > (known.stepMs ?? 0) ? found : known;
    return { slowest, slowestMs, step, stepMs, stepOf };
  },
  describe: ({ slowest, slowestMs, step, stepMs = 0, stepOf }, { count }) => ({
    headline: `${count > 1 ? 'Slow requests: at worst,' : 'Slow request:'} ${slowest} took ${formatDuration(slowestMs)}${step ? `; slowest step "${step}", ${formatDuration(stepMs)}${stepOf === slowest ? '' : `, in ${stepOf}`}` : ''}`,
  }),
});

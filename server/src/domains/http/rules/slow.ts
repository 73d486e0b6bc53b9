import type { LogRecord } from '../../../core/records/record';
import { formatDuration, parseGoDuration } from '../../../core/text/duration';
import { defineRule, type Maybe } from '../../../problems/rule';
import { answer, klog, lines } from '../../examples';
import { PHASE_NAMES, type Phase, SLOW_MS, type Timing } from '../exchanges/exchange';
import { mainPhaseIn, STATISTICS } from '../exchanges/trace-line';
import { pathOf, requestName, succeeded } from './request';

interface Facts {
  readonly slowest: string;
  readonly slowestMs: number;
  /** Where most of the slowest request's time went. */
  readonly phase: Phase | 'unknown';
  readonly phaseMs: number;
  readonly step?: Maybe<string>;
  readonly stepMs?: number;
  /** The request that had that step, which need not be the slowest. */
  readonly stepOf?: Maybe<string>;
  readonly isSlight?: boolean;
}

/** A server reports on all its clients' requests, of which a few always take a second or two. */
const SLOW_FOR_SERVER_MS = 5000;

const ADVICE: Readonly<Record<Phase | 'unknown', string>> = {
  dnsLookup: "The client's DNS resolver is slow, not the server. Check its name servers and search domains.",
  dial: 'The connection was slow to open. Look for packet loss, or for an address of the server that does not answer.',
  tlsHandshake: 'The TLS handshake was slow. Look for a proxy in between, a wrong MTU, or a server short of CPU.',
  getConnection: 'The client waited for a connection of its own pool.',
  serverProcessing: "The server took the time. Look at etcd, webhooks and the API server's load.",
  unknown:
    "If the slow step is in etcd, look at etcd's disk and network; otherwise at webhooks and the API server's load. At -v=9 a client tells whether DNS, the network or the server took the time.",
};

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

function phaseFacts(timing: Timing | null): Pick<Facts, 'phase' | 'phaseMs'> {
  return { phase: timing?.phase ?? 'unknown', phaseMs: timing?.ms ?? 0 };
}

/** An API server's trace, or a client's statistics whose request is not in the log. */
function factsIn(record: LogRecord): Facts | undefined {
  const { text } = record.message;
  const statedMs = Number(STATISTICS.exec(text)?.groups?.ms);
  if (statedMs) return { slowest: 'a request', slowestMs: statedMs, ...phaseFacts(mainPhaseIn(record, statedMs)) };
  const name = TRACE.exec(text)?.groups?.name;
  const slowestMs = parseGoDuration(TOTAL.exec(text)?.groups?.total ?? '');
  if (!name || slowestMs === null) return undefined;
  const slowest = `${name} ${URL_FIELD.exec(text)?.groups?.url ?? ''}`.trim();
  const isSlight = slowestMs < SLOW_FOR_SERVER_MS;
  return { slowest, slowestMs, isSlight, stepOf: slowest, ...phaseFacts(null), ...slowStep(text) };
}

export const slowRequest = defineRule<Facts>({
  code: 'http.slow',
  meaning: 'Requests took more than a second.',
  patterns: [TRACE, STATISTICS],
  matches: [
    [answer('GET /api/v1/nodes/n1', '200 OK', 3082), 'Slow request: GET nodes/n1 took 3.1s'],
    [
      klog(
        'I',
        'HTTP Statistics: DNSLookup 8000 ms Dial 2 ms TLSHandshake 6 ms ServerProcessing 4 ms Duration 8100 ms',
      ),
      'Slow request: a request took 8.1s, 8s of it in the DNS lookup',
    ],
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
      const isSlight = exchange.side === 'server' && ms < SLOW_FOR_SERVER_MS;
      const facts = { slowest: requestName(exchange), slowestMs: ms, isSlight, ...phaseFacts(exchange.mainPhase) };
      report.add({ evidence, severity: 'warning', counter: 'exchange' }, { key: `${source} ${endpoint}`, facts });
    },
    statement(statement, report) {
      const facts = factsIn(statement.record);
      if (!facts) return false;
      report.add(
        { evidence: statement.evidence(), severity: facts.slowestMs > SLOW_MS ? 'warning' : 'info', counter: 'trace' },
        { key: `${statement.record.source} `, facts },
      );
      return true;
    },
  },
  merge(known, found) {
    const { slowest, slowestMs, isSlight = false, phase, phaseMs } = found.slowestMs > known.slowestMs ? found : known;
    const { step, stepMs, stepOf } = (found.stepMs ?? 0) > (known.stepMs ?? 0) ? found : known;
    return { slowest, slowestMs, isSlight, phase, phaseMs, step, stepMs, stepOf };
  },
  describe({ slowest, slowestMs, phase, phaseMs, step, stepMs = 0, stepOf }, { count }) {
    const opening = count > 1 ? 'Slow requests: at worst,' : 'Slow request:';
    const inPhase = phase === 'unknown' ? '' : `, ${formatDuration(phaseMs)} of it in the ${PHASE_NAMES[phase]}`;
    const ofRequest = stepOf === slowest ? '' : `, in ${stepOf}`;
    const inStep = step ? `; slowest step "${step}", ${formatDuration(stepMs)}${ofRequest}` : '';
    return {
      headline: `${opening} ${slowest} took ${formatDuration(slowestMs)}${inPhase}${inStep}`,
      detail: ADVICE[phase],
    };
  },
});

import { formatDuration } from '../../../core/text/duration';
import { delayIn } from '../../../problems/retry';
import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import { answer, klog, lines } from '../../examples';
import { readApiPath } from '../../kubernetes/api-path';
import { STRUCTURED_THROTTLE, THROTTLE, throttleIn } from '../exchanges/trace-line';
import { isHeldByBudget, pathOf, succeeded } from './request';

interface Waits {
  readonly waits: number;
  readonly totalMs: number;
  readonly longestMs: number;
  /** The last wait and its request. From 1.18 a wait above a second can be logged twice. */
  readonly last: string;
  readonly isSlight: boolean;
}

/** Discovery alone makes a client with the default limits wait for a second or two. */
const SLIGHT_MS = 5000;

const WAIT =
  'Waited for 1.5s due to client-side throttling, not priority and fairness, request: GET:https://api.example.test/apis';

export const throttled = defineRule<Waits>({
  code: 'http.throttled',
  meaning:
    "The client's own rate limiter held its requests back; the server is not the cause. Raise the client's QPS and burst, or have it ask for less.",
  patterns: [THROTTLE, STRUCTURED_THROTTLE],
  matches: [
    [
      lines(
        klog('I', WAIT),
        klog('I', WAIT),
        klog('I', 'Throttling request took 500ms, request: GET:https://api.example.test/api'),
      ),
      'Client-side throttling held requests back for 2s in all, 1.5s at most',
    ],
  ],
  ignores: [klog('I', 'Waited for caches to sync')],
  on: {
    statement(statement, report) {
      const wait = throttleIn(statement.record);
      if (!wait) return false;
      const { ms, target } = wait;
      const facts = { waits: 1, totalMs: ms, longestMs: ms, last: `${ms} ${target.url}`, isSlight: ms < SLIGHT_MS };
      report.add(
        { evidence: statement.evidence(), severity: 'warning', kind: 'backoff' },
        { key: statement.record.source, facts },
      );
      return true;
    },
  },
  merge: (known, found) =>
    known.last === found.last
      ? known
      : {
          last: found.last,
          isSlight: known.isSlight && found.isSlight,
          waits: known.waits + 1,
          totalMs: known.totalMs + found.totalMs,
          longestMs: Math.max(known.longestMs, found.longestMs),
        },
  describe: ({ waits, totalMs, longestMs }) => ({
    headline: `Client-side throttling held ${waits > 1 ? 'requests' : 'a request'} back for ${formatDuration(totalMs)}${waits > 1 ? ` in all, ${formatDuration(longestMs)} at most` : ''}`,
    count: waits,
  }),
});

// Got a Retry-After 1s response for attempt 1 to https://…
const RETRY_AFTER = /^Got a Retry-After\b(?:.* to (?<url>\S+))?/;

const admitting = (endpoint: string, path: string): Operation =>
  operation(`admit ${path}`, subjectOf('endpoint', endpoint));

export const retryAfter = defineRule<{ readonly endpoint: string }>({
  code: 'http.retry-after',
  meaning:
    'The server is overloaded or still starting, and asked the client to come back later. Look at its priority-and-fairness queues and its readiness.',
  patterns: [RETRY_AFTER],
  matches: [
    [
      lines(
        answer('GET /api/v1/pods', '429 Too Many Requests'),
        klog('I', 'Got a Retry-After 1s response for attempt 1 to https://api.example.test:6443/api/v1/pods'),
      ),
      'api.example.test:6443 asked the client to retry later',
    ],
  ],
  ignores: [answer('GET /api/v1/pods', '200 OK', 429)],
  on: {
    exchange({ exchange, evidence }, report) {
      if (!evidence || (exchange.status !== 429 && !report.awaiting)) return false;
      const { endpoint, path } = pathOf(exchange);
      if (succeeded(exchange)) report.succeed(admitting(endpoint, path), evidence);
      if (exchange.status !== 429 || isHeldByBudget(exchange)) return false;
      const also = exchange.cause ? [exchange.cause] : [];
      report.add(
        { severity: 'warning', kind: 'backoff', evidence, also, counter: 'exchange' },
        { facts: { endpoint }, key: endpoint, fails: admitting(endpoint, path) },
      );
      return true;
    },
    statement(statement, report) {
      const { text, record } = statement;
      const match = RETRY_AFTER.exec(text);
      if (!match) return false;
      const { endpoint, path } = readApiPath(match.groups?.url ?? record.field('url') ?? '');
      const delay = delayIn(text, record);
      report.add(sighting(statement), {
        facts: { endpoint },
        key: endpoint,
        kind: 'backoff',
        delay,
        fails: admitting(endpoint, path),
      });
      return true;
    },
  },
  describe: ({ endpoint }) => ({ headline: `${endpoint || 'The server'} asked the client to retry later` }),
});

import { formatDuration } from '../../../core/text/duration';
import { defineRule } from '../../../problems/rule';
import { klog, lines } from '../../examples';
import { STRUCTURED_THROTTLE, THROTTLE, throttleIn } from '../exchanges/trace-line';

interface Waits {
  readonly waits: number;
  readonly totalMs: number;
  readonly longestMs: number;
  /** The last wait and its request. From 1.18 a wait above a second can be logged twice. */
  readonly last: string;
}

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
      const facts = { waits: 1, totalMs: wait.ms, longestMs: wait.ms, last: `${wait.ms} ${wait.target.url}` };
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
          waits: known.waits + 1,
          totalMs: known.totalMs + found.totalMs,
          longestMs: Math.max(known.longestMs, found.longestMs),
        },
  describe: ({ waits, totalMs, longestMs }) => ({
    headline: `Client-side throttling held ${waits > 1 ? 'requests' : 'a request'} back for ${formatDuration(totalMs)}${waits > 1 ? ` in all, ${formatDuration(longestMs)} at most` : ''}`,
    count: waits,
  }),
});

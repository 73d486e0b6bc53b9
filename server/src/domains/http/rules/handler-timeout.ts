import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { klog, lines } from '../../examples';

// The API server logs up to five errors for one request whose time ran out.
const AFTERMATH =
  /http: Handler timeout|[Pp]ost-timeout activity|not an metav1\.Status: context\.deadlineExceededError/;
const TIMED_OUT = klog(
  'E',
  '"Unhandled Error" err="apiserver was unable to write a JSON response: http: Handler timeout"',
);

/** The topic of a server's own log of a request that timed out. */
export const timedOutOn = (source: string): string => `timed out ${source}`;

export const handlerTimeout = defineRule<object>({
  code: 'http.handler-timeout',
  meaning:
    'The API server gave up on requests that outlasted their timeout. Look for slow etcd or webhooks; from -v=3 it logs which requests they were.',
  cues: ['handler timeout', 'post-timeout', 'deadlineexceedederror'],
  matches: [
    [lines(TIMED_OUT, klog('E', '"Post-timeout activity" method="POST"')), 'The API server timed out on a request'],
  ],
  ignores: [lines(klog('I', '"HTTP" verb="POST" URI="/api/v1/nodes" latency="1s" resp=504'), TIMED_OUT)],
  on: {
    statement(statement, report) {
      if (!AFTERMATH.test(statement.text)) return false;
      const topic = timedOutOn(statement.record.source);
      report.add({ key: topic, ...sighting(statement), joins: topic, counter: statement.text.slice(0, 50), facts: {} });
      return true;
    },
  },
  describe: (_, { count }) => ({ headline: `The API server timed out on ${count > 1 ? 'requests' : 'a request'}` }),
});

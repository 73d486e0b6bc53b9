import { working } from '../../../problems/health';
import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation, processOf } from '../../../problems/subject';
import { klog, lines } from '../../examples';
import { API_SERVER, ETCD } from '../../kubernetes/services';

// The API server logs up to five errors for one request whose time ran out.
const AFTERMATH =
  /http: Handler timeout|[Pp]ost-timeout activity|not an metav1\.Status: context\.deadlineExceededError/;
const TIMED_OUT = klog(
  'E',
  '"Unhandled Error" err="apiserver was unable to write a JSON response: http: Handler timeout"',
);

/** What an API server fails at where its own log has a request that timed out. */
export const servingInTime = (server: { readonly source: string }): Operation =>
  operation('serve in time', processOf(server));

export const handlerTimeout = defineRule<object>({
  code: 'http.handler-timeout',
  meaning:
    'The API server gave up on requests that outlasted their timeout. Look for slow etcd or webhooks; from -v=3 it logs which requests they were.',
  patterns: [AFTERMATH],
  matches: [
    [lines(TIMED_OUT, klog('E', '"Post-timeout activity" method="POST"')), 'The API server timed out on a request'],
  ],
  ignores: [lines(klog('I', '"HTTP" verb="POST" URI="/api/v1/nodes" latency="1s" resp=504'), TIMED_OUT)],
  on: {
    statement(statement, report) {
      if (!AFTERMATH.test(statement.text)) return false;
      const fails = servingInTime(statement.record);
      report.add(sighting(statement), {
        fails,
        blocks: [working(API_SERVER)],
        needs: [ETCD],
        joins: fails,
        counter: statement.text.slice(0, 50),
        facts: {},
      });
      return true;
    },
  },
  describe: (_, { count }) => ({ headline: `The API server timed out on ${count > 1 ? 'requests' : 'a request'}` }),
});

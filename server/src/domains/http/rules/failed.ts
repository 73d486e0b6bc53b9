import { listOf } from '../../../core/text/phrases';
import { working } from '../../../problems/health';
import { type Description, defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { type Operation, operation, processOf, subjectOf } from '../../../problems/subject';
import { templateOf } from '../../../problems/template';
import { answer, klog, lines } from '../../examples';
import { API_SERVER, ETCD } from '../../kubernetes/services';
import type { Exchange } from '../exchanges/exchange';
import { askedBy, isHeldByBudget, pathOf, requestName, serverMessage, sightingOfExchange, succeeded } from './request';

// The API server logs up to five errors for one request whose time ran out.
const AFTERMATH =
  /http: Handler timeout|[Pp]ost-timeout activity|not an metav1\.Status: context\.deadlineExceededError/;
const TIMED_OUT = klog(
  'E',
  '"Unhandled Error" err="apiserver was unable to write a JSON response: http: Handler timeout"',
);

/** What an API server fails at where its own log has a request that timed out. */
const servingInTime = (server: { readonly source: string }): Operation => operation('serve in time', processOf(server));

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

interface Facts {
  readonly status: number;
  readonly statusText: Maybe<string>;
  readonly message: Maybe<string>;
  readonly hop: 'server' | 'proxy' | 'aggregated' | 'budget';
  /** The proxy's software, the APIService, or the budget's namespace. */
  readonly hopName: Maybe<string>;
}

/** An API server's own log gives the number alone. */
const STATUS_TEXTS: Readonly<Record<number, string>> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  409: 'Conflict',
  410: 'Gone',
  422: 'Unprocessable Entity',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
  504: 'Gateway Timeout',
};

// /apis/metrics.k8s.io/v1beta1     Kubernetes' own groups have no dot, or end in k8s.io.
const EXTENSION_API =
  /\/apis\/(?<group>(?:[\w-]+\.)*metrics\.k8s\.io|(?![^/]*\.k8s\.io\/)[^/.]+\.[^/]+)\/(?<version>v\w+)/;

/** Who refused, as far as the trace shows. */
function hopOf(exchange: Exchange): Pick<Facts, 'hop' | 'hopName'> {
  const { status, proxy } = exchange;
  const { path, namespace } = pathOf(exchange);
  if (proxy) return { hop: 'proxy', hopName: proxy };
  if (isHeldByBudget(exchange)) return { hop: 'budget', hopName: namespace };
  const { group, version } = (status === 503 && EXTENSION_API.exec(path)?.groups) || {};
  return group ? { hop: 'aggregated', hopName: `${version}.${group}` } : { hop: 'server', hopName: null };
}

function adviceOf({ status, message, hop, hopName }: Facts): Pick<Description, 'detail' | 'command'> {
  if (hop === 'proxy')
    return {
      detail:
        'A proxy or load balancer answered in place of the API server. Read its log. For exec, attach and port-forward it must pass WebSocket and SPDY upgrades.',
    };
  if (hop === 'budget')
    return {
      detail:
        'A PodDisruptionBudget forbids the eviction. Make its other pods ready, add a replica, or relax the budget.',
      command: shell`kubectl get pdb ${hopName ? shell`-n ${hopName}` : shell`-A`}`,
    };
  if (hop === 'aggregated')
    return {
      detail:
        'If other APIs answer, the API server cannot reach the pods behind this aggregated API. Its APIService says why.',
      command: shell`kubectl describe apiservice ${hopName}`,
    };
  if (status === 401) return { detail: 'The credentials are missing, expired or for another cluster.' };
  if (status === 422) return { detail: 'The object did not pass validation.' };
  if (status === 502) return { detail: 'A proxy or load balancer got no answer from the server behind it.' };
  if (status >= 500)
    return { detail: "The fault is on the server's side: look at the API server, etcd and any webhook at this time." };
  return message ? {} : { detail: 'The reason is in the response body, which client-go logs from -v=8.' };
}

/** `oc login` tests the connection with `HEAD /`, whatever the answer, and asks for a challenge before it sends a password. */
function isLoginStep(exchange: Exchange): boolean {
  const { method, status, cause } = exchange;
  const { path } = pathOf(exchange);
  return (method === 'HEAD' && path === '/') || (status === 401 && path === '/oauth/authorize' && !cause);
}

export const requestFailed = defineRule<Facts>({
  code: 'http.failed',
  meaning: 'The request was refused, or failed at the other end.',
  matches: [
    [
      lines(
        answer('POST /api/v1/namespaces/shop/pods', '422 Unprocessable Entity'),
        klog(
          'I',
          'Response Body: {"kind":"Status","apiVersion":"v1","status":"Failure","message":"spec.containers: Required value","code":422}',
        ),
      ),
      'POST pods got 422 Unprocessable Entity: spec.containers: Required value',
    ],
    [
      klog('I', '"HTTP" verb="POST" URI="/api/v1/nodes?timeout=1s" latency="1s" resp=504'),
      'POST nodes got 504 Gateway Timeout',
    ],
  ],
  ignores: [answer('GET /openapi/v2', '304 Not Modified')],
  on: {
    exchange({ exchange, evidence }, report) {
      const { status, statusText } = exchange;
      if (!evidence || status === null || (succeeded(exchange) && !report.awaiting)) return false;
      const { endpoint, path, resource, name, streams } = pathOf(exchange);
      const created = exchange.method === 'POST' ? exchange.requestBody?.name : null;
      // Where a WebSocket's GET is refused, kubectl falls back on SPDY's POST.
      const serving = operation(
        `${streams ? 'open' : exchange.method} ${path} ${created ?? ''}${askedBy(exchange)}`,
        subjectOf('endpoint', endpoint),
      );
      if (succeeded(exchange)) {
        report.succeed(serving, evidence);
        return false;
      }
      if (isLoginStep(exchange)) return true;
      const message = serverMessage(exchange);
      const { hop, hopName } = hopOf(exchange);
      // These are the server's or the credentials' doing, whatever was asked for.
      const key =
        status === 401 || status >= 500 || (status === 403 && exchange.side === 'server')
          ? `${status} ${endpoint} ${hopName}`
          : `${status} ${resource ?? path} ${templateOf(message ?? '')}`;
      // A later create that is not named may well be of another object, unless the same client asks.
      const fails =
        exchange.method === 'POST' && !created && !name && !exchange.audit && status !== 401 && status < 500
          ? undefined
          : serving;
      const blocks = exchange.side === 'server' && (status === 504 || status === 500) ? [servingInTime(exchange)] : [];
      const facts = { status, statusText: statusText ?? STATUS_TEXTS[status], message, hop, hopName };
      report.add(sightingOfExchange(exchange, evidence), {
        facts,
        error: message ?? `status ${status}`,
        key,
        name: requestName(exchange),
        fails,
        blocks,
      });
      return true;
    },
  },
  merge: (known, found) => (known.message ? known : found),
  describe(facts, { names }) {
    const { status, statusText, message, hop, hopName } = facts;
    const got = `${status}${statusText ? ` ${statusText}` : ''}${hop === 'proxy' ? ` from ${hopName}` : ''}`;
    const reason = message && message !== statusText ? `: ${message}` : '';
    return { headline: `${listOf(names, 2)} got ${got}${reason}`, ...adviceOf(facts) };
  },
});

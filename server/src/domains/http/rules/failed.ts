import { listOf } from '../../../core/text/phrases';
import { defineRule, type Maybe } from '../../../problems/rule';
import { operation, subjectOf } from '../../../problems/subject';
import { templateOf } from '../../../problems/template';
import { answer, klog, lines } from '../../examples';
import { servingInTime } from './handler-timeout';
import { pathOf, requestName, serverMessage, sightingOfExchange, succeeded } from './request';

interface Facts {
  readonly status: number;
  readonly statusText: Maybe<string>;
  readonly message: Maybe<string>;
}

/** An API server's own log gives the number alone. */
const STATUS_TEXTS: Readonly<Record<number, string>> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  409: 'Conflict',
  410: 'Gone',
  422: 'Unprocessable Entity',
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
  504: 'Gateway Timeout',
};

function detailOf(status: number): string | undefined {
  if (status === 401) return 'The credentials are missing, expired or for another cluster.';
  if (status === 422) return 'The object did not pass validation.';
  return status >= 500
    ? "The fault is on the server's side: look at the API server, etcd and any webhook at this time."
    : undefined;
}

export const requestFailed = defineRule<Facts>({
  code: 'http.failed',
  meaning:
    'The server refused the request or failed on it. Its reason is in the response body, which client-go logs from -v=8.',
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
      const { endpoint, path, resource } = pathOf(exchange);
      const created = exchange.method === 'POST' ? exchange.requestBody?.name : null;
      const serving = operation(`${exchange.method} ${path} ${created ?? ''}`, subjectOf('endpoint', endpoint));
      if (succeeded(exchange)) {
        report.succeed(serving, evidence);
        return false;
      }
      const message = serverMessage(exchange);
      // These are the server's or the credentials' doing, whatever was asked for.
      const key =
        status === 401 || status >= 500 || (status === 403 && exchange.side === 'server')
          ? `${status} ${endpoint}`
          : `${status} ${resource ?? path} ${templateOf(message ?? '')}`;
      // A later create that is not named may well be of another object.
      const fails = exchange.method === 'POST' && !created && status !== 401 && status < 500 ? undefined : serving;
      const blocks = exchange.side === 'server' && (status === 504 || status === 500) ? [servingInTime(exchange)] : [];
      const facts = { status, statusText: statusText ?? STATUS_TEXTS[status], message };
      report.add(sightingOfExchange(exchange, evidence), { facts, key, name: requestName(exchange), fails, blocks });
      return true;
    },
  },
  merge: (known, found) => (known.message ? known : found),
  describe: ({ status, statusText, message }, { names }) => ({
    headline: `${listOf(names, 2)} got ${status}${statusText ? ` ${statusText}` : ''}${message && message !== statusText ? `: ${message}` : ''}`,
    detail: detailOf(status),
  }),
});

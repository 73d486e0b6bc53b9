import { isAtLeast } from '../../../core/records/record';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation } from '../../../problems/subject';
import { answer, klog, lines } from '../../examples';
import { inNamespace } from '../../kubernetes/rules/pod';
import { objectSubject } from '../../kubernetes/subjects';
import { pathOf, serverMessage, sightingOfExchange, succeeded } from './request';

interface Facts {
  readonly object?: Maybe<string>;
  readonly namespace?: Maybe<string>;
  /** The resourceVersion that a refused write held, and the one that the server showed when asked since. */
  readonly sent?: Maybe<string>;
  readonly served?: Maybe<string>;
  readonly sentChanged?: boolean;
  readonly servedChanged?: boolean;
  /** Refused writes since the last that went through. */
  readonly refusals?: number;
}

// Operation cannot be fulfilled on deployments.apps "api": the object has been modified; please apply your changes…
const CONFLICT =
  /Operation cannot be fulfilled on (?<resource>[a-z]{1,63})(?:\.[\w.-]{1,253})? \\?"(?<name>[^"\\]{1,253})\\?": the object has been modified/;
const NODE = '{"kind":"Node","apiVersion":"v1","metadata":{"name":"n1","resourceVersion":"7"}}';

const differ = (a: Maybe<string>, b: Maybe<string>): boolean => Boolean(a && b && a !== b);

/** The server's words do not give the namespace, though the caller's may: `shop/web`, but not `nodes/n1` or `node/n1`. */
function namespaceOf(resource: string, name: string, text: string): string | undefined {
  const at = text.indexOf(`/${name}`);
  const before = at < 0 ? '' : text.slice(Math.max(0, at - 64), at);
  const word = /[ "](?<word>[a-z\d-]{1,63})$/.exec(before)?.groups?.word;
  return word === resource || `${word}s` === resource ? undefined : word;
}

const writing = (object: string, namespace: Maybe<string>): Operation =>
  operation('be written', objectSubject(object, namespace));

function diagnosis({ sent, served, sentChanged, servedChanged, refusals = 0 }: Facts): string {
  if (refusals < 2 || sentChanged) return '';
  if (differ(sent, served)) return `: it keeps sending resourceVersion ${sent}, but the server has ${served}`;
  return served && !servedChanged ? `: resourceVersion ${served} never advanced` : '';
}

export const conflict = defineRule<Facts>({
  code: 'http.conflict',
  meaning:
    'The object changed between reading and writing it, so the write was refused. One conflict and a retry is routine; in a loop, the writer reads from a stale cache or resends an old resourceVersion.',
  patterns: [CONFLICT, /error when applying patch/],
  matches: [
    [
      lines(
        answer('PUT /api/v1/nodes/n1', '409 Conflict'),
        answer('GET /api/v1/nodes/n1', '200 OK'),
        klog('I', `Response Body: ${NODE}`),
        answer('PUT /api/v1/nodes/n1', '409 Conflict'),
      ),
      'Updating nodes/n1 keeps conflicting: resourceVersion 7 never advanced',
    ],
    [
      klog(
        'I',
        'Error syncing deployment work/api: Operation cannot be fulfilled on deployments.apps "api": the object has been modified; please apply your changes',
      ),
      'Updating deployments/api met a conflict',
    ],
  ],
  ignores: [answer('POST /api/v1/namespaces/shop/configmaps', '409 Conflict')],
  on: {
    exchange({ exchange, evidence }, report) {
      if (!evidence || (exchange.status !== 409 && !report.awaiting)) return false;
      const { resource, name, namespace } = pathOf(exchange);
      const object = `${resource}/${name}`;
      const key = `${namespace}/${object}`;
      const writes = exchange.method !== 'GET';
      if (succeeded(exchange) && writes) {
        report.succeed(writing(object, namespace), evidence);
        report.learn(key, { refusals: 0 });
      }
      if (succeeded(exchange) && !writes) report.learn(key, { served: exchange.responseBody?.resourceVersion });
      if (exchange.status !== 409 || !name || /already exists/.test(serverMessage(exchange) ?? '')) return false;
      const severity = exchange.cause && isAtLeast(exchange.cause.level, 'error') ? 'error' : 'warning';
      const facts = { object, namespace, sent: exchange.requestBody?.resourceVersion, refusals: 1 };
      report.add(sightingOfExchange(exchange, evidence), { facts, severity, key, fails: writing(object, namespace) });
      return true;
    },
    statement(statement, report) {
      const { record, text } = statement;
      // kubectl apply quotes the whole object before it gives the cause.
      const match = CONFLICT.exec(
        record.lines.length > 1 && isAtLeast(record.level, 'error') ? record.message.text : text,
      );
      if (!match) return false;
      const { resource = '', name = '' } = match.groups ?? {};
      const namespace = namespaceOf(resource, name, record.head);
      const key = `${resource}/${name}`;
      const fails = writing(key, null);
      // A controller reads the object again and retries, where a command gives up.
      const severity = record.format === 'tool' || record.level === 'fatal' ? undefined : 'warning';
      report.add(sighting(statement, match[0]), {
        facts: { object: key, namespace },
        key,
        fails,
        joins: fails,
        severity,
      });
      return true;
    },
  },
  merge: (known, found) => ({
    object: found.object,
    namespace: found.namespace,
    sent: found.sent,
    served: found.served,
    sentChanged: known.sentChanged || differ(known.sent, found.sent),
    servedChanged: known.servedChanged || differ(known.served, found.served),
    refusals: found.refusals && (known.refusals ?? 0) + found.refusals,
  }),
  describe(facts, { count, recovered }) {
    const loops = (facts.refusals ?? count) > 1 && !recovered;
    const stuck = loops ? diagnosis(facts) : '';
    return {
      headline: `Updating ${facts.object} ${loops ? 'keeps conflicting' : 'met a conflict'}${stuck}`,
      severity: stuck ? 'error' : undefined,
      command: shell`kubectl get ${inNamespace(facts.namespace)} ${facts.object} -o yaml --show-managed-fields`,
    };
  },
});

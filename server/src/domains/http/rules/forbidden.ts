import { listOf } from '../../../core/text/phrases';
import type { Finding } from '../../../problems/rule';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Operation } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import { answer, klog, lines } from '../../examples';
import { inNamespace } from '../../kubernetes/rules/pod';
import { callerOf, pathOf, serverMessage, sightingOfExchange, succeeded } from './request';

interface Facts {
  readonly user: string;
  readonly verb: string;
  readonly resource: string;
  readonly namespace: Maybe<string>;
}

// User "viewer" cannot list resource "secrets" in API group "" in the namespace "shop"       (before 1.12: list secrets)
const DENIAL =
  /User \\?"(?<user>[^"\\]{1,300})\\?" cannot (?<verb>[a-z]{1,30}) (?:(?:resource|path) \\?")?(?<resource>[\w./-]{1,200})(?:.{0,200}? in (?:the namespace|project) \\?"(?<namespace>[\w-]{1,63}))?/;

function denialIn(text: string): (Facts & { readonly phrase: string }) | undefined {
  const match = DENIAL.exec(text);
  const { user, verb, resource, namespace } = match?.groups ?? {};
  return match && user && verb && resource ? { user, verb, resource, namespace, phrase: match[0] } : undefined;
}

function findingOf({ user, verb, resource, namespace }: Facts, blocks: readonly Operation[]): Finding<Facts> {
  const name = `${verb} ${resource}${namespace ? ` in ${namespace}` : ''}`;
  const fails = operation(name, subjectOf('identity', user));
  return { key: user, name, fails, blocks, facts: { user, verb, resource, namespace } };
}

export const forbidden = defineRule<Facts>({
  code: 'http.forbidden',
  meaning:
    'The API server knows the caller, but no role grants it this. Check its RoleBindings and ClusterRoleBindings.',
  patterns: [DENIAL],
  matches: [
    [
      lines(
        answer('GET /api/v1/namespaces/shop/secrets', '403 Forbidden'),
        'Error from server (Forbidden): secrets is forbidden: User "viewer" cannot list resource "secrets" in API group "" in the namespace "shop"',
      ),
      'User viewer may not list secrets in shop',
    ],
    [
      klog(
        'E',
        'Failed to list *v1.Node: nodes is forbidden: User "system:anonymous" cannot list nodes at the cluster scope',
      ),
      'User system:anonymous may not list nodes',
    ],
  ],
  ignores: [klog('E', 'pods "web" is forbidden: exceeded quota: compute')],
  on: {
    exchange({ exchange, evidence }, report) {
      if (!evidence || (exchange.status !== 403 && !report.awaiting)) return false;
      const requesting = operation(`${exchange.method} ${pathOf(exchange).path}`, callerOf(exchange));
      if (succeeded(exchange)) report.succeed(requesting, evidence);
      const denial = exchange.status === 403 ? denialIn(serverMessage(exchange) ?? '') : undefined;
      if (denial) report.add(sightingOfExchange(exchange, evidence), findingOf(denial, [requesting]));
      return denial !== undefined;
    },
    statement(statement, report) {
      const denial = denialIn(statement.text);
      if (denial) report.add(sighting(statement, denial.phrase), findingOf(denial, []));
      return denial !== undefined;
    },
  },
  merge: keepFirst,
  describe: ({ user, verb, resource, namespace }, { names }) => ({
    headline: `User ${user} may not ${listOf(names)}`,
    command: shell`kubectl auth can-i ${verb} ${resource} ${inNamespace(namespace)} --as=${user}`,
  }),
});

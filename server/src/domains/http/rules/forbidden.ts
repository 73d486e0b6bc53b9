import { listOf } from '../../../core/text/phrases';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting, sightingOfExchange } from '../../../problems/sighting';
import { answer, klog, lines } from '../../examples';
import { inNamespace } from '../../kubernetes/rules/pod';
import { pathOf, serverMessage, succeeded } from './request';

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

const about = ({ user, verb, resource, namespace }: Facts): { key: string; name: string; facts: Facts } => ({
  key: user,
  name: `${verb} ${resource}${namespace ? ` in ${namespace}` : ''}`,
  facts: { user, verb, resource, namespace },
});

export const forbidden = defineRule<Facts>({
  code: 'http.forbidden',
  meaning:
    'The API server knows the caller, but no role grants it this. Check its RoleBindings and ClusterRoleBindings.',
  cues: ['" cannot '],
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
      const subject = `allowed ${exchange.source} ${exchange.pid} ${exchange.method} ${pathOf(exchange).path}`;
      if (succeeded(exchange)) report.succeed(subject, evidence);
      const denial = exchange.status === 403 ? denialIn(serverMessage(exchange) ?? '') : undefined;
      if (denial) report.add({ awaits: [subject], ...sightingOfExchange(exchange, evidence), ...about(denial) });
      return denial !== undefined;
    },
    statement(statement, report) {
      const denial = denialIn(statement.text);
      if (denial) report.add({ secondary: false, ...sighting(statement, denial.phrase), ...about(denial) });
      return denial !== undefined;
    },
  },
  merge: keepFirst,
  describe: ({ user, verb, resource, namespace }, { names }) => ({
    headline: `User ${user} may not ${listOf(names)}`,
    command: shell`kubectl auth can-i ${verb} ${resource} ${inNamespace(namespace)} --as=${user}`,
  }),
});

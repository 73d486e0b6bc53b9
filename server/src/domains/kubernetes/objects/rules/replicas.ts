import { plural } from '../../../../core/text/phrases';
import { defineRule } from '../../../../problems/rule';
import { operation } from '../../../../problems/subject';
import { lines } from '../../../examples';
import { PATIENCE_MS } from '../../rules/stuck';
import { objectSubject } from '../../subjects';
import type { Replicas } from '../health';
import { describeObject, objectTitle } from './object';

const deployment = (...status: string[]): string =>
  lines(
    'kind: Deployment',
    'metadata:',
    '  name: web',
    '  namespace: shop',
    'spec:',
    '  replicas: 3',
    'status:',
    ...status,
  );

export const replicasShort = defineRule<Omit<Replicas, 'evidence'>>({
  code: 'kube.replicas-short',
  meaning:
    "The workload has fewer ready pods than it should, which is usual during a rollout. If it lasts, its pods' state or its own events say why.",
  matches: [
    [deployment('  readyReplicas: 1'), 'Deployment shop/web has 1 of 3 pods ready'],
    [
      deployment('  conditions:', '  - message: exceeded quota', '    status: "True"', '    type: ReplicaFailure'),
      'Deployment shop/web has 0 of 3 pods ready: exceeded quota',
    ],
  ],
  ignores: [deployment('  readyReplicas: 3')],
  on: {
    replicas({ evidence, ...facts }, report) {
      const { kind, name, namespace, ready, wanted, message, ageMs } = facts;
      const isDown = ready === 0 && (message !== null || (ageMs ?? 0) >= PATIENCE_MS);
      const fails = operation('be ready', objectSubject(`${kind}/${name}`, namespace));
      if (ready >= wanted) report.show(fails, evidence);
      else
        report.add(
          { evidence, total: 1, severity: isDown ? 'error' : 'warning' },
          { facts, fails, finality: 'current', blocked: message === null },
        );
    },
  },
  describe: (facts) => ({
    headline: [`${objectTitle(facts)} has ${facts.ready} of ${plural(facts.wanted, 'pod')} ready`, facts.message]
      .filter(Boolean)
      .join(': '),
    command: describeObject(facts),
  }),
});

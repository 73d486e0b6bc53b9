import { working } from '../../../../problems/health';
import type { Severity } from '../../../../problems/problem';
import { defineRule } from '../../../../problems/rule';
import { operation, type Subject } from '../../../../problems/subject';
import { lines } from '../../../examples';
import { API_SERVER, ETCD, NETWORK_PLUGIN } from '../../services';
import { beingWell, objectSubject } from '../../subjects';
import type { Health } from '../health';
import { describeObject, objectTitle } from './object';

const STATES: Readonly<Record<Health['state'], { readonly says: string; readonly severity: Severity }>> = {
  well: { says: 'is well', severity: 'info' },
  unavailable: { says: 'is unavailable', severity: 'error' },
  degraded: { says: 'is degraded', severity: 'error' },
  lost: { says: 'has lost its volume', severity: 'error' },
  unready: { says: 'is not ready', severity: 'warning' },
  unserved: { says: 'has no endpoints, so no ready pod fits its selector', severity: 'warning' },
  absent: { says: 'does not exist, though an ingress leads to it', severity: 'warning' },
  unaddressed: { says: 'has got no address from a load balancer', severity: 'warning' },
  // A job stays failed for as long as it is kept, whatever later ones do.
  failed: { says: 'has failed', severity: 'warning' },
  // Most storage classes make a volume only when a pod needs it.
  pending: { says: 'has no volume yet', severity: 'info' },
};

/** What OpenShift's operators run, by their names. */
const OPERANDS = new Map<string, Subject>([
  ['etcd', ETCD],
  ['kube-apiserver', API_SERVER],
  ['network', NETWORK_PLUGIN],
]);

const saved = (kind: string, name: string, ...condition: string[]): string =>
  lines(`kind: ${kind}`, 'metadata:', `  name: ${name}`, 'status:', '  conditions:', `  - ${condition.join('\n    ')}`);

export const objectUnwell = defineRule<Omit<Health, 'evidence'>>({
  code: 'kube.object-unwell',
  meaning:
    'An object, such as a ClusterOperator, a job, a claim or a service, shows that it is not as it should be. Look at the pods behind it, and at its events.',
  matches: [
    [
      saved('ClusterOperator', 'dns', 'type: Degraded', 'status: "True"', 'message: no DNS pod is available'),
      'ClusterOperator dns is degraded: no DNS pod is available',
    ],
    [
      lines('NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE', 'console   False   True   True   5m'),
      'ClusterOperator console is unavailable',
    ],
    [
      saved('Job', 'schema', 'type: Failed', 'status: "True"', 'reason: DeadlineExceeded'),
      'Job schema has failed: DeadlineExceeded',
    ],
    [
      lines('kind: PersistentVolumeClaim', 'metadata:', '  name: data', 'status:', '  phase: Lost'),
      'PersistentVolumeClaim data has lost its volume',
    ],
  ],
  ignores: [saved('ClusterOperator', 'dns', 'type: Available', 'status: "True"')],
  on: {
    health({ evidence, ...facts }, report) {
      const { kind, name, namespace, state } = facts;
      const fails =
        kind === 'persistentvolumeclaim'
          ? beingWell('Bound', objectSubject(name, namespace))
          : operation('be ready', objectSubject(`${kind}/${name}`, namespace));
      if (state !== 'well') {
        report.add(
          { evidence, total: 1, severity: STATES[state].severity },
          { facts, fails, joins: fails, finality: 'current' },
        );
        return;
      }
      report.show(fails, evidence);
      const operand = kind === 'clusteroperator' && OPERANDS.get(name);
      if (operand) report.show(working(operand), evidence);
    },
    success: ({ operation, evidence }, report) => report.show(operation, evidence),
  },
  describe: (facts) => ({
    headline: [`${objectTitle(facts)} ${STATES[facts.state].says}`, facts.message].filter(Boolean).join(': '),
    command: describeObject(facts),
  }),
});

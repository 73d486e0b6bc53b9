import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { operation } from '../../../problems/subject';
import { objectSubject } from '../subjects';

// An OpenShift operator posts this event, of type Normal, for every change of its conditions.
const CHANGED = /Status for clusteroperator\/(?<name>[\w-]{1,63}) changed: /;
const DEGRADED = /\bDegraded changed from \w{4,7} to (?<status>True|False)(?: \("(?<why>[^\\\n]{1,300}?)(?:\\n|"\)))?/;

const changed = (what: string): string =>
  `5s   Normal   OperatorStatusChanged   deployment/dns-operator   Status for clusteroperator/dns changed: ${what}`;

export const operatorDegraded = defineRule<{ readonly name: string; readonly why: Maybe<string> }>({
  code: 'kube.operator-degraded',
  meaning:
    'An OpenShift operator cannot keep its component as it should be. That is usual for a few minutes of an install or an upgrade. Its conditions say what it lacks.',
  patterns: [CHANGED],
  matches: [
    [changed('Degraded changed from False to True ("no pod is ready")'), 'Operator dns is degraded: no pod is ready'],
  ],
  ignores: [changed('Degraded message changed from "failed to renew lease dns/lock" to ""')],
  on: {
    statement(statement, report) {
      const name = CHANGED.exec(statement.text)?.groups?.name;
      if (!name) return false;
      const { status, why } = DEGRADED.exec(statement.text)?.groups ?? {};
      const beingWell = operation('be ready', objectSubject(`clusteroperator/${name}`, null));
      if (status === 'True') report.add(sighting(statement), { facts: { name, why }, fails: beingWell });
      if (status === 'False') report.succeed(beingWell, statement.evidence());
      // The rest quotes old messages and the logs of other programs, which no rule should take for news.
      return true;
    },
  },
  describe: ({ name, why }) => ({
    headline: `Operator ${name} is degraded${why ? `: ${why}` : ''}`,
    command: shell`kubectl describe clusteroperator ${name}`,
  }),
});

import { shell } from '../../../problems/shell';
import { templateOf } from '../../../problems/template';
import { ruleOfWordings } from '../../../problems/wordings';
import { eventOf } from '../output/event';
import { inNamespace } from './pod';

export const autoscalerBlind = ruleOfWordings({
  code: 'kube.autoscaler',
  meaning:
    'A HorizontalPodAutoscaler does not scale without its metrics. It needs a metrics API that answers, and a request for that resource in every container. New pods have no metrics for their first minute.',
  wordings: [
    {
      pattern:
        /(?<why>missing request for [\w-]{1,40})|(?:unable to get|did not receive) (?:external )?metrics? (?:for )?|unable to fetch metrics from/,
      example: [
        '15s   Warning   FailedGetResourceMetric   horizontalpodautoscaler/web   failed to get cpu utilization: missing request for cpu',
        'An autoscaler has no metrics: missing request for cpu',
      ],
      upstream: 'kube-controller-manager: pkg/controller/podautoscaler/replica_calculator.go',
      read({ why }, statement) {
        const [{ text }, event] = [statement, eventOf(statement)];
        if (!/utilization|desired number of replicas|invalid metrics/.test(text) && !/Metric/.test(event?.reason ?? ''))
          return undefined;
        const cause = why ?? text.split(': ').at(-1) ?? '';
        return {
          key: templateOf(cause),
          headline: `An autoscaler has no metrics: ${cause}`,
          command:
            shell`kubectl describe hpa ${inNamespace(event?.namespace)} ${event?.name}` ?? shell`kubectl get hpa -A`,
          severity: 'warning',
        };
      },
    },
  ],
});

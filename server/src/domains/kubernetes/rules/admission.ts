// The ways in which the API server turns down an object that the caller may create.

import { listOf } from '../../../core/text/phrases';
import { shell } from '../../../problems/shell';
import type { Statement } from '../../../problems/statement';
import { operation } from '../../../problems/subject';
import { templateOf } from '../../../problems/template';
import type { Reading } from '../../../problems/wordings';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';
import { deploymentOf } from '../names';
import { eventOf } from '../output/event';
import type { PodFacts } from '../subjects';
import { objectSubject, startingPod } from '../subjects';
import { transportErrorIn } from '../transport';
import { inNamespace } from './pod';

// sync "shop/web-76d9499cf" failed with …
const SYNC = /[Ss]ync "(?<namespace>[\w-]{1,63})\/(?<name>[\w.-]{1,253})" failed/;

/** The workload whose controller could not create a pod, as if it were that pod. */
function ownerIn(statement: Statement): PodFacts {
  const event = eventOf(statement);
  const { name, namespace } = event?.reason === 'FailedCreate' ? event : (SYNC.exec(statement.text)?.groups ?? {});
  return { pod: name && deploymentOf(name), namespace };
}

/** A refusal is over when the workload that met it has a new pod. */
function refusal(statement: Statement): Pick<Reading, 'fails' | 'blocks' | 'name'> {
  const owner = ownerIn(statement);
  if (!owner.pod) return {};
  const fails = operation('create a pod', objectSubject(owner.pod, owner.namespace));
  return { fails, blocks: [startingPod(owner)], name: owner.pod };
}

const withOwners = (headline: string, names: readonly string[]): string =>
  `${headline}; no pods for ${listOf(names, 2)}`;

// failed to call webhook: Post "https://policy.ops.svc:443/validate?timeout=10s": no endpoints available
const CALL = /^(?:failed to call webhook: )?(?:Post "?\S{1,500}: )?/;
const SERVICE = /https:\/\/(?<service>[\w-]{1,63})\.(?<namespace>[\w-]{1,63})\.svc\b/;

function unreachable(kind: string, webhook: string, error: string, statement: Statement): Reading {
  const { service, namespace } = SERVICE.exec(error)?.groups ?? {};
  const transport = transportErrorIn(error);
  const why = transport ? `${transport.phrase} at ${transport.endpoint}` : error.replace(CALL, '');

  return {
    ...refusal(statement),
    key: webhook,
    headline: `${kind} ${webhook} cannot be called: ${service && transport ? transport.phrase : why}`,
    command: shell`kubectl get endpoints -n ${namespace} ${service}`,
    severity: statement.text.includes('failing closed') ? 'error' : undefined,
  };
}

export const webhookFailed = ruleOfWordings({
  code: 'kube.webhook',
  meaning:
    "The API server must ask this webhook before it accepts a change, and unless its failurePolicy is Ignore it refuses them all. Check that the webhook's pods run, that the control plane can reach them, and its caBundle.",
  withNames: withOwners,
  wordings: [
    {
      pattern: /failed calling (?:admission )?webhook \\{0,3}"(?<webhook>[^"\\]{1,253})\\{0,3}": (?<error>.{1,800})/,
      example: [
        klog(
          'E',
          'sync "shop/web-76d9499cf" failed with Internal error occurred: failed calling webhook "policy.example.test": Post "https://policy.ops.svc:443/check": no endpoints available for service "policy"',
        ),
        'Webhook policy.example.test cannot be called: no endpoints available for service "policy"; no pods for web',
      ],
      upstream: 'apiserver: pkg/util/webhook/error.go',
      read: ({ webhook = '', error = '' }, statement) => unreachable('Webhook', webhook, error, statement),
    },
    {
      pattern: /conversion webhook for \S{1,300}, Kind=(?<kind>\w{1,63}) failed: (?<error>.{1,800})/,
      example: [
        klog(
          'E',
          'conversion webhook for example.test/v1, Kind=Rota failed: Post "https://rota.ops.svc:443/convert": EOF',
        ),
        'The conversion webhook for Rota cannot be called: EOF',
      ],
      read: ({ kind = '', error = '' }, statement) => unreachable('The conversion webhook for', kind, error, statement),
    },
  ],
});

export const admissionDenied = ruleOfWordings({
  code: 'kube.admission-denied',
  meaning: 'A policy of the cluster does not allow the object as it is. Change the object, or the policy.',
  withNames: withOwners,
  ignores: [klog('W', 'would violate PodSecurity "restricted:latest": runAsNonRoot != true')],
  wordings: [
    {
      pattern:
        /admission webhook \\{0,3}"(?<webhook>[^"\\]{1,253})\\{0,3}" denied the request:?\s{0,9}(?<said>.{0,800})/s,
      example: [
        'Error from server: admission webhook "policy.example.test" denied the request: the label team is required',
        'Webhook policy.example.test denies the request: the label team is required',
      ],
      upstream: 'apiserver: pkg/admission/plugin/webhook/errors/statuserror.go',
      read({ webhook, said = '' }, statement) {
        // The API server's own log has it within a Status.
        const [why = ''] = said.split('", Reason:');
        const headline = `Webhook ${webhook} denies the request${why && `: ${why}`}`;
        return { ...refusal(statement), key: `${webhook} ${templateOf(why)}`, headline };
      },
    },
    {
      pattern: /violates PodSecurity \\{0,3}"(?<level>[\w:.]{1,40})\\{0,3}": (?<why>.{1,2000})/,
      example: [
        '5s   Warning   FailedCreate   daemonset/probe   Error creating: pods "probe-x7k2p" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostPID=true)',
        'Pod security level baseline:latest forbids host namespaces; no pods for probe',
      ],
      upstream: 'pod-security-admission: admission/admission.go',
      read: ({ level, why = '' }, statement) => ({
        ...refusal(statement),
        key: level,
        headline: `Pod security level ${level} forbids ${why.replace(/ \([^()]{0,400}\)/g, '')}`,
      }),
    },
  ],
});

export const quotaExceeded = ruleOfWordings({
  code: 'kube.quota',
  meaning:
    "The namespace's ResourceQuota has no room for the object, or wants requests and limits that it lacks. Free some, ask for less, or raise the quota.",
  withNames: withOwners,
  wordings: [
    {
      pattern: /(?<verb>exceeded|failed) quota: (?<quota>[\w.-]{1,253})[,:] (?<why>.{1,400})/,
      example: [
        '5s   Warning   FailedCreate   replicaset/web-76d9499cf   Error creating: pods "web-76d9499cf-x7k2p" is forbidden: exceeded quota: compute, requested: cpu=2, used: cpu=7, limited: cpu=8',
        'Quota compute is exceeded: requested: cpu=2, used: cpu=7, limited: cpu=8; no pods for web',
      ],
      upstream: 'apiserver: pkg/admission/plugin/resourcequota/controller.go',
      read: ({ verb, quota, why }, statement) => ({
        ...refusal(statement),
        key: `${verb} ${quota}`,
        headline: `Quota ${quota} is ${verb === 'exceeded' ? verb : 'not met'}: ${why}`,
        command: shell`kubectl describe quota ${inNamespace(ownerIn(statement).namespace)} ${quota}`,
        severity: 'error',
      }),
    },
  ],
});

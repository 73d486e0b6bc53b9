import { listOf } from '../../../core/text/phrases';
import { shell } from '../../../problems/shell';
import type { Operation } from '../../../problems/subject';
import { subjectOf } from '../../../problems/subject';
import type { Reading } from '../../../problems/wordings';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog, lines } from '../../examples';
import { beingWell } from '../subjects';
import { transportErrorIn } from '../transport';

const VERSION = String.raw`v\d{1,2}(?:(?:alpha|beta)\d{1,2})?`;
// v1beta1.metrics.k8s.io
const API_SERVICE = String.raw`(?<name>${VERSION}\.[a-z][a-z\d.-]{1,200}[a-z])`;
// metrics.k8s.io/v1beta1
const GROUP_VERSION = new RegExp(
  String.raw`(?<![\w./-])(?<group>[a-z][a-z\d-]{0,62}\.[a-z\d.-]{1,200})/(?<version>${VERSION})\b`,
);

const available = (name: string | undefined): Operation => beingWell('Available', subjectOf('object', name));

function unavailable(name: string | undefined, why?: string): Reading {
  return {
    headline: `APIService ${name} is not available${why ? `: ${why}` : ''}`,
    command: shell`kubectl describe apiservice ${name}`,
    fails: available(name),
  };
}

export const apiUnavailable = ruleOfWordings({
  code: 'kube.api-unavailable',
  meaning:
    'The API server hands this API to a Service that does not answer. Until it does, discovery is incomplete: namespaces cannot be deleted, and autoscalers may lack metrics. Mend its pods, or delete the APIService.',
  ignores: [klog('E', 'unable to retrieve the complete list of server APIs: v1: Unauthorized')],
  wordings: [
    {
      pattern: new RegExp(`^${API_SERVICE} failed with: (?<error>.{1,800})`),
      example: [
        klog(
          'E',
          'v1beta1.metrics.k8s.io failed with: Get "https://192.0.2.7:443": dial tcp 192.0.2.7:443: i/o timeout',
        ),
        'APIService v1beta1.metrics.k8s.io is not available: i/o timeout at 192.0.2.7:443',
      ],
      upstream: 'kube-aggregator: pkg/controllers/status/remote/remote_available_controller.go',
      read({ name, error = '' }) {
        // Two API servers that write its status at once
        if (error.startsWith('Operation cannot be fulfilled')) return undefined;
        const transport = transportErrorIn(error);
        return unavailable(name, transport ? `${transport.phrase} at ${transport.endpoint}` : error.split(': ').at(-1));
      },
    },
    {
      pattern: new RegExp(
        `(?:loading OpenAPI spec for "|Error updating APIService "|AggregationController: action for item (?=\\S{1,220} Rate Limited))${API_SERVICE}`,
      ),
      example: [
        klog('E', 'loading OpenAPI spec for "v1beta1.metrics.k8s.io" failed with: http error: ResponseCode: 503'),
        'APIService v1beta1.metrics.k8s.io is not available',
      ],
      upstream: 'kube-aggregator: pkg/controllers/openapi/controller.go',
      secondary: true,
      // An API that works may have no OpenAPI document.
      read: ({ name }, { text }) =>
        /spec does not exist|: 404\b|not found/.test(text) ? undefined : unavailable(name),
    },
    {
      pattern:
        /unable to retrieve the complete list of server APIs|couldn't get resource list for|failed to discover some groups/,
      example: [
        klog(
          'E',
          "couldn't get resource list for metrics.k8s.io/v1beta1: the server is currently unable to handle the request",
        ),
        'Discovery is incomplete, since APIService v1beta1.metrics.k8s.io is not available',
      ],
      upstream: 'client-go: discovery/discovery_client.go',
      secondary: true,
      read(_, { text, record }) {
        const said = `${text} ${record.field('groups') ?? ''}`;
        const { group, version } = GROUP_VERSION.exec(said)?.groups ?? {};
        const aggregated = /unable to handle the request|stale GroupVersion|an error on the server/.test(said);
        if (!group || !aggregated) return undefined;
        const name = `${version}.${group}`;
        const headline = `Discovery is incomplete, since APIService ${name} is not available`;
        return { ...unavailable(name), key: `discovery ${name}`, headline };
      },
    },
    {
      pattern: /^error resolving (?<namespace>[\w-]{1,63})\/(?<service>[\w-]{1,63}): (?<why>.{1,200})/,
      example: [
        klog('E', 'error resolving ops/metrics: no endpoints available for service "metrics"'),
        'An APIService is not available: no endpoints available for service "metrics"',
      ],
      upstream: 'kube-aggregator: pkg/apiserver/handler_proxy.go',
      read: ({ namespace, service, why }) => ({
        headline: `An APIService is not available: ${why}`,
        command: shell`kubectl get endpoints -n ${namespace} ${service}`,
        fails: available(undefined),
      }),
    },
  ],
  successes: [
    {
      pattern: /^changing APIService availability/,
      read: (_, { record }) => (record.field('newStatus') === 'True' ? [available(record.field('name'))] : []),
    },
  ],
});

const NOT_SERVED = {
  key: 'not served',
  headline: 'The API server does not serve',
  command: shell`kubectl api-resources`,
};

export const apiMissing = ruleOfWordings({
  code: 'kube.api-missing',
  meaning:
    'The client asks for a kind that this cluster does not have in that version. Its CRD is not installed, or this release of Kubernetes has dropped the version and the client or manifest is too old.',
  withNames: (headline, names) => `${headline} ${listOf(names)}`,
  ignores: [klog('E', 'Failed to list *v1.PartialObjectMetadata: the server could not find the requested resource')],
  wordings: [
    {
      // The garbage collector watches any kind as PartialObjectMetadata, for a moment after its CRD is deleted too.
      pattern:
        /[Ff]ailed to (?:list|watch) \*(?<type>v\w{1,12}\.(?!PartialObjectMetadata)\w{1,63}): the server could not find the requested resource/,
      example: [
        lines(
          klog('E', 'Failed to list *v1beta1.Ingress: the server could not find the requested resource'),
          klog('E', 'Failed to list *v1beta1.CronJob: the server could not find the requested resource'),
        ),
        'The API server does not serve v1beta1.Ingress and v1beta1.CronJob',
      ],
      upstream: 'client-go: tools/cache/reflector.go',
      read: ({ type }) => ({ ...NOT_SERVED, name: type }),
    },
    {
      pattern:
        /no matches for kind \\{0,3}"(?<kind>\w{1,63})\\{0,3}" in (?:version|group) \\{0,3}"(?<version>[\w./-]{0,260})/,
      example: [
        'error: unable to recognize "rota.yaml": no matches for kind "Rota" in version "example.test/v1"',
        'The API server does not serve Rota in example.test/v1',
      ],
      upstream: 'apimachinery: pkg/api/meta/errors.go',
      // At info level, programs ask whether an optional API is there.
      read: ({ kind, version }, { level }) =>
        level === 'info' ? undefined : { ...NOT_SERVED, name: version ? `${kind} in ${version}` : kind },
    },
  ],
});

# APIs that are missing or do not answer.
version: 1
rules:
  - code: kube.autoscaler
    regex:
      - 'missing request for (?<resource>[\w-]{1,40})'
      - "(?:unable to get|did not receive) (?:external )?metrics? |unable to fetch metrics from"
    when: { line: { regex: 'utilization|desired number of replicas|invalid metrics|Failed\w{1,40}Metric' } }
    title: ["An autoscaler has no metrics: missing request for {resource}", "An autoscaler has no metrics: {innermost}"]
    command:
      - [kubectl, describe, hpa, -n, "{namespace}", "{object}"]
      - [kubectl, describe, hpa, "{object}"]
      - [kubectl, get, hpa, -A]
    operation: be ready
    subject: { object: "horizontalpodautoscaler/{object}", namespace: "{namespace}" }
    severity: warning
    help: A HorizontalPodAutoscaler does not scale without its metrics. It needs a metrics API that answers, and a request for that resource in every container. New pods have no metrics for their first minute.
    upstream: "kubernetes: pkg/controller/podautoscaler/replica_calculator.go"
    examples:
      - log: "15s   Warning   FailedGetResourceMetric   horizontalpodautoscaler/web   failed to get cpu utilization: missing request for cpu"
        title: "An autoscaler has no metrics: missing request for cpu"

  - code: kube.autoscaler
    match: pods by selector {selector} are controlled by multiple HPAs
    title: Several autoscalers control the pods {selector}, so none of them scales
    help: Delete all but one, or give their workloads selectors that do not overlap. A KEDA ScaledObject makes an autoscaler of its own.
    command: [kubectl, get, hpa, -A]
    severity: warning
    upstream: "kubernetes: pkg/controller/podautoscaler/horizontal.go"
    examples:
      - "15s   Warning   AmbiguousSelector   horizontalpodautoscaler/web   pods by selector app=web are controlled by multiple HPAs: [shop/web shop/keda-hpa-web]"

  - code: kube.api-unavailable
    regex: '^(?<api>v\d{1,2}(?:(?:alpha|beta)\d{1,2})?\.[a-z][a-z\d.-]{1,200}[a-z]) failed with: '
    # Two API servers that write its status at once
    unless: "failed with: Operation cannot be fulfilled"
    title:
      - "APIService {api} is not available: {networkError} at {endpoint}"
      - "APIService {api} is not available: {innermost}"
    command: [kubectl, describe, apiservice, "{api}"]
    operation: &available "be healthy: Available"
    subject: { object: "{api}" }
    help: "The API server hands this API to a Service that does not answer. Until it does, discovery is incomplete: namespaces cannot be deleted, and autoscalers may lack metrics. Fix its pods, or delete the APIService."
    upstream: "kube-aggregator: pkg/controllers/status/remote/remote_available_controller.go"
    examples:
      - log: 'E0305 08:00:00.000000 1 a.go:1] v1beta1.metrics.k8s.io failed with: Get "https://192.0.2.7:443": dial tcp 192.0.2.7:443: i/o timeout'
        title: "APIService v1beta1.metrics.k8s.io is not available: i/o timeout at 192.0.2.7:443"

  - code: kube.api-unavailable
    regex:
      - '(?:loading OpenAPI spec for|Error updating APIService) "(?<api>v\d\w{0,10}\.[a-z][a-z\d.-]{1,200}[a-z])'
      - 'AggregationController: action for item (?<api>v\d\w{0,10}\.[a-z][a-z\d.-]{1,200}[a-z])\S? Rate Limited'
    # An API that works may have no OpenAPI document.
    unless: 'spec does not exist|: 404\b|not found'
    title: APIService {api} is not available
    command: [kubectl, describe, apiservice, "{api}"]
    operation: *available
    subject: { object: "{api}" }
    secondary: true
    upstream: "kube-aggregator: pkg/controllers/openapi/controller.go"
    examples:
      - log: 'E0305 08:00:00.000000 1 a.go:1] loading OpenAPI spec for "v1beta1.metrics.k8s.io" failed with: http error: ResponseCode: 503'
        title: APIService v1beta1.metrics.k8s.io is not available

  - code: kube.api-unavailable
    match:
      - unable to retrieve the complete list of server APIs
      - couldn't get resource list for
      - failed to discover some groups
    when:
      line:
        regex: '[^\w./-](?<group>[a-z][a-z\d-]{0,62}\.[a-z\d.-]{1,200})/(?<version>v\d{1,2}(?:(?:alpha|beta)\d{1,2})?)\b.{0,1000}?(?:unable to handle the request|stale GroupVersion|an error on the server)'
    title: Discovery is incomplete, since APIService {version}.{group} is not available
    command: [kubectl, describe, apiservice, "{version}.{group}"]
    key: discovery {version}.{group}
    operation: *available
    subject: { object: "{version}.{group}" }
    facts: { isOfDiscovery: true }
    secondary: true
    upstream: "client-go: discovery/discovery_client.go"
    examples:
      - log: "E0305 08:00:00.000000 1 a.go:1] couldn't get resource list for metrics.k8s.io/v1beta1: the server is currently unable to handle the request"
        title: Discovery is incomplete, since APIService v1beta1.metrics.k8s.io is not available
    counterexamples:
      - "E0305 08:00:00.000000 1 a.go:1] unable to retrieve the complete list of server APIs: v1: Unauthorized"

  # Some releases cannot print which.
  - code: kube.api-unavailable
    match: ^failed to discover some groups
    title: Discovery is incomplete, since an APIService is not available
    command: [kubectl, get, apiservices]
    operation: *available
    subject: { object: "" }
    secondary: true
    upstream: "kubernetes: pkg/controller/garbagecollector/garbagecollector.go"
    examples:
      - 'I0305 08:00:00.000000 1 a.go:1] "failed to discover some groups" groups="<internal error: json: unsupported type>"'

  - code: kube.api-unavailable
    regex: '^error resolving (?<namespace>[\w-]{1,63})/(?<service>[\w-]{1,63}): (?<why>.{1,200})'
    title: "An APIService is not available: {why}"
    command: [kubectl, get, endpoints, -n, "{namespace}", "{service}"]
    operation: *available
    subject: { object: "" }
    upstream: "kube-aggregator: pkg/apiserver/handler_proxy.go"
    examples:
      - log: 'E0305 08:00:00.000000 1 a.go:1] error resolving ops/metrics: no endpoints available for service "metrics"'
        title: 'An APIService is not available: no endpoints available for service "metrics"'

  - kind: success
    match: ^changing APIService availability
    fields: { api: name, status: newStatus }
    when: { status: "True" }
    succeeds: [{ operation: *available, subject: { object: "{api}" } }]
    examples:
      - 'I0305 08:00:00.000000 1 a.go:1] "changing APIService availability" name="v1beta1.metrics.k8s.io" oldStatus="False" newStatus="True"'
    counterexamples:
      - 'I0305 08:00:00.000000 1 a.go:1] "changing APIService availability" name="v1beta1.metrics.k8s.io" oldStatus="True" newStatus="False"'

  - code: kube.api-missing
    regex: '[Ff]ailed to (?:list|watch) \*(?<type>v\w{1,12}\.\w{1,63}): the server could not find the requested resource'
    # The garbage collector watches any kind so, for a moment after its CRD is deleted too.
    unless: '\.PartialObjectMetadata: the server could not find'
    title: The API server does not serve {names}
    command: [kubectl, api-resources]
    key: not served
    name: "{type}"
    help: The client asks for a kind that this cluster does not have in that version. Its CRD is not installed, or this release of Kubernetes has dropped the version and the client or manifest is too old.
    upstream: "client-go: tools/cache/reflector.go"
    examples:
      - log: |
          E0305 08:00:00.000000 1 a.go:1] Failed to list *v1beta1.Ingress: the server could not find the requested resource
          E0305 08:00:00.000000 1 a.go:1] Failed to list *v1beta1.CronJob: the server could not find the requested resource
        title: The API server does not serve v1beta1.Ingress and v1beta1.CronJob
    counterexamples:
      - "E0305 08:00:00.000000 1 a.go:1] Failed to list *v1.PartialObjectMetadata: the server could not find the requested resource"

  - code: kube.api-missing
    regex: 'no matches for kind \\{0,3}"(?<type>\w{1,63})\\{0,3}" in (?:version|group) \\{0,3}"(?<version>[\w./-]{0,260})'
    # At info level, programs ask whether an optional API is there.
    level: warning
    title: The API server does not serve {names}
    command: [kubectl, api-resources]
    key: not served
    name: ["{type} in {version}", "{type}"]
    upstream: "apimachinery: pkg/api/meta/errors.go"
    examples:
      - log: 'error: unable to recognize "rota.yaml": no matches for kind "Rota" in version "example.test/v1"'
        title: The API server does not serve Rota in example.test/v1

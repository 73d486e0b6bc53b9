# Istio logs even what stops all traffic as a warning.
version: 1
rules:
  - code: kube.istio
    regex: '^ADS:(?<type>[A-Z]{2,5}): ACK ERROR \S{1,600} \w{1,30}:(?<why>.{1,1000})'
    key: rejected {type}
    title: "Envoy rejects Istio's {type} configuration: {why}"
    help: The proxy keeps its last good configuration, and a new one gets none. Look for Gateways, VirtualServices or EnvoyFilters that conflict or are invalid. istiod does not log when it is accepted again, which istioctl proxy-status shows.
    command: &analyze [istioctl, analyze, -A]
    severity: error
    final: result
    upstream: "istio: pkg/xds/server.go"
    examples:
      - log: "2026-03-05T08:00:00.000000Z\twarn\tads\tADS:RDS: ACK ERROR web-0.shop-41 Internal:Only unique values for domains are permitted"
        title: "Envoy rejects Istio's RDS configuration: Only unique values for domains are permitted"

  - code: kube.istio
    match: "^failed to warm certificate: {why}"
    recoveredBy: ^generated new workload certificate
    key: certificate
    title: "The Istio proxy gets no certificate from istiod: {why}"
    help: Without a certificate the proxy is not ready. Check that istiod runs, that the pod can reach it on port 15012, and that it accepts the pod's token.
    command: &istiod [kubectl, get, pods, -A, -l, app=istiod]
    severity: error
    operation: get a certificate
    subject: &proxy { process: "{source}" }
    upstream: "istio: security/pkg/nodeagent/sds/sdsservice.go"
    examples:
      - "2026-03-05T08:00:00.000000Z\twarn\tsds\tfailed to warm certificate: failed to generate workload certificate: create certificate: rpc error: code = Unauthenticated desc = request authenticate failure"

  - code: kube.istio
    match: ^ca request failed, starting attempt
    key: certificate
    title: The Istio proxy asks istiod for its certificate again
    secondary: true
    operation: get a certificate
    subject: *proxy
    upstream: "istio: pkg/security/retry.go"
    examples:
      - "2026-03-05T08:00:00.000000Z\twarn\tca\tca request failed, starting attempt 1 in 104ms"

  - code: kube.istio
    match: "^Envoy proxy is NOT ready: config received from XDS server, but was rejected"
    recoveredBy: ^Envoy proxy is ready
    title: "The Istio proxy is not ready: it rejects its configuration"
    command: *analyze
    severity: error
    operation: be ready
    subject: *proxy
    upstream: "istio: pilot/cmd/pilot-agent/status/ready/probe.go"
    examples:
      - "2026-03-05T08:00:00.000000Z\twarn\tEnvoy proxy is NOT ready: config received from XDS server, but was rejected: cds updates: 1 successful, 0 rejected; lds updates: 0 successful, 1 rejected"

  - code: kube.istio
    match: "^Envoy proxy is NOT ready: config not received from"
    title: "The Istio proxy is not ready: it has no configuration from istiod"
    help: That is usual for its first seconds. If it lasts, check that istiod runs and that the pod can reach it on port 15012.
    command: *istiod
    severity: error
    blocked: true
    operation: be ready
    subject: *proxy
    examples:
      - "2026-03-05T08:00:00.000000Z\twarn\tEnvoy proxy is NOT ready: config not received from XDS server (is Istiod running?): cds updates: 0 successful, 0 rejected"

  - kind: transient
    match: ^no body found$
    level: error
    help: Something sent the injection webhook a request without a body, as a scanner or a manual test does.
    upstream: "istio: pkg/kube/inject/webhook.go"

  - kind: startup
    match: ^Not ready to switch validation to fail-closed
    level: info
    help: istiod tests its own webhook until that answers.
    upstream: "istio: pkg/webhooks/validation/controller/controller.go"

  - kind: milestone
    milestone: ready
    match: ^Envoy proxy is ready
    level: info
    help: The proxy has its configuration.
    upstream: "istio: pilot/cmd/pilot-agent/status/server.go"

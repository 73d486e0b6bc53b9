version: 1
rules:
  - kind: optional
    level: error
    regex: "[Ee]rror copying from (?:remote stream to local connection|local connection to remote stream).{0,400}(?:broken pipe|reset by peer|forcibly closed)"
    help: A client of the forwarded port closed its connection early, as browsers do.
    upstream: "client-go: tools/portforward/portforward.go"
    examples:
      - "E0305 08:00:00.000000 1 portforward.go:372] error copying from remote stream to local connection: write: broken pipe"

  - code: kube.drain
    regex: 'error when evicting pods?[/ ]"(?<name>[\w.-]{1,253})"(?: -n "(?<ns>[\w-]{1,63})")? \(will retry after \w{1,9}\): Cannot evict pod as it would violate'
    recoveredBy: ^pod/(?<name>[\w.-]{1,253}) evicted$
    key: budget
    name: "{name}"
    title: A disruption budget blocks the eviction of {names}
    help: The drain waits until the PodDisruptionBudget allows a disruption. It never does while another replica is not ready, or if the budget asks for every replica. Fix or add a replica, or relax the budget.
    command: [kubectl, get, pdb, -n, "{ns}"]
    severity: error
    operation: be evicted
    subject: { pod: "{name}" }
    upstream: "kubectl: pkg/drain/drain.go"
    examples:
      - log: 'error when evicting pods/"db-0" -n "shop" (will retry after 5s): Cannot evict pod as it would violate the pod''s disruption budget.'
        title: A disruption budget blocks the eviction of db-0

  - code: kube.drain
    match: 'error when evicting pods/"{}": global timeout reached'
    title: The drain timed out, and the node stays cordoned
    help: Some pods were not evicted in time. Drain again once they can be, or uncordon the node.
    facts: { gaveUp: true }
    severity: error
    blocked: true
    upstream: "kubectl: pkg/drain/drain.go"
    examples:
      - 'error: unable to drain node "n1" due to error: error when evicting pods/"db-0" -n "shop": global timeout reached: 1m0s, continuing command...'

  - code: kube.rollout
    match: 'error: deployment "{name}" exceeded its progress deadline'
    recoveredBy: deployment "{name}" successfully rolled out
    title: Deployment {name} exceeded its progress deadline
    help: Its new pods were not created, or did not become ready. The events of its newest ReplicaSet and of that one's pods say why.
    blocked: true
    upstream: "kubectl: pkg/polymorphichelpers/rollout_status.go"
    examples:
      - 'error: deployment "web" exceeded its progress deadline'

  # A namespace warns at the level that it enforces, unless it says otherwise.
  - code: kube.rollout
    regex: '^Warning: would violate PodSecurity "(?<standard>[\w:.]{1,40})"'
    recoveredBy: successfully rolled out
    title: The pods would violate PodSecurity {standard}, and may be refused
    help: The workload was accepted, but if its namespace enforces this level, none of its pods is. Set the securityContext that the warning lists, or change the namespace's label pod-security.kubernetes.io/enforce.
    command: [kubectl, get, namespaces, -L, pod-security.kubernetes.io/enforce]
    operation: have its pods admitted
    subject: { process: "{source}" }
    upstream: "pod-security-admission: admission/admission.go, api/helpers.go"
    examples:
      - 'Warning: would violate PodSecurity "baseline:latest": host namespaces (hostNetwork=true)'

links:
  - cause: { code: kube.rollout, facts: { standard: true } }
    effect: { code: kube.rollout, facts: { name: true } }
    confidence: likely
    because: A namespace that enforces that level refuses the pods.

  - cause: { code: kube.drain, unless: { facts: { gaveUp: true } } }
    effect: { code: kube.drain, facts: { gaveUp: true } }
    because: The drain waited for that eviction.

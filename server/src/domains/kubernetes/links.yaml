# What the services do not tell. The first link that fits gives the reason.
version: 1
links:
  - cause: { code: kube.probe-failed, facts: &kills { probe: [liveness, startup] } }
    effect:
      code: &exits [kube.crash-loop, kube.container-failed]
      unless: [{ facts: { exitReason: OOMKilled } }, { facts: { reason: OOMKilled } }]
    related: true
    because: The kubelet kills a container that fails its liveness or startup probe.

  - cause:
      - { code: *exits, facts: { exitReason: OOMKilled } }
      - { code: *exits, facts: { reason: OOMKilled } }
    effect: { code: kube.probe-failed }
    related: true
    confidence: likely
    because: A container that runs out of memory stops answering its probes.

  - cause: { code: kube.crash-loop }
    effect: &crashed
      - {
          code: kube.container-failed,
          facts: { reason: false, obstacle: false },
          unless: &oom { facts: { exitReason: OOMKilled } },
        }
      - { code: kube.container-failed, facts: { reason: Error }, unless: *oom }
    related: true
    because: The container was seen between two of its crashes.

  - cause: { code: kube.container-failed, unless: *crashed }
    effect: { code: kube.crash-loop }
    related: true
    because: The kubelet keeps restarting the container that failed.

  - cause: [{ code: *exits }, { code: kube.probe-failed, facts: *kills }]
    effect: { code: kube.probe-failed, unless: { facts: *kills } }
    related: true
    because: A container that keeps stopping is not ready.

  - cause:
      code:
        - kube.crash-loop
        - kube.container-failed
        - kube.image-pull
        - kube.mount-failed
        - kube.sandbox
        - kube.unschedulable
        - kube.probe-failed
    effect: { code: [kube.pod-stuck, kube.pod-pending, kube.warning-event] }
    related: true
    because: That is what holds up the pod.

  - cause: { code: kube.api-missing }
    effect: { code: http.not-found, facts: { method: LIST } }
    because: A list is not found only where its kind is not served.

  - cause: { code: kube.certificate }
    effect: [{ code: kube.unauthorized }, { reason: unauthorized, unless: { code: kube.image-pull } }]
    because: A client whose certificate is rejected is told only that it is unauthorized.

  - cause: { code: kube.unauthorized }
    effect: { reason: unauthorized, unless: { code: [kube.unauthorized, kube.image-pull] } }
    confidence: likely
    because: The API server does not accept its client either.

  - cause: { code: kube.unauthorized }
    effect: { code: [kube.lease-lost, kube.heartbeat] }
    because: A client that cannot log in cannot renew its lease.

  - cause: { code: kube.certificate }
    effect: { code: kube.heartbeat }
    confidence: likely
    because: A kubelet whose certificate is rejected cannot report.

  - cause: { code: [kube.etcd, kube.etcd-slow], facts: { isSlight: false } }
    effect:
      - { code: [http.handler-timeout, http.slow] }
      - { code: net.unreachable, facts: { service: the API server } }
    because: The API server waits for etcd.

  - cause: { code: [net.refused, net.unreachable], facts: { service: etcd } }
    effect: { code: [http.handler-timeout, http.slow] }
    because: The API server waits for etcd.

  - cause: { code: [http.forbidden, kube.unauthorized, kube.certificate] }
    effect: { code: log.error, facts: { text: { regex: 'node \\?"[^"]{1,253}" not found$' } } }
    because: A kubelet that is refused cannot register its node.

  - cause: { code: kube.heartbeat }
    effect: { code: kube.node-not-ready }
    because: A node whose kubelet does not report is marked not ready.

  - cause: { code: [kube.node-not-ready, kube.node-pressure] }
    effect: { code: kube.condition }
    related: true
    because: The node's condition shows it.

  - cause:
      - { code: kube.node-not-ready, subject: node }
      - { code: kube.condition, subject: node, facts: { type: Ready } }
    effect: { code: [kube.node-not-ready, kube.node-abandoned], unless: { subject: node } }
    because: The control plane acts on a node that is not ready.

  - cause:
      - { code: kube.node-pressure }
      - { code: kube.condition, facts: { type: [MemoryPressure, DiskPressure, PIDPressure] } }
    effect:
      - { code: kube.evicted }
      - { code: kube.container-failed, facts: { reason: Evicted } }
      - { code: kube.container-failed, facts: { exitReason: Evicted } }
    because: A node that runs short evicts pods.

  - cause: { code: kube.node-not-ready, subject: node }
    effect: { code: kube.warning-event, facts: { reason: NodeNotReady } }
    because: The pods of a node that is not ready are marked as not ready.

  - cause: [{ code: kube.node-not-ready, subject: node }, { code: kube.runtime-down }]
    effect: { code: kube.pod-stuck }
    confidence: likely
    because: A pod is not ready while its node is not.

  - cause: &unhealthyNode
      - { code: [kube.node-not-ready, kube.node-pressure, kube.network-plugin] }
      - { code: kube.condition, subject: node }
    effect: { code: kube.unschedulable, facts: { hasUnhealthyNode: true } }
    because: An unhealthy node is tainted, and takes no new pods.

  - cause: *unhealthyNode
    effect: { code: kube.unschedulable, facts: { hasTaint: true } }
    confidence: likely
    because: An unhealthy node is tainted, and takes no new pods.

  - cause: { code: kube.claim-unbound }
    effect: { code: kube.unschedulable, facts: { waitsForClaim: true } }
    because: A pod is not scheduled until its claims are bound.

  - cause:
      code: http.forbidden
      name:
        { regex: "^system:serviceaccount:kube-system:(?:replicaset|deployment|daemon-set|statefulset|job)-controller$" }
    effect: { code: [kube.replicas-short, kube.object-unwell] }
    confidence: likely
    because: The controller that keeps its pods is refused.

  - cause: { code: kube.api-unavailable, facts: { isOfDiscovery: false } }
    effect: { code: kube.api-unavailable, facts: { isOfDiscovery: true } }
    related: true
    because: A client that lists the APIs asks each of them.

  - cause: { code: [kube.api-unavailable, kube.claim-unbound] }
    effect: { code: kube.condition }
    related: true
    because: The object's condition shows it.

  - cause: { code: [kube.api-unavailable, kube.condition], name: { regex: 'metrics\.k8s\.io$' } }
    effect: { code: kube.autoscaler, facts: { resource: false } }
    because: An autoscaler reads the metrics API.

  - cause:
      code: [kube.pod-stuck, kube.pod-pending, kube.crash-loop, kube.image-pull, kube.unschedulable, kube.probe-failed]
      name: { regex: ^metrics-server }
    effect: { code: kube.api-unavailable, name: { regex: 'metrics\.k8s\.io$' } }
    because: That pod serves the metrics API.

  - cause: { code: net.dns, facts: { nameServer: true } }
    # A host's name, and not an address
    effect: { code: net.unreachable, name: { regex: '\.[a-z]{2,63}:\d{1,5}$' } }
    confidence: likely
    because: Its time ran out while its name was being looked up.

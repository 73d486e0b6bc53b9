version: 1
program: containerd
rules:
  - kind: milestone
    milestone: starting
    level: info
    match: ^starting containerd$
    help: containerd starts.
    upstream: "containerd: cmd/containerd/command/main.go"

  # "containerd successfully booted" comes also where its CRI plugin has failed.
  - kind: milestone
    milestone: ready
    level: info
    match: ^Start streaming server$
    help: The CRI plugin has recovered its pods, and serves the kubelet.
    upstream: "containerd: internal/cri/server/service.go"

  - kind: milestone
    milestone: stopping
    level: info
    match: ^Stop CRI service
    help: containerd was told to stop.
    upstream: "containerd: internal/cri/server/service.go"

  - code: kube.runtime-config
    match:
      - "^failed to load plugin io.containerd.grpc.v1.cri: {error}"
      - "^failed to load plugin: unable to load CRI {} plugin dependency: {error}"
      - "^failed to load plugin: failed to create CRI service: {error}"
      - "^failed to load plugin: invalid cri image config: {error}"
    key: "{source}"
    severity: error
    final: result
    subject: { process: "{source}" }
    operation: serve the CRI
    recoveredBy: ^Start streaming server$
    title: "containerd runs without its CRI plugin: {error}"
    help: >-
      containerd stays up when a plugin fails, but no kubelet can use it. Fix /etc/containerd/config.toml, or the file
      system under /var/lib/containerd, and restart containerd.
    command: [ctr, plugins, ls]
    upstream: "containerd: cmd/containerd/server/server.go, plugins/cri"
    examples:
      - log: time="2026-03-05T08:00:00Z" level=warning msg="failed to load plugin io.containerd.grpc.v1.cri" error="invalid plugin config"
        title: "containerd runs without its CRI plugin: invalid plugin config"
      - 'time="2026-03-05T08:00:00Z" level=warning msg="failed to load plugin" error="unable to load CRI runtime service plugin dependency: invalid plugin config" id=io.containerd.grpc.v1.cri'

  # CRI needs this snapshotter unless it is set to use another.
  - code: kube.runtime-config
    match:
      - "^failed to load plugin io.containerd.snapshotter.v1.overlayfs: {error}"
      - "^could not use snapshotter overlayfs in metadata plugin: {error}"
    key: "{source}"
    subject: { process: "{source}" }
    operation: serve the CRI
    title: "containerd cannot use overlayfs: {error}"
    command: [ctr, plugins, ls]
    upstream: "containerd: services/server/server.go, snapshots/overlay"
    examples:
      - time="2026-03-05T08:00:00Z" level=warning msg="could not use snapshotter overlayfs in metadata plugin" error="/data does not support d_type"

  - kind: benign
    level: warning
    regex:
      - ^skip loading plugin
      - ^failed to load plugin io\.containerd\.snapshotter\.v1\.(?:aufs|btrfs|devmapper|zfs)\b
      - ^could not use snapshotter (?:aufs|btrfs|devmapper|zfs) in metadata plugin
    help: containerd tries all its plugins, and this one is not set up here.
    upstream: "containerd: cmd/containerd/server"
    examples:
      - time="2026-03-05T08:00:00Z" level=warning msg="failed to load plugin io.containerd.snapshotter.v1.devmapper" error="devmapper not configured"

  - kind: benign
    level: error
    match: ^failed to initialize a tracing processor{}no OpenTelemetry endpoint
    help: Tracing is not set up here.
    upstream: "containerd: tracing/plugin/otlp.go"
    examples:
      - 'time="2026-03-05T08:00:00Z" level=error msg="failed to initialize a tracing processor \"otlp\"" error="no OpenTelemetry endpoint: skip plugin"'

  - kind: startup
    level: error
    match:
      - ^failed to load cni during init
      - ^failed to reload cni configuration after receiving fs change event
    help: The network plugin has not written its configuration yet.
    upstream: "containerd: internal/cri/server/cni_conf_syncer.go"

  - kind: benign
    level: warning
    match:
      - ^cleaning up after shim disconnected
      - ^cleanup warnings
    help: A container has ended, and its shim with it.
    upstream: "containerd: core/runtime/v2"

  - kind: benign
    level: error
    match: ^shim disconnected
    help: A container has ended, and its shim with it.
    upstream: "containerd: core/runtime/v2"

  - kind: benign
    level: error
    match:
      - "^ContainerStatus for {}when try to find container{}: not found"
      - "^ContainerStatus for {}when try to find container{}: does not exist"
      - "^PodSandboxStatus for {}when try to find sandbox{}: not found"
    help: The kubelet asks after a container that it has just removed.
    upstream: "containerd: internal/cri/server"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] ContainerStatus for "4c1e9a" failed: when try to find container "4c1e9a": not found'

  - kind: benign
    level: warning
    match: ^Failed to get podSandbox status for container event
    help: The kubelet asks after a container that it has just removed.
    upstream: "containerd: internal/cri/server"

  - kind: transient
    level: error
    match:
      - container is already in removing state
      - "^collecting metrics for {}cgroups: cgroup deleted"
      - "^collecting metrics for {}ttrpc: closed"
      - "^get state for {}ttrpc: closed"
      - "^Failed to delete exec process {}ttrpc: closed"
      - "^failed to shutdown shim{}ttrpc: closed"
      - "^ttrpc: received message on inactive stream"
      - ^copy shim log{}file already closed
      - ^error from *cgroupsv2.Manager.EventChan
    help: The container or its pod was removed while it was being looked at.
    upstream: "containerd: internal/cri/server, core"
    examples:
      - 'time="2026-03-05T08:00:00Z" level=error msg="collecting metrics for 4c1e9a" error="cgroups: cgroup deleted"'
      - "E0305 08:00:00.000000 1 a.go:1] RemoveContainer failed: container is already in removing state"
    counterexamples:
      - 'time="2026-03-05T08:00:00Z" level=error msg="StartContainer for \"4c1e9a\" failed" error="failed to create shim task: ttrpc: closed"'

  - kind: benign
    level: error
    match: "^add cg to OOM monitor{}: permission denied"
    help: Without root, the runtime cannot watch a container's cgroup.
    upstream: "containerd: cmd/containerd-shim-runc-v2"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] add cg to OOM monitor: open /sys/fs/cgroup/memory/a: permission denied"

  - kind: optional
    level: error
    match:
      - ^add cg to OOM monitor
      - "^loading cgroup for "
      - "^loading cgroup2 for "
    help: The runtime will not hear when this container runs out of memory.
    upstream: "containerd: cmd/containerd-shim-runc-v2"
    examples:
      - E0305 08:00:00.000000 1 a.go:1] loading cgroup for 437

  - kind: optional
    level: error
    match: ^Failed to pipe std{}reading from a closed fifo
    help: A container has ended or did not start, so its output is closed.
    upstream: "containerd: internal/cri/io/container_io.go"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] Failed to pipe stdout of container "4c1e9a": reading from a closed fifo'

  - kind: benign
    level: error
    match: ^unable to parse "max 0" as a uint from Cgroup file
    help: One figure of a cgroup is left out of the statistics.
    upstream: "containerd: cgroups/cgroup2"

  - kind: optional
    level: error
    match: ^Failed to get usage for snapshot
    help: A snapshot's size is missing from the statistics.
    upstream: "containerd: internal/cri/server/images/snapshots.go"

  - kind: benign
    level: warning
    match: ^failed check for fsverity support
    help: The file system cannot verify files, and the content store does without.
    upstream: "containerd: plugins/content/local/store.go"

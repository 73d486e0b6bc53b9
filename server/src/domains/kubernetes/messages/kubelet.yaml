version: 1
program: kubelet
rules:
  - kind: milestone
    milestone: starting
    level: info
    match: ^Kubelet version$
    help: The kubelet starts.
    upstream: "kubernetes: cmd/kubelet/app/server.go"

  - kind: milestone
    milestone: ready
    level: info
    match: ^Successfully registered node
    help: The kubelet has reached the API server, which knows its node.
    upstream: "kubernetes: pkg/kubelet/kubelet_node_status.go"

  - kind: startup
    level: error
    match:
      - ^Skipping pod synchronization{}container runtime status check may not have completed yet
      - "^Skipping pod synchronization: PLEG is not healthy: pleg has yet to be successful"
    help: Pods wait for the first check of the container runtime.
    upstream: "kubernetes: pkg/kubelet/kubelet.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Skipping pod synchronization: [container runtime status check may not have completed yet"

  # It ends in the same words as one of the next.
  - kind: benign
    level: error
    match: ^Partial failure issuing cadvisor.ContainerInfoV2
    help: A container ended between being noticed and being measured.
    upstream: "kubernetes: pkg/kubelet/stats"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Partial failure issuing cadvisor.ContainerInfoV2: RecentStats: unable to find data in memory cache"

  - kind: startup
    level: error
    match:
      - ^Image garbage collection failed once. Stats initialization may not have completed yet
      - failed to check if we have separate container filesystem. Ignoring
      - unable to find data in memory cache
    help: No statistics have been collected yet.
    upstream: "kubernetes: pkg/kubelet/kubelet.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] eviction manager: failed to check if we have separate container filesystem. Ignoring"

  - kind: startup
    level: warning
    match: ^invalid capacity 0 on image filesystem
    help: No statistics have been collected yet.
    upstream: "kubernetes: pkg/kubelet/kubelet.go"

  - kind: startup
    program: [kubelet, kube-apiserver]
    level: error
    match:
      - ^Failed to get node {}when trying to set owner ref to the node lease{} not found
      - "^Eviction manager: failed to get summary stats: failed to get node info"
      - ^Error getting the current node from lister{} not found
      - ^Failed to ensure lease exists, will retry{}namespaces "{}" not found
      - ^No need to create a mirror pod, since failed to get node info{} not found
      - ^Unable to register mirror pod because node is not registered yet
    help: The node is not registered yet.
    upstream: "kubernetes: pkg/kubelet"
    examples:
      - 'E0305 08:00:00.000000 1 kubelet.go:3510] "No need to create a mirror pod, since failed to get node info from the cluster" err="node \"n1\" not found" node="n1"'
      - 'E0305 08:00:00.000000 1 a.go:1] Failed to get node "n1" when trying to set owner ref to the node lease: nodes "n1" not found'

  - kind: startup
    level: error
    match: ^Failed to initialize CSINode
    help: The CSINode object waits for the API server and for its node.
    upstream: "kubernetes: pkg/volume/csi/csi_plugin.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Failed to initialize CSINode: timed out waiting for the condition"

  - kind: startup
    level: info
    match: ^Failed to contact API server when waiting for CSINode publishing
    help: The CSINode object waits for the API server and for its node.
    upstream: "kubernetes: pkg/volume/csi/csi_plugin.go"

  - kind: benign
    level: error
    match: ^Failed to read data from checkpoint{}checkpoint is not found
    help: No device plugin has left a checkpoint on this node.
    upstream: "kubernetes: pkg/kubelet/cm/devicemanager/manager.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Failed to read data from checkpoint: checkpoint is not found"

  - kind: benign
    level: warning
    match: '^Failed to retrieve checkpoint for "kubelet_internal_checkpoint": checkpoint is not found'
    help: No device plugin has left a checkpoint on this node.
    upstream: "kubernetes: pkg/kubelet/cm/devicemanager/manager.go"

  - kind: benign
    level: error
    match: "RemoveStaleState{}removing "
    help: The CPUs and memory of a container that ended are freed.
    upstream: "kubernetes: pkg/kubelet/cm/cpumanager/cpu_manager.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] [cpumanager] RemoveStaleState: removing container"

  - kind: benign
    program: [kubelet, kube-controller-manager]
    level: warning
    match: ^Flexvolume plugin directory at {} does not exist
    help: The directory for FlexVolume plugins is made on demand.
    upstream: "kubernetes: pkg/volume/flexvolume/probe.go"
    examples:
      - W0305 08:00:00.000000 1 a.go:1] Flexvolume plugin directory at /opt/volume does not exist

  - kind: optional
    level: error
    match:
      - ^Error initializing dynamic plugin prober
      - ^Error dynamically probing plugins
      - '^Failed to unmarshal output for command: init, output: ""'
    help: Only FlexVolume drivers are affected, and few clusters use any.
    upstream: "kubernetes: pkg/volume/flexvolume"

  - kind: optional
    level: warning
    match: "^FlexVolume: driver call failed: executable: {}, args: [init]"
    help: Only FlexVolume drivers are affected, and few clusters use any.
    upstream: "kubernetes: pkg/volume/flexvolume"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] FlexVolume: driver call failed: executable: /opt/volume/uds, args: [init]"

  - kind: benign
    level: warning
    match:
      - ^Hairpin mode set to {}falling back
      - ^No cgroup driver is set in Docker
      - ^Falling back to use the default driver
      - ^cgroup v1 support is in maintenance mode
      - ^cgroup v1 detected. cgroup v1 support is deprecated
      - will not be pruned by the image garbage collector
    help: The kubelet uses its default in place of a setting that does not apply here.
    upstream: "kubernetes: pkg/kubelet"
    examples:
      - W0305 08:00:00.000000 1 a.go:1] Hairpin mode set to "promiscuous-bridge" but falling back

  - kind: benign
    level: error
    match: "^RuntimeConfig from runtime service failed: rpc error: code = Unimplemented"
    help: The kubelet uses its default in place of a setting that does not apply here.
    upstream: "kubernetes: pkg/kubelet"

  - kind: benign
    level: error
    match: Nameserver limits {}exceeded
    help: A resolver uses three name servers, and the node lists more.
    upstream: "kubernetes: pkg/kubelet/network/dns/dns.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] DNSConfigForming: Nameserver limits were exceeded"

  - kind: benign
    level: error
    match:
      - ^Watching source file is unsupported in this build
      - ^kubelet needs to run as uid `0`. It is being run as -1
      - ^Could not get process start time, could not read /proc
    help: This part of the kubelet does nothing on this operating system.
    upstream: "kubernetes: pkg/kubelet"
    examples:
      - E0305 08:00:00.000000 1 a.go:1] Watching source file is unsupported in this build

  - kind: benign
    level: warning
    match: no observation found for eviction signal
    help: This part of the kubelet does nothing on this operating system.
    upstream: "kubernetes: pkg/kubelet"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] eviction manager: no observation found for eviction signal"

  - kind: benign
    level: warning
    match: Failed to clear quota on {}quotas disabled
    help: Quotas on volumes are turned off, so there is none to clear.
    upstream: "kubernetes: pkg/volume/emptydir/empty_dir.go"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] Warning: Failed to clear quota on /pods/a: quotas disabled"

  - kind: benign
    level: error
    match:
      - ^while getting AWS credentials NoCredentialProviders
      - "^while reading 'google-dockercfg{}http status code: 404"
    help: The kubelet asks every cloud for registry credentials, and this one has none.
    upstream: "kubernetes: pkg/credentialprovider"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] while reading 'google-dockercfg' metadata: http status code: 404"

  - kind: benign
    level: error
    match: ^Unable to read config path{}path does not exist, ignoring
    help: The node has no static pods, as most workers have none.
    upstream: "kubernetes: pkg/kubelet/config/file.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Unable to read config path: path does not exist, ignoring"

  - kind: benign
    level: warning
    match: ^Cleaned up orphaned pod volumes dir
    help: The kubelet has tidied up after a pod that is gone.
    upstream: "kubernetes: pkg/kubelet/kubelet_volumes.go"

  - kind: benign
    level: info
    match: ^Failed to trigger a manual run
    help: An extra run of the probe is due already.
    upstream: "kubernetes: pkg/kubelet/prober/prober_manager.go"

  - kind: benign
    level: warning
    match: ^Container {}not found in pod's containers
    help: The container was removed already.
    upstream: "kubernetes: pkg/kubelet/pod_container_deletor.go"
    examples:
      - W0305 08:00:00.000000 1 a.go:1] Container 4c1e9a not found in pod's containers

  - kind: benign
    level: error
    match:
      - "^ContainerStatus {}from runtime service failed: rpc error: code = NotFound"
      - ^ContainerStatus {}from runtime service failed{}No such container
      - DeleteContainer returned error{}failed to get container status{}code = NotFound
      - DeleteContainer returned error{}failed to get container status{}No such container
    help: The kubelet asks after a container that it has just removed.
    upstream: "kubernetes: pkg/kubelet/cri/remote"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] ContainerStatus "4c1e9a" from runtime service failed: rpc error: code = NotFound'
    counterexamples:
      - 'I0305 08:00:00.000000 1 pod_container_deletor.go:53] "DeleteContainer returned error" err="failed to get container status: rpc error: code = Unavailable"'

  - kind: transient
    level: error
    match:
      - removal of container {}is already in progress
      - cannot exec in a stopped
      - container is not created or running
      - container is in CONTAINER_EXITED state
      - no relationship found between node
      - ^Failed when writing line to log file
      - ^Unable to fetch pod log stats{}no such file or directory
      - ^Unable to fetch container log stats{}no such file or directory
      - "^ExecSync {}from runtime service failed{}failed to load task: no running task found"
      - "^StopContainer {}from runtime service failed: rpc error: code = NotFound"
      - ^ReopenContainerLog {}from runtime service failed{}container is not running
      - ^Error syncing pod, skipping{}is pending termination
    unless: ["^error:", "^Error from server"]
    help: The container or its pod was removed while the kubelet looked at it.
    upstream: "kubernetes: pkg/kubelet/kuberuntime"
    examples:
      - 'E0305 08:00:00.000000 1 log.go:32] "ExecSync cmd from runtime service failed" err="rpc error: code = NotFound desc = failed to exec in container: failed to load task: no running task found: task 4c1e9a not found" containerID="4c1e9a"'
      - "E0305 08:00:00.000000 1 a.go:1] Remove failed: removal of container 4c1e9a is already in progress"

  - kind: transient
    program: [kubelet, cri-dockerd]
    level: warning
    match:
      - ^Failed to delete pod{}not found
      - ^Failed to get status for pod{}not found
      - ^Failed to read pod IP from plugin/docker
      - "Couldn't find network status for {}through plugin: invalid network status"
      - ^Failed to update status for pod{}not found
      - ^Path does not exist$
      - ^Failed to remove cgroup (will retry)
      - ^Path "{}/volumes" does not exist$
      - "^Warning: Unmount skipped because path does not exist"
    help: The container or its pod was removed while the kubelet looked at it.
    upstream: "kubernetes: pkg/kubelet/kuberuntime"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] Failed to delete pod: not found"

  - kind: transient
    level: error
    match:
      - ^Failed creating a mirror pod{}already exists
      - ^Failed creating a mirror pod{}no PriorityClass with name system-
    help: The mirror of a static pod is left from an earlier run, and is replaced.
    upstream: "kubernetes: pkg/kubelet/kubelet.go"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] Failed creating a mirror pod: pods "etcd-n1" already exists'

  - kind: transient
    level: warning
    match: ^Deleted mirror pod because it is outdated
    help: The mirror of a static pod is left from an earlier run, and is replaced.
    upstream: "kubernetes: pkg/kubelet/kubelet.go"

  - kind: transient
    level: error
    match: ^Unable to process watch event{}couldn't parse as pod(Object 'Kind' is missing in 'null')
    help: A static pod's file was read while it was still empty.
    upstream: "kubernetes: pkg/kubelet/config/file.go"

  - kind: benign
    level: info
    match:
      - ^Failed to create an oomWatcher (running in UserNS, ignoring)
      - ^Updating kernel flag failed (running in UserNS, ignoring)
    help: The kubelet is set to run without root, and does without this.
    upstream: "kubernetes: pkg/kubelet/kubelet.go, pkg/kubelet/cm"

  - kind: data
    level: info
    match: [^Ignoring same status for pod, ^Status for pod is up-to-date]
    help: A pod's status, which has not changed.
    upstream: "kubernetes: pkg/kubelet/status/status_manager.go"

  - kind: transient
    level: error
    match:
      - "failed to sync configmap cache: timed out"
      - "failed to sync secret cache: timed out"
      - configmap "kube-root-ca.crt" not found
      - object "{}" not registered
    help: The kubelet's copy of the object was not filled yet, and it tries again.
    upstream: "kubernetes: pkg/kubelet/util/manager"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] MountVolume.SetUp failed: failed to sync configmap cache: timed out"

  - kind: transient
    level: error
    match: Volume has not been added to the list of VolumesInUse
    help: The kubelet has not yet reported that it needs the volume.
    upstream: "kubernetes: pkg/volume/util/operationexecutor"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Operation failed: Volume has not been added to the list of VolumesInUse"

  - kind: startup
    level: error
    match: Volume not attached according to node status
    help: A new pod waits for its volume to be attached to the node.
    upstream: "kubernetes: pkg/volume/util/operationexecutor"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Operation failed: Volume not attached according to node status"

  - kind: benign
    level: error
    match: " probe already exists"
    help: The probe is running already.
    upstream: "kubernetes: pkg/kubelet/prober/prober_manager.go"
    examples:
      - E0305 08:00:00.000000 1 a.go:1] Readiness probe already exists

  - kind: optional
    level: error
    match: orphaned pod "{}" found, but
    help: Files of a deleted pod are left on the node. No running pod needs them.
    upstream: "kubernetes: pkg/kubelet/kubelet_volumes.go"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] Cleanup failed: orphaned pod "5b2f" found, but'

  - kind: optional
    level: warning
    match: ^Unable to retrieve pull secret
    help: A pull secret is missing. That matters only where a pull then fails.
    upstream: "kubernetes: pkg/kubelet/kubelet_pods.go"

  - kind: optional
    level: error
    match: ^Housekeeping took longer than
    help: One round of tidying up was slow.
    upstream: "kubernetes: pkg/kubelet/kubelet.go"

  - kind: optional
    level: error
    match:
      - ^Failed to ensure process in container with oom score
      - ^Failed to set rlimit on max file handles
    help: The kubelet may not tune its own process, as when it runs without root.
    upstream: "kubernetes: pkg/kubelet/cm"

  - kind: optional
    level: warning
    match: ^Failed to ApplyOOMScoreAdj
    help: The kubelet may not tune its own process, as when it runs without root.
    upstream: "kubernetes: pkg/kubelet/cm"

  - kind: optional
    level: error
    match:
      - ^Failed to get system container stats
      - "^Eviction manager: failed to construct signal"
      - "^Eviction manager: failed to synchronize{}failed to get HasDedicatedImageFs"
      - ^ListContainerStats with filter {}from runtime service failed
    help: Some statistics are missing. Pods run without them.
    upstream: "kubernetes: pkg/kubelet/server/stats"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Eviction manager: failed to synchronize: eviction manager: failed to get HasDedicatedImageFs"

  - kind: optional
    level: warning
    match:
      - Failed to get the kubelet's cgroup
      - Failed to get the container runtime's cgroup
      - CPUAccounting not enabled for p
      - MemoryAccounting not enabled for p
      - ^Unable to find network stats for sandbox
    help: Some statistics are missing. Pods run without them.
    upstream: "kubernetes: pkg/kubelet/server/stats"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] cm: Failed to get the kubelet's cgroup"

  - kind: optional
    level: info
    match: ^Unable to find cadvisor stats for
    help: Some statistics are missing. Pods run without them.
    upstream: "kubernetes: pkg/kubelet/server/stats"

  - kind: benign
    level: warning
    match: ^Error getting volume limit for plugin
    help: The volume plugin is for another cloud.
    upstream: "kubernetes: pkg/kubelet/nodestatus/setters.go"

  - kind: failure
    match:
      - " became not ready"
      - " is not healthy"
    help: A node or one of its parts has failed its health check.
    upstream: "kubernetes: pkg/kubelet/nodestatus/setters.go"
    examples:
      - I0305 08:00:00.000000 1 a.go:1] Node became not ready

  - kind: failure
    match: " is evicted"
    help: The node ran short of a resource, and the pod was stopped.
    upstream: "kubernetes: pkg/kubelet/eviction/eviction_manager.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] Eviction manager: pod is evicted successfully"

  - kind: failure
    match:
      - ^Predicate failed on Pod
      - ^Pod admission denied
    help: The kubelet turned away a pod that was scheduled to its node.
    upstream: "kubernetes: pkg/kubelet/lifecycle/predicate.go"

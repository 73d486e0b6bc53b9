import { atStartUp, failure, harmless, optional, passing, ready, starting, tableOf } from '../../message-table';

export const KUBELET_MESSAGES = tableOf('kubernetes', [
  starting('cmd/kubelet/app/server.go', 'The kubelet starts.', ['I Kubelet version$']),
  ready('pkg/kubelet/kubelet_node_status.go', 'The kubelet has reached the API server, which knows its node.', [
    'I Successfully registered node',
  ]),
  atStartUp('pkg/kubelet/kubelet.go', 'Pods wait for the first check of the container runtime.', [
    'E Skipping pod synchronization{: [}container runtime status check may not have completed yet',
    'E Skipping pod synchronization: PLEG is not healthy: pleg has yet to be successful',
  ]),
  // It ends in the same words as one of the next.
  harmless('pkg/kubelet/stats', 'A container ended between being noticed and being measured.', [
    'E Partial failure issuing cadvisor.ContainerInfoV2{: RecentStats: unable to find data in memory cache}',
  ]),
  atStartUp('pkg/kubelet/kubelet.go', 'No statistics have been collected yet.', [
    'E Image garbage collection failed once. Stats initialization may not have completed yet',
    'E {eviction manager: }failed to check if we have separate container filesystem. Ignoring',
    'E {Failed to get rootfs info: }unable to find data in memory cache',
    'W invalid capacity 0 on image filesystem',
  ]),
  atStartUp('pkg/kubelet', 'The node is not registered yet.', [
    'E Failed to get node {"n1" }when trying to set owner ref to the node lease{: nodes "n1"} not found',
    'E Eviction manager: failed to get summary stats: failed to get node info',
    'E Failed to ensure lease exists, will retry{: }namespaces "{kube-node-lease}" not found',
  ]),
  atStartUp('pkg/volume/csi/csi_plugin.go', 'The CSINode object waits for the API server and for its node.', [
    'E Failed to initialize CSINode{: timed out waiting for the condition}',
    'I Failed to contact API server when waiting for CSINode publishing',
  ]),
  harmless('pkg/kubelet/cm/devicemanager/manager.go', 'No device plugin has left a checkpoint on this node.', [
    'E Failed to read data from checkpoint{: }checkpoint is not found',
    'W Failed to retrieve checkpoint for "kubelet_internal_checkpoint": checkpoint is not found',
  ]),
  harmless('pkg/kubelet/cm/cpumanager/cpu_manager.go', 'The CPUs and memory of a container that ended are freed.', [
    'E {[cpumanager] }RemoveStaleState{: }removing {container}',
  ]),
  harmless('pkg/volume/flexvolume/probe.go', 'The directory for FlexVolume plugins is made on demand.', [
    'W Flexvolume plugin directory at {/opt/volume} does not exist',
  ]),
  optional('pkg/volume/flexvolume', 'Only FlexVolume drivers are affected, and few clusters use any.', [
    'E Error initializing dynamic plugin prober',
    'E Error dynamically probing plugins',
    'W FlexVolume: driver call failed: executable: {/opt/volume/uds}, args: [init]',
    'E Failed to unmarshal output for command: init, output: ""',
  ]),
  harmless('pkg/kubelet', 'The kubelet uses its default in place of a setting that does not apply here.', [
    'W Hairpin mode set to {"promiscuous-bridge" but }falling back',
    'W No cgroup driver is set in Docker',
    'W Falling back to use the default driver',
    'W {cgroups: }cgroup v1 support is in maintenance mode',
    'E RuntimeConfig from runtime service failed: rpc error: code = Unimplemented',
    'W {pod-infra-container-image }will not be pruned by the image garbage collector',
  ]),
  harmless('pkg/kubelet/network/dns/dns.go', 'A resolver uses three name servers, and the node lists more.', [
    'E {DNSConfigForming: }Nameserver limits {were }exceeded',
  ]),
  harmless('pkg/kubelet', 'This part of the kubelet does nothing on this operating system.', [
    'E {Watching source file }is unsupported in this build',
    'E kubelet needs to run as uid `0`. It is being run as -1',
    'E Could not get process start time, could not read /proc',
    'W {eviction manager: }no observation found for eviction signal',
  ]),
  harmless('pkg/volume/emptydir/empty_dir.go', 'Quotas on volumes are turned off, so there is none to clear.', [
    'W {Warning: }Failed to clear quota on {/pods/a: }quotas disabled',
  ]),
  harmless('pkg/credentialprovider', 'The kubelet asks every cloud for registry credentials, and this one has none.', [
    'E while getting AWS credentials NoCredentialProviders',
    "E while reading 'google-dockercfg{' metadata: }http status code: 404",
  ]),
  harmless('pkg/kubelet/config/file.go', 'The node has no static pods, as most workers have none.', [
    'E Unable to read config path{: }path does not exist, ignoring',
  ]),
  harmless('pkg/kubelet/kubelet_volumes.go', 'The kubelet has tidied up after a pod that is gone.', [
    'W Cleaned up orphaned pod volumes dir',
  ]),
  harmless('pkg/kubelet/prober/prober_manager.go', 'An extra run of the probe is due already.', [
    'I Failed to trigger a manual run',
  ]),
  harmless('pkg/kubelet/pod_container_deletor.go', 'The container was removed already.', [
    "W Container {4c1e9a }not found in pod's containers",
  ]),
  harmless('pkg/kubelet/cri/remote', 'The kubelet asks after a container that it has just removed.', [
    'E ContainerStatus {"4c1e9a" }from runtime service failed: rpc error: code = NotFound',
    'E ContainerStatus {"4c1e9a" }from runtime service failed{: rpc error: }No such container',
    'E {[pod_container_deletor] }DeleteContainer returned error{: }failed to get container status',
  ]),
  passing('pkg/kubelet/kuberuntime', 'The container or its pod was removed while the kubelet looked at it.', [
    'E {Remove failed: }removal of container {4c1e9a }is already in progress',
    'E {ExecSync failed: }cannot exec in a stopped',
    'E {ExecSync failed: }container is not created or running',
    'E {ExecSync failed: }container is in CONTAINER_EXITED state',
    'W Failed to delete pod{: }not found',
    'W Failed to get status for pod{: pods "web" }not found',
    'E {Failed to get status for pod: }no relationship found between node',
    'W Failed to read pod IP from plugin/docker',
    "W {Warning: }Couldn't find network status for {shop/web }through plugin: invalid network status",
    'W Failed to update status for pod{: pods "web" }not found',
    'E Failed when writing line to log file',
    'E Unable to fetch pod log stats{: }no such file or directory',
    'E Unable to fetch container log stats{: }no such file or directory',
    'W Path {"/pods/a/volumes" }does not exist$',
  ]),
  passing('pkg/kubelet/kubelet.go', 'The mirror of a static pod is left from an earlier run, and is replaced.', [
    'E Failed creating a mirror pod{: pods "etcd-n1" }already exists',
    'E Failed creating a mirror pod{: }no PriorityClass with name system-',
    'W Deleted mirror pod because it is outdated',
  ]),
  passing('pkg/kubelet/util/manager', "The kubelet's copy of the object was not filled yet, and it tries again.", [
    'E {MountVolume.SetUp failed: }failed to sync configmap cache: timed out',
    'E {MountVolume.SetUp failed: }failed to sync secret cache: timed out',
    'E {MountVolume.SetUp failed: }configmap "kube-root-ca.crt" not found',
    'E {MountVolume.SetUp failed: }object "{shop"/"settings}" not registered',
  ]),
  passing('pkg/volume/util/operationexecutor', 'The kubelet has not yet reported that it needs the volume.', [
    'E {Operation failed: }Volume has not been added to the list of VolumesInUse',
  ]),
  atStartUp('pkg/volume/util/operationexecutor', 'A new pod waits for its volume to be attached to the node.', [
    'E {Operation failed: }Volume not attached according to node status',
  ]),
  harmless('pkg/kubelet/prober/prober_manager.go', 'The probe is running already.', [
    'E {Readiness} probe already exists',
  ]),
  optional(
    'pkg/kubelet/kubelet_volumes.go',
    'Files of a deleted pod are left on the node. No running pod needs them.',
    ['E {Cleanup failed: }orphaned pod "{5b2f}" found, but'],
  ),
  optional('pkg/kubelet/kubelet_pods.go', 'A pull secret is missing. That matters only where a pull then fails.', [
    'W Unable to retrieve pull secret',
  ]),
  optional('pkg/kubelet/kubelet.go', 'One round of tidying up was slow.', ['E Housekeeping took longer than']),
  optional('pkg/kubelet/cm', 'The kubelet may not tune its own process, as when it runs without root.', [
    'E Failed to ensure process in container with oom score',
    'W Failed to ApplyOOMScoreAdj',
    'E Failed to set rlimit on max file handles',
  ]),
  optional('pkg/kubelet/server/stats', 'Some statistics are missing. Pods run without them.', [
    'E Failed to get system container stats',
    'E Eviction manager: failed to construct signal',
    'E Eviction manager: failed to synchronize{: eviction manager: }failed to get HasDedicatedImageFs',
    "W {cm: }Failed to get the kubelet's cgroup",
    "W {cm: }Failed to get the container runtime's cgroup",
    'W {cm: }CPUAccounting not enabled for p{id 7}',
    'W {cm: }MemoryAccounting not enabled for p{id 7}',
    'E ListContainerStats with filter {all }from runtime service failed',
    'W Unable to find network stats for sandbox',
    'I Unable to find cadvisor stats for',
  ]),
  harmless('pkg/kubelet/nodestatus/setters.go', 'The volume plugin is for another cloud.', [
    'W Error getting volume limit for plugin',
  ]),
  failure('pkg/kubelet/nodestatus/setters.go', 'A node or one of its parts has failed its health check.', [
    'I {Node} became not ready',
    'I {PLEG} is not healthy',
  ]),
  failure('pkg/kubelet/eviction/eviction_manager.go', 'The node ran short of a resource, and the pod was stopped.', [
    'I {Eviction manager: pod} is evicted{ successfully}',
  ]),
  failure('pkg/kubelet/lifecycle/predicate.go', 'The kubelet turned away a pod that was scheduled to its node.', [
    'I Predicate failed on Pod',
    'I Pod admission denied',
  ]),
]);

import { atStartUp, harmless, optional, passing, ready, starting, stopping, tableOf } from '../../message-table';

export const CONTAINERD_MESSAGES = tableOf('containerd', [
  starting('cmd/containerd/command/main.go', 'containerd starts.', ['I starting containerd$']),
  ready('cmd/containerd/command/main.go', 'containerd has loaded its plugins, and serves.', [
    'I containerd successfully booted in {0.04s}',
  ]),
  stopping('internal/cri/server/service.go', 'containerd was told to stop.', ['I Stop CRI service']),
  harmless('cmd/containerd/server, tracing', 'containerd tries all its plugins, and this one is not set up here.', [
    'W skip loading plugin',
    'W failed to load plugin io.containerd.snapshotter.v1.{zfs}',
    'W could not use snapshotter {zfs }in metadata plugin',
    'E failed to initialize a tracing processor{ "otlp"}',
  ]),
  atStartUp('internal/cri/server/cni_conf_syncer.go', 'The network plugin has not written its configuration yet.', [
    'E failed to load cni during init',
    'E failed to reload cni configuration after receiving fs change event',
  ]),
  harmless('core/runtime/v2', 'A container has ended, and its shim with it.', [
    'W cleaning up after shim disconnected',
    'W cleanup warnings',
    'E shim disconnected',
  ]),
  harmless('internal/cri/server', 'The kubelet asks after a container that it has just removed.', [
    'E ContainerStatus for {"4c1e9a" failed: }when try to find container{ "4c1e9a"}: not found',
    'E ContainerStatus for {"4c1e9a" failed: }when try to find container{ "4c1e9a"}: does not exist',
    'W Failed to get podSandbox status for container event',
  ]),
  passing('internal/cri/server, core', 'The container or its pod was removed while it was being looked at.', [
    'E {RemoveContainer failed: }container is already in removing state',
    'E {collecting metrics: }cgroups: cgroup deleted',
    'E {get state: }ttrpc: closed',
    'E error from *cgroupsv2.Manager.EventChan',
    'E {copy shim log: }file already closed',
  ]),
  harmless('cmd/containerd-shim-runc-v2', "Without root, the runtime cannot watch a container's cgroup.", [
    'E add cg to OOM monitor{: open /sys/fs/cgroup/memory/a}: permission denied',
  ]),
  optional('cmd/containerd-shim-runc-v2', 'The runtime will not hear when this container runs out of memory.', [
    'E add cg to OOM monitor',
    'E loading cgroup for {437}',
    'E loading cgroup2 for {437}',
  ]),
  optional('internal/cri/io/container_io.go', 'A container has ended or did not start, so its output is closed.', [
    'E Failed to pipe std{out of container "4c1e9a": }reading from a closed fifo',
  ]),
  harmless('cgroups/cgroup2', 'One figure of a cgroup is left out of the statistics.', [
    'W unable to parse "max 0" as a uint from Cgroup file',
  ]),
  optional('internal/cri/server/images/snapshots.go', "A snapshot's size is missing from the statistics.", [
    'E Failed to get usage for snapshot',
  ]),
]);

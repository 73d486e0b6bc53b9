import { harmless, passing, ready, starting, stopping, tableOf } from '../../message-table';

export const CRI_DOCKERD_MESSAGES = tableOf('cri-dockerd', [
  harmless('core/stats.go', 'The size of a container is measured less often, or not at all once it is gone.', [
    'E Set backoffDuration to',
    'E error getting RW layer size for container{ ID 4c1e9a: }No such container',
  ]),
]);

export const DOCKER_MESSAGES = tableOf('moby', [
  starting('cmd/dockerd/daemon.go', 'Docker starts.', ['I Starting up$']),
  ready('cmd/dockerd/daemon.go', 'Docker has restored its containers, and serves.', [
    'I Daemon has completed initialization',
  ]),
  stopping('daemon/command/trap/trap.go', 'Docker was told to stop.', ["I Processing signal '{terminated}'"]),
  harmless('pkg/sysinfo, daemon', 'The kernel lacks a feature, which containers then run without.', [
    'W {WARNING: }Your kernel does not support {swap memory limit}',
    'W WARNING: No {swap limit} support',
    'W Unable to find {blkio} cgroup in mounts',
    'W Not using native diff for overlay2',
  ]),
  harmless('libnetwork, libcontainerd', 'Docker tidies up after a container or a network that is gone.', [
    'I ignoring event$',
    'W Error (Unable to complete atomic operation, key modified) deleting object',
    'I No non-localhost DNS nameservers are left in resolv.conf',
  ]),
  passing('daemon', 'The container ended or was removed while it was being looked at.', [
    'E Handler for {GET /containers/4c1e9a/json} returned error: No such container',
    'E {4c1e9a }cleanup: failed to delete container from containerd: no such container',
    'W {4c1e9a }cleanup: failed to unmount IPC',
    'E stream copy error: reading from a closed fifo',
    'E attach: std{out}: write unix {/run/docker.sock->@: write: }broken pipe',
  ]),
  passing('daemon/stop.go', 'A container did not end on its signal in time, and was killed.', [
    'I Container {4c1e9a }failed to exit within {10 seconds }of signal',
  ]),
  harmless('daemon', 'Docker remarks on a setting, and goes on.', [
    'W failed to retrieve {runc} version',
    'W {WARNING: }Published ports are discarded when using host network mode',
  ]),
]);

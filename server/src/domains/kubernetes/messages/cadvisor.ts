import { harmless, optional, tableOf } from '../../message-table';

export const CADVISOR_MESSAGES = tableOf('cadvisor', [
  harmless('manager/manager.go', 'cAdvisor tries every container runtime, and this one is not installed.', [
    'W Registration of the {crio} container factory failed',
  ]),
  harmless('machine, utils/sysinfo', 'The machine does not tell this about its hardware.', [
    'W Nodes topology is not available, providing CPU topology',
    'W Cannot read vendor id correctly',
    'W Cannot read number of physical cores correctly',
    'W Cannot read number of sockets correctly',
  ]),
  harmless('manager, container, info/v2', 'A container ended between being noticed and being measured.', [
    'W Failed to process watch event',
    'W Error while processing event ({"/sys/fs/cgroup/a"): }no such file or directory',
    'W readString: Failed to read {"/sys/fs/cgroup/a": }no such device',
    'W Error getting data for container {/kubepods/a }because of race condition',
    'W Could not get instant cpu stats',
  ]),
  optional('manager, container', "A container's statistics are missing. It runs without them.", [
    'W Failed to update stats for container',
    'E failed to collect filesystem stats',
    'E Failed to create existing container',
    'W Could not configure a source for OOM detection',
  ]),
]);

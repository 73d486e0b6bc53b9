import { harmless, passing, starting, tableOf } from '../../message-table';

export const CRI_O_MESSAGES = tableOf('cri-o', [
  starting('internal/version/version.go', 'CRI-O starts.', ['I Starting CRI-O, version: {1.28.1}']),
  harmless('server/sandbox_run_linux.go', 'A pod on the host network cannot have its own network settings.', [
    'W Skipping invalid sysctl {net.ipv4.ip_forward: }not allowed with host net enabled',
  ]),
  passing('internal/oci/runtime_oci.go', 'A container did not end on its signal in time, and was killed.', [
    'W Stopping container {4c1e9a} with stop signal timed out',
  ]),
  passing('internal/oci/runtime_oci.go', 'The container was removed while it was being looked at.', [
    'W Failed to find container exit file for',
    'E {Status failed: }container with ID starting with {4c1e9a }not found: ID does not exist',
  ]),
]);

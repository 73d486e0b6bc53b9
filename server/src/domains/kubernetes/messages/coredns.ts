import { atStartUp, harmless, stopping, tableOf } from '../../message-table';

export const COREDNS_MESSAGES = tableOf('coredns', [
  stopping('plugin/health/health.go', 'CoreDNS was told to stop.', [
    'I SIGTERM: Shutting down servers then terminating',
    'I plugin/health: Going into lameduck mode for {5s}',
  ]),
  harmless('Corefile', 'The Corefile leaves room for additions, and there are none.', [
    'W No files matching import glob pattern',
  ]),
  atStartUp('plugin/kubernetes/kubernetes.go', 'CoreDNS began to serve before it had read the services.', [
    'W plugin/kubernetes: starting server with unsynced Kubernetes API',
  ]),
]);

import { atStartUp, harmless, optional, stopping, tableOf } from '../../message-table';

export const COREDNS_MESSAGES = tableOf('coredns', [
  stopping('caddy/sigtrap_posix.go', 'CoreDNS was told to stop.', [
    'I SIGTERM: Shutting down servers then terminating',
  ]),
  harmless('caddy/caddyfile/parse.go', 'The Corefile leaves room for additions, and there are none.', [
    'W No files matching import glob pattern',
  ]),
  atStartUp('plugin/kubernetes/kubernetes.go', 'CoreDNS began to serve before it had read the services.', [
    'W plugin/kubernetes: starting server with unsynced Kubernetes API',
  ]),
  optional('plugin/health/overloaded.go', 'CoreDNS was slow to answer itself, as on a busy host.', [
    'W plugin/health: Local health request to',
  ]),
  atStartUp('plugin/loop, plugin/errors', "CoreDNS's own probe for forwarding loops had no answer.", [
    'E plugin/errors: 2 {4801.7733.} HINFO: ',
  ]),
]);

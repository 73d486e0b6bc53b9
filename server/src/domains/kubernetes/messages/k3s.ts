import { atStartUp, harmless, passing, ready, starting, tableOf } from '../../message-table';

export const K3S_MESSAGES = tableOf('k3s', [
  starting('pkg/cli/server/server.go', 'k3s or RKE2 starts.', [
    'I Starting k3s v{1.30.2}',
    'I Starting k3s agent v{1.30.2}',
    'I Starting rke2 v{1.30.2}',
    'I Starting rke2 agent v{1.30.2}',
  ]),
  ready('pkg/cli/server/server.go', 'The server and its API are up.', [
    'I k3s is up and running',
    'I rke2 is up and running',
  ]),
  harmless('pkg/cli/cmds/init_linux.go', 'RKE2 runs without its hardened profile.', [
    'W not running in CIS {1.6 }mode',
  ]),
  atStartUp('pkg/cluster/https.go', 'The certificate is read once the datastore is up.', [
    'W dynamiclistener {[::]:6443}: no cached certificate available for preload',
  ]),
  atStartUp('pkg/server', 'One part of the server waits for another that is still starting.', [
    'E {Sending HTTP 503 response: }runtime core not ready',
    'E Sending HTTP{ 503 response to 127.0.0.1:4100}: starting',
    'I Waiting to retrieve {kube-proxy} configuration; server is not ready',
    'I Waiting for control-plane node {n1} startup',
    'I Waiting for API server to become available',
    'I Pod for {etcd} not synced',
  ]),
  passing('pkg/agent/tunnel/tunnel.go', 'The tunnel to a server was cut, and is dialled again.', [
    'E Remotedialer proxy error{: }close 1006',
    'I error in remotedialer server [400]: websocket: close 1006',
  ]),
]);

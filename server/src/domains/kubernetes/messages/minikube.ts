import { atStartUp, data, harmless, optional, passing, ready, starting, tableOf } from '../../message-table';

export const DASHBOARD_MESSAGES = tableOf('dashboard', [
  ready('src/app/backend/dashboard.go', 'The dashboard has reached the API server.', [
    'I Successful initial request to the apiserver',
  ]),
]);

export const MINIKUBE_MESSAGES = tableOf('minikube', [
  ready('cmd/minikube/cmd/start.go', 'The cluster is up.', ['I {* }Done! kubectl is now configured to use']),
  ready('pkg/minikube/node/start.go', 'The node is up. Unlike "Done!", this is not translated.', [
    'I writing updated cluster config',
  ]),
  data('pkg/minikube/command, pkg/libmachine', 'A command that minikube runs, or what it is about to apply.', [
    'I Run: {grep "failed to" /var/log/messages}',
    'I Completed: {grep "failed to" /var/log/messages}',
    'I {libmachine: }About to run SSH command',
    'I {libmachine: }SSH cmd err, output: <nil>',
  ]),
  harmless('cmd/minikube', 'minikube has no settings of its own yet, and uses its defaults.', [
    'W Error reading config file at {/home/ann/.minikube/config/config.json: }no such file or directory',
    'W Error reading config file at {C:/config.json: }The system cannot find the',
    'W Unable to resolve the current Docker CLI context "default"',
  ]),
  harmless(
    'cmd/minikube/cmd, pkg/drivers/kic, pkg/minikube',
    'minikube finds out what exists already, and makes the rest.',
    [
      'W gopshost.Virtualization returned error',
      'W unexpected machine state, will restart: <nil>',
      'E api.Load failed for {minikube: machine "minikube" }does not exist',
      'W {demo }delete failed (probably ok)',
      'W could not find the container {minikube }to remove it. will try anyways',
      'W docker network inspect {minikube }returned with exit code 1',
      'I error running [docker network inspect',
      'W {docker exec minikube "}sudo init 0" returned with exit code 1',
      'E {Error: }No such network: minikube',
      'E Error response from daemon: network minikube not found',
      'I {preload }existence check for {/preloaded.tar.lz4}',
      "E stat: cannot stat{x '/}preloaded.tar.lz4': No such file",
      'I config check failed, skipping stale config cleanup',
      "E ls: cannot access '/etc/kubernetes/{admin}.conf': No such file",
      'E grep: /etc/kubernetes/{admin}.conf: No such file',
      'W apiserver tunnel failed: apiserver port not set',
      'W loopback cni configuration skipped',
    ],
  ),
  passing('pkg/drivers/kic/oci', "The node's container is not there, and minikube makes it anew.", [
    'W docker container inspect {minikube }returned with exit code 1',
    'E {Error: }No such container: minikube',
    "I will retry after {1s: }couldn't verify container is exited",
  ]),
  starting('pkg/storage/storage_provisioner.go', "minikube's storage provisioner starts.", [
    'I Initializing the minikube storage provisioner',
  ]),
  ready('pkg/storage/storage_provisioner.go', 'The storage provisioner has reached the API server.', [
    'I Storage provisioner initialized',
  ]),
  harmless('pkg/minikube/out/out_reason.go, cmd/minikube/cmd/start.go', 'minikube gives advice.', [
    'W {* }Suggestion: {check the flags}',
    'W {* }Related issue{s:}',
    'W {- }https://github.com/kubernetes/minikube/issues/{4}',
    'W {! kubectl is version 1.31.0, }which may have incompatibilities with Kubernetes',
  ]),
  harmless('pkg/addons/addons.go', 'The addon is on already.', ['W addon {dashboard} should already be in state']),
  harmless('pkg/minikube/logs/logs.go', 'minikube gathers the logs of all components that a cluster may have.', [
    'W No container was found matching "kindnet"',
  ]),
  atStartUp('pkg/minikube/bootstrapper/bsutil/kverify', 'minikube polls until the cluster is up.', [
    'W status: {https://192.0.2.7:8443}/healthz returned error',
    'I will retry after {1s: only 0} pod(s) have shown up',
    'W Error dialing: ssh: handshake failed',
    'W dial failure (will retry): ssh: handshake failed',
  ]),
  optional('pkg/minikube/node/start.go', 'One short probe of the registry failed. Cached images need no registry.', [
    'W {! This container }is having trouble accessing https://',
    'W {! }Failing to connect to https://{registry.example.test/} from',
    'W {* }To pull new external images, you may need to configure a proxy',
  ]),
]);

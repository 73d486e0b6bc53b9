import {
  atShutdown,
  atStartUp,
  data,
  harmless,
  optional,
  passing,
  ready,
  starting,
  tableOf,
} from '../../message-table';

export const CLIENT_GO_MESSAGES = tableOf('kubernetes', [
  starting('cmd', 'A component of Kubernetes starts.', [
    'I FLAG: --v="{2}"',
    'I Golang settings$',
    'I Version: v1.{19.4}',
    'I Generated self-signed cert{ in-memory}',
  ]),
  ready('client-go/tools/leaderelection', 'The program leads, and begins its work.', [
    'I Successfully acquired lease{ ops/tuner-lock}',
  ]),
  ready('client-go/tools/cache/shared_informer.go', 'The program has read what it needs from the API server.', [
    'I Caches are synced$',
    'I Caches are synced for client-ca::{kube-system}',
  ]),
  data('component-base/cli/flag/flags.go', 'A flag, or a command that a test runs.', [
    'I FLAG: {--retry-period="failed to"}',
    'I Running:{ ./collect.sh}',
    'I Running kube{ctl get pods}',
  ]),
  harmless('component-base/featuregate/feature_gate.go', 'The feature is always on now, and its gate will go.', [
    'W Setting GA feature gate',
  ]),
  harmless('client-go/tools/clientcmd/client_config.go', "The program uses its pod's service account.", [
    'W Neither --kubeconfig nor --master{ was specified.}',
  ]),
  harmless('client-go/tools/leaderelection', 'Another replica leads.', ['I Failed to acquire lease{ ops/tuner-lock}']),
  atShutdown('client-go/tools', 'The program is ending, and no longer reaches the API server.', [
    'E Failed to release lock',
    'E Unable to record event (will not retry!){: }broadcaster already stopped',
  ]),
  harmless('client-go/rest/watch', 'The client falls back on the plain object, or watches again.', [
    'I Unable to decode server response into a Table',
    'I Unable to decode an event from the watch',
    'I Unexpected EOF during watch stream event decoding',
  ]),
  harmless('client-go/tools/cache/reflector.go', 'A watch fell behind, so the client lists again.', [
    'W {watch of *v1.Pod }ended with{: }too old resource version',
    'W {watch of *v1.Pod }ended with{: }The resourceVersion for the provided watch is too old',
  ]),
  passing('client-go/tools/cache/reflector.go', 'A watch was cut off, and the client watches again.', [
    'W {watch of *v1.Pod ended with: }very short watch',
    'W {watch of *v1.Pod }ended with{: }unable to decode an event from the watch stream',
    'E {Get "/api": }http2: server sent GOAWAY and closed the connection',
  ]),
  harmless('client-go/tools/cache/shared_informer.go', 'An informer checks less often than one of its users asked.', [
    'W resyncPeriod {3m }is smaller than resyncCheckPeriod',
  ]),
  passing('apiserver/pkg/registry/generic/registry/store.go', 'Another writer came first, and the write is retried.', [
    'E {Sync failed: }the object has been modified; please apply your changes',
    'E {Sync failed: }StorageError: invalid object, Code: 4',
  ]),
  optional('client-go/tools/record/event.go', 'An event was not recorded. What it told of is not affected.', [
    'E Server rejected event',
    'E Could not construct reference{ to the object}',
  ]),
  harmless('apiserver/pkg/server/options', "Only callers of the program's own metrics and health port are affected.", [
    'W No authentication-kubeconfig provided',
    'W No authorization-kubeconfig provided',
    'W Authorization is disabled',
    'W Use of insecure cipher',
  ]),
  atStartUp('apiserver/pkg/server/options/authentication.go', 'The API server has not made its own roles yet.', [
    'W Unable to get configmap/extension-apiserver-authentication in',
    'W Error looking up in-cluster authentication configuration',
    'W Continuing without authentication configuration',
    'W To require authentication configuration lookup to succeed',
  ]),
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /^Warning: (?:kubectl apply should|resource \S+ is missing the)/,
    example: 'Warning: resource pods/web is missing the last-applied-configuration annotation',
    meaning: 'The object was not made by kubectl apply, which adds the annotation now.',
    upstream: 'kubectl/pkg/cmd/apply/apply.go',
  },
]);

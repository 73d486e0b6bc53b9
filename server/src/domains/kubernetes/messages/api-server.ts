import { atStartUp, harmless, optional, passing, ready, starting, stopping, tableOf } from '../../message-table';

export const API_SERVER_MESSAGES = tableOf('kubernetes', [
  starting('cmd/kube-apiserver/app', 'The API server starts.', [
    'I external host was not specified, using {192.0.2.7}',
  ]),
  ready('pkg/registry/scheduling/rest', 'The API server has read from etcd, and ends its start-up.', [
    'I all system priority classes are created successfully or already exist',
  ]),
  stopping('pkg/controlplane', 'The API server was told to stop.', [
    'I Shutting down kubernetes service endpoint reconciler',
    'I [graceful-termination] shutdown event',
    'I Received signal to terminate, becoming unready',
  ]),
  harmless('apiserver/pkg/server/genericapiserver.go', 'An API version is turned off.', [
    'W Skipping API {batch/v2alpha1 because it has no resources.}',
  ]),
  passing('pkg/controlplane/reconcilers', 'An API server came or went, and the list of their addresses follows.', [
    'W Resetting endpoints for master service',
    'E Unable to remove old endpoints from kubernetes service',
    'E Error removing old endpoints from kubernetes service',
    'E Found stale data, removed previous endpoints on kubernetes service',
  ]),
  atStartUp('apiserver/pkg/server/healthz', 'The API server is not ready until its start-up hooks have run.', [
    'E [-]poststarthook/{rbac/bootstrap-roles} failed',
    'E {ready}z check failed$',
    'I poststarthook/{rbac/bootstrap-roles} check failed',
    'I informer-sync{,poststarthook/start-informers} check failed',
  ]),
  passing('apiserver/pkg/endpoints', 'A client hung up before it had its answer.', [
    'E apiserver received an error that is not an metav1.Status{: }context canceled',
    'E apiserver received an error that is not an metav1.Status{: }client disconnected',
    'E apiserver was unable to write a {JSON response: }client disconnected',
    'E apiserver was unable to write a {JSON response: }http2: stream closed',
    'E apiserver was unable to write a {JSON response: }broken pipe',
    'E Error proxying data from {client to backend: }connection reset by peer',
    'E Error proxying data from {client to backend: }broken pipe',
    'E error on socket receive',
    'E unable to encode watch object',
  ]),
  passing('apiserver/pkg/server/filters', 'A request was given up, by its client or at its deadline.', [
    'E Timeout or abort while handling',
    'E Post-timeout activity',
    'E apiserver was unable to write a {JSON} response: http: Handler timeout',
    'E apiserver received an error that is not an metav1.Status{: }http: Handler timeout',
  ]),
  passing('apiserver/pkg/storage/cacher', 'Watches were ended, as when a CRD changes. Their clients watch again.', [
    'W Terminating all watchers from cacher',
  ]),
  harmless(
    'apiserver/pkg/storage/etcd3/stats.go',
    'Only the estimate of how large the stored objects are is affected.',
    ['I Error getting keys: empty key'],
  ),
  harmless('apiserver/pkg/storage/etcd3/watcher.go', 'A quiet watch fell behind a compaction, and starts again.', [
    'W watch chan error: etcdserver: mvcc: required revision has been compacted',
  ]),
  harmless('kube-aggregator/pkg', 'Only the way in which the OpenAPI document is put together is affected.', [
    'W no RequestInfo found in the context',
    'W slow openapi aggregation of',
    'I OpenAPI AggregationController: action for item {v1.a.example.test}: Rate Limited Requeue',
  ]),
  optional('kube-aggregator/pkg/controllers/openapi', 'The schema of an aggregated API is missing from OpenAPI.', [
    'E {Unhandled: }loading OpenAPI spec for {"v1.a.example.test"} failed with',
    'E {Unhandled: }failed to download {v1.a.example.test}: failed to retrieve openAPI spec',
    'E Error updating APIService {"v1.a.example.test"} with err: failed to download',
  ]),
  optional('apiserver/pkg/admission/plugin/webhook', 'The webhook may fail, so the request went through without it.', [
    'W Failed calling webhook, failing open',
    // Where the request is refused, these words come only after "failing closed" or "Internal error occurred".
    'E failed calling webhook "{policy.example.test}": ',
  ]),
  optional('apimachinery/pkg/util/managedfields', 'The write went through, without a record of who owns each field.', [
    'E [SHOULD NOT HAPPEN] failed to update managedFields',
  ]),
  passing('apiserver/pkg/endpoints/filters/authentication.go', 'A pod that was just deleted used its token again.', [
    'E Unable to authenticate the request{: [}token has been invalidated',
  ]),
  harmless('pkg/serviceaccount, pod-security-admission', 'The request went through, with a word of advice.', [
    'W Use tokens from the TokenRequest API',
    'W {Warning: }would violate PodSecurity',
  ]),
]);

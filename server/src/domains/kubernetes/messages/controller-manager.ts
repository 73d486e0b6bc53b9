import { failure, harmless, optional, passing, ready, tableOf } from '../../message-table';

export const CONTROLLER_MANAGER_MESSAGES = tableOf('kubernetes', [
  optional('pkg/controller/garbagecollector', 'The garbage collector still watches a kind whose CRD was deleted.', [
    'E {Failed to watch: }failed to list *v1.PartialObjectMetadata: the server could not find the requested resource',
  ]),
  ready('pkg/controller/garbagecollector', 'The controllers have read the cluster, and are at work.', [
    'I {Garbage collector: }all resource monitors have synced',
  ]),
  harmless('cmd/kube-controller-manager/app', 'The controller does not apply to this cluster.', [
    'W Skipping "{route}"$',
    'E Failed to start {service} controller{: }no cloud provider provided',
    'W {--}configure-cloud-routes is set, but',
    'W Warning: skipping controller',
    'W Warning: controller is disabled',
  ]),
  harmless('pkg/controller/nodelifecycle', 'A controller sees this node for the first time since it started.', [
    'W Missing timestamp for Node',
    'W Failed to update statusUpdateNeeded field in actual state of world',
  ]),
  harmless('pkg/controller/resourcequota', 'Quotas do not count an old API that has a successor.', [
    'E {initial monitor sync has error: }couldn\'t start monitor for resource {"extensions/v1beta1, }Resource=networkpolicies',
  ]),
  passing('pkg/controller/endpointslice', "The controller's cache was behind, and it tries again.", [
    'W {Error syncing endpoint slices, retrying: }EndpointSlice informer cache is out of date',
    'E {Sync failed: }endpoints "{web}" already exists',
    'E syncing "{shop}" failed: configmaps "{ca.crt}" already exists',
    'E {Sync failed: }configmaps "kube-root-ca.crt" already exists',
    'E {Sync failed: }serviceaccounts "default" already exists',
  ]),
  passing('pkg/controller/namespace', 'The namespace is being deleted, and takes nothing new.', [
    'E {Sync failed: }unable to create new content in namespace {shop }because it is being terminated',
    'E {deletion of namespace shop failed: }unexpected items still remain in namespace',
  ]),
  passing('plugin/pkg/admission/serviceaccount', "A new namespace's service account is made a moment after it.", [
    'E {Error creating: }No API token found for service account',
  ]),
  failure('pkg/controller/deployment', 'A controller has given up on the object until it changes again.', [
    'I Dropping {deployment shop/web} out of the queue',
  ]),
]);

version: 1
program: kube-controller-manager
rules:
  - kind: optional
    level: error
    match: "failed to list *v1.PartialObjectMetadata: the server could not find the requested resource"
    help: The garbage collector still watches a kind whose CRD was deleted.
    upstream: "kubernetes: pkg/controller/garbagecollector"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Failed to watch: failed to list *v1.PartialObjectMetadata: the server could not find the requested resource"

  - kind: milestone
    milestone: ready
    level: info
    match: all resource monitors have synced
    help: The controllers have read the cluster, and are at work.
    upstream: "kubernetes: pkg/controller/garbagecollector"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] Garbage collector: all resource monitors have synced"

  - kind: benign
    level: warning
    match:
      - configure-cloud-routes is set, but
      - "^Warning: skipping controller"
      - "^Warning: controller is disabled"
    help: The controller does not apply to this cluster.
    upstream: "kubernetes: cmd/kube-controller-manager/app"
    examples:
      - W0305 08:00:00.000000 1 core.go:112] --configure-cloud-routes is set, but cloud provider does not support routes.

  - kind: benign
    level: warning
    regex: ['^Skipping "[\w-]{1,63}"$', '^"[\w-]{1,63}" is disabled$']
    help: The controller is turned off, or does not apply to this cluster.
    upstream: "kubernetes: cmd/kube-controller-manager/app"
    examples:
      - W0305 08:00:00.000000 1 controllermanager.go:315] "tokencleaner" is disabled
    counterexamples:
      - W0305 08:00:00.000000 1 controller.go:1] failed to provision volume because key "disks" is disabled

  - kind: benign
    level: warning
    match: ^FindExpandablePluginBySpec({}) -> err:no volume plugin matched
    help: No built-in plugin can expand this kind of volume.
    upstream: "kubernetes: pkg/volume/plugins.go"

  - kind: benign
    level: error
    match:
      - ^Failed to start {} controller{}no cloud provider provided
      - "^Failed to start service controller: the cloud provider does not support external load balancers"
    help: The controller does not apply to this cluster.
    upstream: "kubernetes: cmd/kube-controller-manager/app"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Failed to start service controller: no cloud provider provided"

  - kind: benign
    level: warning
    match:
      - ^Missing timestamp for Node
      - ^Failed to update statusUpdateNeeded field in actual state of world
    help: A controller sees this node for the first time since it started.
    upstream: "kubernetes: pkg/controller/nodelifecycle"

  - kind: benign
    level: error
    match: couldn't start monitor for resource {}Resource=networkpolicies
    help: Quotas do not count an old API that has a successor.
    upstream: "kubernetes: pkg/controller/resourcequota"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] initial monitor sync has error: couldn''t start monitor for resource "extensions/v1beta1, Resource=networkpolicies'

  - kind: transient
    level: warning
    match: EndpointSlice informer cache is out of date
    help: The controller's cache was behind, and it tries again.
    upstream: "kubernetes: pkg/controller/endpointslice"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] Error syncing endpoint slices, retrying: EndpointSlice informer cache is out of date"

  - kind: transient
    level: error
    match:
      - endpoints "{}" already exists
      - '^syncing "{}" failed: configmaps "{}" already exists'
      - configmaps "kube-root-ca.crt" already exists
      - serviceaccounts "default" already exists
    unless: ["^error:", "^Error from server"]
    help: The controller's cache was behind, and it tries again.
    upstream: "kubernetes: pkg/controller/endpointslice"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] Sync failed: endpoints "web" already exists'

  - kind: transient
    level: error
    match:
      - unable to create new content in namespace {}because it is being terminated
      - unexpected items still remain in namespace
    unless: ["^error:", "^Error from server"]
    help: The namespace is being deleted, and takes nothing new.
    upstream: "kubernetes: pkg/controller/namespace"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Sync failed: unable to create new content in namespace shop because it is being terminated"
    counterexamples:
      - 'Error from server (Forbidden): pods "web" is forbidden: unable to create new content in namespace shop because it is being terminated'

  - kind: transient
    level: error
    match: No API token found for service account
    unless: ["^error:", "^Error from server"]
    help: A new namespace's service account is made a moment after it.
    upstream: "kubernetes: plugin/pkg/admission/serviceaccount"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Error creating: No API token found for service account"

  - kind: failure
    match: ^Dropping {} out of the queue
    help: A controller has given up on the object until it changes again.
    upstream: "kubernetes: pkg/controller/deployment"
    examples:
      - I0305 08:00:00.000000 1 a.go:1] Dropping deployment shop/web out of the queue

  - kind: startup
    level: warning
    match: "^failed to discover preferred resources: the cache has not been filled yet"
    help: The garbage collector asked for the list of APIs before that was read.
    upstream: "kubernetes: pkg/controller/garbagecollector/garbagecollector.go"

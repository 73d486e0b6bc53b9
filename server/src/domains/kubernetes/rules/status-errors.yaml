# What the API server and etcd answer to any client. These read a program's own log, and not an event that quotes one.
version: 1
rules:
  - code: kube.certificate
    regex: '^Unable to authenticate the request.{0,300}?x509: certificate (?:has expired(?:.{0,90} is (?:after (?<end>[\dT:Z+-]{1,40})|before (?<start>[\dT:Z+-]{1,40})))?|(?<unsigned>signed) by unknown authority)'
    title:
      - "The API server rejects a client's certificate: it expired at {end}"
      - "The API server rejects a client's certificate: it is not valid until {start}"
      - "The API server rejects a client's certificate: it is {unsigned} by an unknown authority"
      - "The API server rejects a client's certificate: it has expired or is not yet valid"
    command: [kubeadm, certs, check-expiration]
    key: API server {unsigned}
    severity: error
    help: A client cannot log in until its certificate is renewed, or is signed by the CA that the server trusts. kubeadm's certificates last a year. If the dates look right, compare the clocks.
    upstream: "apiserver: pkg/endpoints/filters/authentication.go"
    examples:
      - log: 'E0305 08:00:00.000000 1 a.go:1] "Unable to authenticate the request" err="[x509: certificate has expired or is not yet valid: current time 2024-03-05T08:00:00Z is after 2024-03-04T09:00:00Z]"'
        title: "The API server rejects a client's certificate: it expired at 2024-03-04T09:00:00Z"

  - code: kube.certificate
    regex: '^(?:embed: )?rejected connection.{0,300}?x509: certificate (?:has expired(?:.{0,90} is (?:after (?<end>[\dT:Z+-]{1,40})|before (?<start>[\dT:Z+-]{1,40})))?|(?<unsigned>signed) by unknown authority)'
    title:
      - "etcd rejects a client's certificate: it expired at {end}"
      - "etcd rejects a client's certificate: it is not valid until {start}"
      - "etcd rejects a client's certificate: it is {unsigned} by an unknown authority"
      - "etcd rejects a client's certificate: it has expired or is not yet valid"
    command: [kubeadm, certs, check-expiration]
    key: etcd {unsigned}
    severity: error
    upstream: "etcd: server/embed/config_logging.go"
    examples:
      - log: '{"level":"warn","ts":"2024-03-05T08:00:00.000Z","msg":"rejected connection","error":"tls: failed to verify certificate: x509: certificate signed by unknown authority"}'
        title: "etcd rejects a client's certificate: it is signed by an unknown authority"

  - code: kube.certificate
    regex:
      - 'bootstrap client certificate (?:in \S{1,200} )?is expired: (?<date>[\d :-]{19})'
      - Current certificate is expired
    title: ["The kubelet's certificate expired at {date}", The kubelet's certificate has expired]
    command: [openssl, x509, -noout, -dates, -in, /var/lib/kubelet/pki/kubelet-client-current.pem]
    key: kubelet
    upstream: "kubernetes: pkg/kubelet/certificate/bootstrap/bootstrap.go"
    examples:
      - log: "E0305 08:00:00.000000 1 a.go:1] part of the existing bootstrap client certificate is expired: 2024-03-04 09:00:00 +0000 UTC"
        title: The kubelet's certificate expired at 2024-03-04 09:00:00
    counterexamples:
      - "I0305 08:00:00.000000 1 a.go:1] Certificate expiration is 2025-03-05 08:00:00 +0000 UTC, rotation deadline is 2025-01-01"

  - code: kube.etcd
    match: "mvcc: database space exceeded"
    when: { event: false }
    title: "etcd takes no writes: its database is over its quota"
    severity: error
    operation: take writes
    subject: &etcd { service: etcd }
    help: "The API server can read and write nothing without etcd. Read the log of each member: the usual causes are a slow disk, a lost quorum and a full database."
    upstream: "etcd: api/v3rpc/rpctypes/error.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] etcdserver: mvcc: database space exceeded"

  - code: kube.etcd
    regex: "etcdserver: (?<error>request timed out|no leader|leader changed|too many requests|unhealthy cluster)"
    # A port that refuses says more.
    unless: connection refused
    when: { event: false }
    title: "etcd fails requests: {error}"
    severity: error
    operation: work
    subject: *etcd
    needs: [*etcd]
    upstream: "etcd: api/v3rpc/rpctypes/error.go"
    examples:
      - log: "E0305 08:00:00.000000 1 a.go:1] Failed to update lock: etcdserver: request timed out"
        title: "etcd fails requests: request timed out"
    counterexamples:
      - "E0305 08:00:00.000000 1 a.go:1] watch chan error: etcdserver: mvcc: required revision has been compacted"

  - code: kube.etcd
    regex:
      - 'retrying of unary invoker failed.{0,600}?code = (?:DeadlineExceeded|Unavailable) desc = (?<error>[^"]{1,100})'
      - '(?s)createTransport failed to connect to \{.{0,60}?:2379\b.{0,400}?handshake failed: context deadline exceeded'
    unless: connection refused
    title: ["etcd does not answer: {error}", "etcd does not answer: the TLS handshake timed out"]
    severity: error
    operation: work
    subject: *etcd
    needs: [*etcd]
    upstream: "etcd: client/v3/retry_interceptor.go"
    examples:
      - log: '{"level":"warn","ts":"2024-03-05T08:00:00.000Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = DeadlineExceeded desc = context deadline exceeded"}'
        title: "etcd does not answer: context deadline exceeded"
      - log: 'W0305 08:00:00.000000 1 a.go:1] grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2379"}. Err: authentication handshake failed: context deadline exceeded'
        title: "etcd does not answer: the TLS handshake timed out"
    counterexamples:
      - '{"level":"warn","ts":"2024-03-05T08:00:00.000Z","logger":"etcd-client","msg":"retrying of unary invoker failed","error":"rpc error: code = Canceled desc = context canceled"}'

  # Of the API server's gRPC peers, etcd is the one that it pings.
  - code: kube.etcd
    match: ^apiserver received an error{}keepalive ping failed to receive ACK within timeout
    title: "etcd does not answer: it misses the keepalive pings"
    severity: error
    operation: work
    subject: *etcd
    needs: [*etcd]
    upstream: "kubernetes: staging/src/k8s.io/apiserver/pkg/storage/storagebackend/factory/etcd3.go"
    examples:
      - "E0305 08:00:00.000000 1 status.go:71] apiserver received an error that is not an metav1.Status: rpc error: code = Unavailable desc = keepalive ping failed to receive ACK within timeout"

  - code: kube.unauthorized
    # A Status with code 401 has this one word for its message.
    regex: ": Unauthorized(?:$|, falling back)|the server has asked for the client to provide credentials"
    when: { family: klog, event: false }
    title: "The API server does not accept the client's credentials: Unauthorized"
    operation: &reach reach the API server
    subject: &process { process: "{source}" }
    help: The certificate or token has expired, or is from another cluster. The API server's log says which, after "Unable to authenticate the request".
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Failed to list *v1.Node: Unauthorized"
    counterexamples:
      - "E0305 08:00:00.000000 1 a.go:1] login to the registry failed: 401 Unauthorized"

  - code: kube.heartbeat
    regex: "^[Ff]ailed to (?:update|ensure) (?:node )?lease[^:]{0,80}(?:: (?<error>.{1,400}))?"
    # A denial, a conflict or a missing object is a problem of its own, and so is a server that is out of reach.
    unless: &others 'is forbidden|cannot be fulfilled|" not found'
    when: { networkError: false }
    title: ["A lease cannot be renewed: {error}", A lease cannot be renewed]
    key: lease
    operation: *reach
    subject: *process
    blocks: &server [{ operation: work, subject: { service: the API server } }]
    needs: &plane [{ service: the API server }, *etcd]
    help: A kubelet shows that its node is alive by a lease and a status, and a controller that it leads by a lease. Without them the node is marked not ready within a minute, and the controller exits. Look at the API server and etcd at this time.
    upstream: "component-helpers: apimachinery/lease/controller.go"
    examples:
      - log: 'E0305 08:00:00.000000 1 a.go:1] "Failed to update lease" err="Timeout: request did not complete"'
        title: "A lease cannot be renewed: Timeout: request did not complete"
    counterexamples:
      - 'E0305 08:00:00.000000 1 a.go:1] Failed to update lease: Put "https://192.0.2.1:6443/apis": dial tcp 192.0.2.1:6443: connect: connection refused'

  - code: kube.heartbeat
    regex: "^(?:Failed to update lock|[Ee]rror retrieving (?:resource|lease) lock)[^:]{0,320}(?:: (?<error>.{1,400}))?"
    unless: *others
    when: { networkError: false }
    title: ["A leader lease cannot be read or renewed: {error}", A leader lease cannot be read or renewed]
    key: lock
    operation: *reach
    subject: *process
    blocks: *server
    needs: *plane
    upstream: "client-go: tools/leaderelection/leaderelection.go"
    examples:
      - log: "E0305 08:00:00.000000 1 a.go:1] error retrieving resource lock ops/tuner: the server is shutting down"
        title: "A leader lease cannot be read or renewed: the server is shutting down"

  - code: kube.heartbeat
    regex: "^(?:Error updating|Unable to update) node status(?:.*: (?<error>.{1,400}))?"
    unless: *others
    when: { networkError: false }
    title: ["The kubelet cannot report its node's status: {error}", The kubelet cannot report its node's status]
    key: status
    operation: *reach
    subject: *process
    blocks: *server
    needs: *plane
    upstream: "kubernetes: pkg/kubelet/kubelet_node_status.go"
    examples:
      - log: "E0305 08:00:00.000000 1 a.go:1] Unable to update node status: update node status exceeds retry count"
        title: "The kubelet cannot report its node's status: update node status exceeds retry count"

  - kind: success
    match: ^Successfully registered node
    succeeds:
      - { operation: *reach, subject: *process }
      - { operation: work, subject: { service: the API server } }
      - { operation: work, subject: *etcd }
    examples:
      - 'I0305 08:00:00.000000 1 a.go:1] "Successfully registered node" node="n1"'

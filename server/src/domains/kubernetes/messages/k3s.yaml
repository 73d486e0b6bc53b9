version: 1
program: [k3s, rke2]
rules:
  - kind: milestone
    milestone: starting
    level: info
    match:
      - ^Starting k3s v
      - ^Starting k3s agent v
      - ^Starting rke2 v
      - ^Starting rke2 agent v
    help: k3s or RKE2 starts.
    upstream: "k3s: pkg/cli/server/server.go"
    examples:
      - I0305 08:00:00.000000 1 a.go:1] Starting k3s v1.30.2

  - kind: milestone
    milestone: ready
    level: info
    match:
      - ^k3s is up and running
      - ^rke2 is up and running
    help: The server and its API are up.
    upstream: "k3s: pkg/cli/server/server.go"

  - kind: data
    level: info
    regex: ^Running (?:kubelet|kube-[a-z-]{1,20}|cloud-controller-manager) --
    help: The flags of a component that it starts.
    upstream: "k3s: pkg/daemons"
    examples:
      - time="2026-03-05T08:00:00Z" level=info msg="Running kubelet --fail-swap-on=false"

  - kind: benign
    level: warning
    match: ^not running in CIS {}mode
    help: RKE2 runs without its hardened profile.
    upstream: "k3s: pkg/cli/cmds/init_linux.go"
    examples:
      - W0305 08:00:00.000000 1 a.go:1] not running in CIS 1.6 mode

  - kind: optional
    level: warning
    match: addrConn.createTransport failed to connect to {}127.0.0.1:2399
    help: Some releases never close their client of the temporary etcd that they run while they start.
    upstream: "k3s: pkg/cluster/bootstrap.go, pull request 4745"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] grpc: addrConn.createTransport failed to connect to {http://127.0.0.1:2399}"

  - kind: startup
    level: warning
    match: "^dynamiclistener {}: no cached certificate available for preload"
    help: The certificate is read once the datastore is up.
    upstream: "k3s: pkg/cluster/https.go"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] dynamiclistener [::]:6443: no cached certificate available for preload"

  - kind: startup
    level: error
    match:
      - runtime core not ready
      - "^Sending HTTP{} 503 response to {}: starting$"
    help: One part of the server waits for another that is still starting.
    upstream: "k3s: pkg/server"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Sending HTTP 503 response: runtime core not ready"

  # The agent logs a refusal at info level, in the words with which it waits.
  - kind: failure
    match:
      - ^Waiting to retrieve {} configuration; server is not ready{}Node password rejected
      - ^Waiting to retrieve {} configuration; server is not ready{}401 Unauthorized
      - "^Waiting to retrieve {} configuration; server is not ready{}x509: "
    help: The agent cannot join. Check its token, its node name and the server's certificate.
    upstream: "k3s: pkg/agent/config/config.go"
    examples:
      - 'time="2026-03-05T08:00:00Z" level=info msg="Waiting to retrieve agent configuration; server is not ready: Node password rejected, duplicate hostname"'

  - kind: startup
    level: info
    match:
      - ^Waiting to retrieve {} configuration; server is not ready
      - ^Waiting for control-plane node {} startup
      - ^Waiting for API server to become available
      - ^Pod for {} not synced
    help: One part of the server waits for another that is still starting.
    upstream: "k3s: pkg/server"
    examples:
      - I0305 08:00:00.000000 1 a.go:1] Waiting to retrieve kube-proxy configuration; server is not ready

  - kind: transient
    level: error
    match: ^Remotedialer proxy error{}close 1006
    help: The tunnel to a server was cut, and is dialled again.
    upstream: "k3s: pkg/agent/tunnel/tunnel.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] Remotedialer proxy error: close 1006"

  - kind: transient
    level: info
    match: "^error in remotedialer server [400]: websocket: close 1006"
    help: The tunnel to a server was cut, and is dialled again.
    upstream: "k3s: pkg/agent/tunnel/tunnel.go"

  - kind: transient
    program: [k3s, rke2, microk8s]
    level: error
    match: ["^error while range on {}context canceled$", "^error in txn{}context canceled$"]
    help: The API server gave up a request to the datastore, as when its own client hangs up.
    upstream: "kine: pkg/server/kv.go"

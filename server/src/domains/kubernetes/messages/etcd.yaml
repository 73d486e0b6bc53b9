version: 1
program: etcd
rules:
  - kind: milestone
    milestone: starting
    level: info
    match:
      - ^Running:$
      - ^starting an etcd server
      - "^etcdmain: etcd Version: "
    help: etcd starts.
    upstream: "etcd: server/etcdmain, server/embed"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] etcdmain: etcd Version: 3.3.10"

  - kind: milestone
    milestone: ready
    level: info
    match: ready to serve client requests
    help: The member has joined a cluster that has a leader.
    upstream: "etcd: server/embed/serve.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] embed: ready to serve client requests"

  - kind: milestone
    milestone: stopping
    level: info
    match:
      - ^received signal; shutting down
      - "^pkg/osutil: received {} signal, shutting down"
    help: etcd was told to stop.
    upstream: "etcd: pkg/osutil/interrupt_unix.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] pkg/osutil: received terminated signal, shutting down"

  - kind: benign
    level: warning
    match:
      - simple token is not cryptographically signed
      - ^Running http and grpc server on single port
      - failed to detect default host
      - ^restored last compact revision
      - check file permission
      - ^it isn't recommended to use default name
      - serving client traffic insecurely
      - unrecognized environment variable
      - the server is already initialized as member before
      - ^server has already been initialized
      - ^ignoring client auto TLS since certs given
      - ^ignoring peer auto TLS since certs given
    help: etcd remarks on its settings at every start.
    upstream: "etcd: server/embed, server/etcdmain, server/auth, pkg"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] auth: simple token is not cryptographically signed"

  - kind: benign
    level: error
    match: forgot to set Type=notify in systemd service file
    help: etcd remarks on its settings at every start.
    upstream: "etcd: server/embed, server/etcdmain, server/auth, pkg"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] etcdmain: forgot to set Type=notify in systemd service file"

  - kind: startup
    level: error
    match: ^failed to update storage version{}missing term information
    help: A new member has not committed its first entry yet.
    upstream: "etcd: server/etcdserver/version/monitor.go, server/storage/schema/schema.go"
    examples:
      - '{"level":"error","ts":"2026-03-05T08:00:00.000Z","caller":"version/monitor.go:121","msg":"failed to update storage version","error":"cannot detect storage schema version: missing term information"}'

  - kind: shutdown
    level: error
    match:
      - "^stopping {}grpc server due to error: accept tcp {}use of closed network connection"
      - "^stopped {}grpc server due to error: accept tcp {}use of closed network connection"
      - ^setting up serving from embedded etcd failed{}use of closed network connection
      - ^setting up serving from embedded etcd failed{}server closed
    help: etcd closes its ports as it stops.
    upstream: "etcd: server/embed"
    examples:
      - '{"level":"error","ts":"2026-03-05T08:00:00.000Z","caller":"embed/etcd.go:907","msg":"setting up serving from embedded etcd failed.","error":"mux: server closed"}'

  - kind: transient
    level: warning
    match:
      - "^rejected connection{}: EOF"
      - "^rejected connection{}: connection reset by peer"
      - '^embed: rejected connection from {}(error "EOF"'
    help: A client connected and left without a word, as a port check does.
    upstream: "etcd: server/embed/config_logging.go"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] rejected connection on client endpoint: EOF"

  - kind: transient
    level: warning
    match:
      - ^failed to receive {} request from gRPC stream
      - ^failed to send watch {}response to gRPC stream
    help: A client ended its watch or its lease.
    upstream: "etcd: server/etcdserver/api/v3rpc"
    examples:
      - W0305 08:00:00.000000 1 a.go:1] failed to receive watch request from gRPC stream

  - kind: benign
    level: warning
    match: ^request stats$
    help: The figures of one slow request.
    upstream: "etcd: server/etcdserver/api/v3rpc/interceptor.go"

  - kind: transient
    level: warning
    match:
      - lost the TCP streaming connection with peer
      - ^lost TCP streaming connection with remote peer
      - ^closed TCP streaming connection with remote peer
      - closed an existing TCP streaming connection with peer
    help: The stream to a peer was cut, as when the peer restarts.
    upstream: "etcd: server/etcdserver/api/rafthttp/stream.go"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] rafthttp: lost the TCP streaming connection with peer"

  - kind: benign
    level: warning
    match:
      - ^established TCP streaming connection with remote peer
      - ^started stream {} with remote peer
    help: The member reaches its peer.
    upstream: "etcd: server/etcdserver/api/rafthttp/stream.go"
    examples:
      - W0305 08:00:00.000000 1 a.go:1] started stream writer with remote peer

  - kind: transient
    level: warning
    match: ^failed to revoke lease{}lease not found
    help: The lease was revoked already.
    upstream: "etcd: server/etcdserver"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] failed to revoke lease: lease not found"

  - kind: failure
    regex: \bpeer (?:(?<peer>[\da-f]{1,16}) )?became inactive
    fields: { peer: peer-id }
    operation: reach peer {peer}
    subject: { process: "{source}" }
    help: The member cannot reach a peer. Without a majority of them the cluster stops.
    upstream: "etcd: server/etcdserver/api/rafthttp/peer_status.go"
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] rafthttp: peer 8e9e05c5 became inactive"

  - kind: success
    regex: \bpeer (?:(?<peer>[\da-f]{1,16}) )?became active
    fields: { peer: peer-id }
    succeeds:
      - { operation: "reach peer {peer}", subject: { process: "{source}" } }
    help: The member reaches the peer.
    upstream: "etcd: server/etcdserver/api/rafthttp/peer_status.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] rafthttp: peer 8e9e05c5 became active"

  - kind: failure
    regex: 'raft\.node: [\da-f]{1,16} lost leader'
    operation: have a leader
    subject: { process: "{source}" }
    help: Until the members elect another leader, this one takes no writes.
    upstream: "etcd: raft/node.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] raft.node: 8e9e05c5 lost leader 91bc3c39 at term 4"

  - kind: success
    regex: 'raft\.node: [\da-f]{1,16} (?:elected leader|changed leader)'
    succeeds:
      - { operation: have a leader, subject: { process: "{source}" } }
    help: The member has a leader.
    upstream: "etcd: raft/node.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] raft.node: 8e9e05c5 elected leader 91bc3c39 at term 5"

# What stops an etcd member. It logs most of this as a mere warning.
version: 1
rules:
  - code: kube.etcd-alarm
    match: [^message exceeded backend quota; raising alarm, "etcdserver: no space"]
    title: &full "etcd takes no writes: its database is over its quota (alarm NOSPACE)"
    help: An alarm holds for the whole cluster until it is disarmed. For NOSPACE, compact and defragment each member or raise --quota-backend-bytes, and then run etcdctl alarm disarm.
    command: &sizes [etcdctl, endpoint, status, --cluster, -w, table]
    severity: error
    operation: take writes
    subject: &etcd { service: etcd }
    upstream: "etcd: server/etcdserver/server.go, server/etcdserver/errors/errors.go"
    examples:
      - '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"failed to apply request","error":"etcdserver: no space"}'

  - code: kube.etcd-alarm
    match: &raised [^alarm raised, ^serving /health false due to an alarm]
    fields: &alarm { alarm: alarm }
    when: { alarm: { regex: NOSPACE } }
    title: *full
    command: *sizes
    severity: error
    operation: take writes
    subject: *etcd
    upstream: "etcd: server/etcdserver/api/etcdhttp/health.go"
    examples:
      - '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"alarm raised","alarm":"NOSPACE","from":"8e9e05c5"}'

  - code: kube.etcd-alarm
    match: *raised
    fields: *alarm
    when: { alarm: { regex: CORRUPT } }
    title: &corrupt "etcd refuses reads and writes: its members' data differ (alarm CORRUPT)"
    help: &replace Save a snapshot of a good member. Replace the member whose hash differs, or restore them all from a snapshot, and then run etcdctl alarm disarm.
    command: &hashes [etcdctl, endpoint, hashkv, --cluster, -w, table]
    severity: error
    operation: agree on its data
    subject: *etcd
    upstream: "etcd: server/etcdserver/api/etcdhttp/health.go"
    examples:
      - '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"serving /health false due to an alarm","alarm":"memberID:7 alarm:CORRUPT"}'

  - code: kube.etcd-alarm
    match: ["etcdserver: corrupt cluster", ^Detected compaction hash mismatch]
    title: *corrupt
    help: *replace
    command: *hashes
    severity: error
    operation: agree on its data
    subject: *etcd
    upstream: "etcd: server/etcdserver/corrupt.go"
    examples:
      - 'E0305 08:00:00.000000 1 a.go:1] "Failed to update lease" err="etcdserver: corrupt cluster"'

  - kind: success
    match: ^alarm disarmed
    fields: *alarm
    when: { alarm: NOSPACE }
    succeeds: [{ operation: take writes, subject: *etcd }]
    upstream: "etcd 3.5: server/etcdserver/apply.go"

  - kind: success
    match: ^alarm disarmed
    fields: *alarm
    when: { alarm: CORRUPT }
    succeeds: [{ operation: agree on its data, subject: *etcd }]

  - kind: benign
    match: ^alarm disarmed
    level: warning
    help: An operator has cleared the alarm.

  - code: kube.etcd-member
    match:
      - request cluster ID mismatch
      - request sent was ignored{}cluster ID mismatch
    title: "etcd members ignore each other: their cluster IDs differ"
    help: A member's data directory or its --initial-cluster flags do not fit the cluster's list of members. While the others have a quorum, remove the member, move its data directory away, add it again, and start it with --initial-cluster-state=existing.
    command: &members [etcdctl, member, list, -w, table]
    severity: error
    upstream: "etcd: server/etcdserver/api/rafthttp"
    examples:
      - '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"request sent was ignored by remote peer due to cluster ID mismatch"}'

  - code: kube.etcd-member
    match:
      - the member has been permanently removed from the cluster
      - ^data-dir used by this member must be removed
    title: This etcd member was removed from its cluster, and cannot rejoin with its old data
    command: *members
    severity: error
    final: exit
    upstream: "etcd: server/etcdserver/server.go"
    examples:
      - '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"server error","error":"the member has been permanently removed from the cluster"}'

  - code: kube.etcd-member
    regex: member (?<member>[\da-f]{1,16}) has already been bootstrapped
    title: etcd member {member} starts without data, but its cluster knows it as a running member
    command: *members
    upstream: "etcd: server/etcdserver/bootstrap.go"
    examples:
      - '{"level":"fatal","ts":"2026-03-05T08:00:00.000Z","msg":"discovery failed","error":"member 8e9e05c5 has already been bootstrapped"}'

  - code: kube.etcd-member
    regex: "error validating peerURLs .*?: (?<why>member count is unequal|PeerURLs: no match found)"
    title: "etcd cannot join, as --initial-cluster is not the cluster's list of members: {why}"
    help: Add the member with etcdctl member add first, and start it with the --initial-cluster that this prints.
    command: *members
    upstream: "etcd: server/etcdserver/api/membership/cluster.go"
    examples:
      - '{"level":"fatal","ts":"2026-03-05T08:00:00.000Z","msg":"discovery failed","error":"error validating peerURLs {ClusterID:7 Members:[]}: member count is unequal"}'

  - code: kube.etcd-member
    match: [^failed to publish local member to cluster through raft, "^etcdserver: publish error: "]
    recoveredBy: [^published local member to cluster through raft, "^etcdserver: published {} to cluster"]
    title: "This etcd member serves no clients: it has no quorum"
    help: A majority of the members must run and reach each other on their peer ports. That is usual while the first of them waits for the rest. If most are lost for good, restore from a snapshot.
    severity: error
    blocked: true
    operation: join
    subject: { process: "{source}" }
    upstream: "etcd: server/etcdserver/server.go"
    examples:
      - '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"failed to publish local member to cluster through raft","error":"etcdserver: request timed out"}'

  - code: kube.etcd-member
    match: ^prober found high clock drift
    fields: { peer: remote-peer-id, drift: clock-drift }
    key: drift {peer}
    title: ["The clock of etcd peer {peer} is off by {drift}", The clock of an etcd peer is off by over a second]
    help: Synchronise the members' clocks. A peer that answers slowly looks the same.
    command: [timedatectl, status]
    upstream: "etcd: server/etcdserver/api/rafthttp/probing_status.go"
    examples:
      - log: '{"level":"warn","ts":"2026-03-05T08:00:00.000Z","msg":"prober found high clock drift","remote-peer-id":"8e9e05c5","clock-drift":"4.2s"}'
        title: The clock of etcd peer 8e9e05c5 is off by 4.2s

  - code: kube.etcd-data
    regex:
      - (?<why>tocommit\(\d{1,20}\) is out of range)
      - "(?<why>(?:walpb|snap): crc mismatch|failed to find database snapshot file|found data inconsistency with peers)"
    title: "etcd's data directory is damaged or incomplete: {why}"
    help: Copy the data directory before you change anything. While the other members have a quorum, remove this one and add it again with an empty directory. Otherwise restore a snapshot with etcdutl snapshot restore.
    level: error
    upstream: "etcd: server/storage, server/etcdserver/corrupt.go; raft: log.go"
    examples:
      - '{"level":"panic","ts":"2026-03-05T08:00:00.000Z","msg":"failed to recover v3 backend from snapshot","error":"failed to find database snapshot file (snap: snapshot file doesn''t exist)"}'
      - '{"level":"panic","ts":"2026-03-05T08:00:00.000Z","msg":"tocommit(912) is out of range [lastIndex(0)]. Was the raft log corrupted, truncated, or lost?"}'

  - code: kube.etcd-data
    match: ^db file is flocked by another process, or taking too long
    recoveredBy: ^opened backend db
    title: etcd cannot open its database, which is locked or very slow to read
    help: Another etcd may be running on the same data directory.
    command: [pgrep, -a, etcd]
    severity: error
    upstream: "etcd: server/storage/backend.go"
    examples:
      - '{"level":"info","ts":"2026-03-05T08:00:00.000Z","msg":"db file is flocked by another process, or taking too long","took":"10s"}'

links:
  - cause: { code: [kube.etcd-alarm, kube.etcd-member, kube.etcd-data], unless: { facts: { drift: true } } }
    effect: { code: kube.etcd }
    because: That is why etcd fails its clients' requests.

  - cause: { code: kube.etcd-data }
    effect: { code: go.panic }
    confidence: likely
    because: etcd panics on data that it cannot use.

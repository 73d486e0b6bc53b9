version: 1
rules:
  - kind: transient
    level: error
    match:
      - "TLS handshake error from {}: EOF"
      - "TLS handshake error from {}: connection reset by peer"
      - "TLS handshake error from {}: use of closed network connection"
      - "error reading preface from client {}: connection reset by peer"
    help: A client connected and left without a word, as a port check does.
    upstream: "go: src/net/http/server.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] http: TLS handshake error from 192.0.2.7:4100: EOF"

  - kind: failure
    match: handshake error
    help: A client could not set up TLS with this server.
    upstream: "go: src/net/http/server.go"
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] http: TLS handshake error from 192.0.2.7:4100: bad record"

  - kind: benign
    level: error
    match: superfluous response.WriteHeader call
    help: A handler set its status twice, and the first counts.
    upstream: "go: src/net/http/server.go"
    examples:
      - "E0305 08:00:00.000000 1 a.go:1] http: superfluous response.WriteHeader call"

  - kind: shutdown
    level: error
    match: ["http: Server closed$", "accept {}: use of closed network connection$"]
    help: The server was closed by its own program.
    upstream: "go: src/net/http/server.go, src/internal/poll/fd.go"
    examples:
      - 'E0305 08:00:00.000000 1 main.go:1] "Metrics server ended" err="http: Server closed"'
    counterexamples:
      - "E0305 08:00:00.000000 1 main.go:1] Error updating node status: read tcp 192.0.2.7:4100: use of closed network connection"

  - kind: transient
    match: ": dial tcp"
    when: { level: debug }
    help: The program logs this only at debug level, so it expects it now and then.
    upstream: "go: src/net/dial.go"
    examples:
      - 'time="2026-03-05T08:00:00Z" level=debug msg="Ping failed: dial tcp 192.0.2.7:4240: connect: connection timed out"'

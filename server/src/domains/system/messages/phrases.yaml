# Forms that a language or a convention gives to the messages of any program.
version: 1
rules:
  - kind: milestone
    milestone: stopping
    level: warning
    regex: '^(?:[Rr]eceived|[Cc]aught) (?:an? )?(?:signal:? ?)?"?(?:SIGTERM|SIGINT|terminated|(?:termination|shutdown|interrupt) signal)\b'
    help: The program was told to stop.
    examples:
      - I0305 08:00:00.000000 1 a.go:1] Received SIGTERM, shutting down
      - "I0305 08:00:00.000000 1 a.go:1] caught signal: terminated"
    counterexamples:
      - I0305 08:00:00.000000 1 a.go:1] Received SIGHUP, reloading

  - kind: benign
    level: warning
    regex:
      - '^Flag --[\w.-]{1,100} has been deprecated, '
      - '^\S{1,300}\.py:\d{1,6}: \w{0,30}DeprecationWarning: .{1,1000}(?:\n.{0,500})?\s{0,4}$'
    help: Something still works, but will be removed in a later release.
    upstream: "pflag: flag.go, cpython: Lib/warnings.py"
    examples:
      - Flag --port has been deprecated, see --secure-port instead.
    counterexamples:
      - W0305 08:00:00.000000 1 a.go:1] Failed to pull the image, whose schema has been deprecated

  - kind: benign
    level: info
    regex: (?i)\b(?:error|err|failed)[:=] ?(?:<nil>|nil|null|0|false|\[\]|"")(?:[,;)]| +\w{1,40}[:=]|\.?$)
    unless: (?i)^(?:failed|unable|could not) \w
    help: The error is empty.
    examples:
      - "I0305 08:00:00.000000 1 a.go:1] Synced: 12, failed: 0"
    counterexamples:
      - "I0305 08:00:00.000000 1 a.go:1] Scheduling failed: 0/3 nodes are available"
      - "I0305 08:00:00.000000 1 a.go:1] Failed to reach the peer: timed out, last error: <nil>"

  # Only in the program's own first clause. After a colon, the words are those of an error that it quotes.
  - kind: optional
    level: warning
    regex: '^(?:\S{1,100}: )?[^:]{1,200}(?:[,.;]| -) (?:[Ii]gnoring|[Ff]all(?:ing )?back|[Uu]sing (?:the )?default)'
    help: The program says that it goes on without.
    examples:
      - I0305 08:00:00.000000 1 a.go:1] Failed to read the cache, ignoring
      - W0305 08:00:00.000000 1 a.go:1] No settings were found. Using defaults.
    counterexamples:
      - "W0305 08:00:00.000000 1 a.go:1] Failed to mount the volume: no such device, ignoring the option"

  - kind: optional
    level: error
    regex: "^[^:]{1,200}[,.;] [Yy]ou can (?:safely )?ignore this"
    help: The program says that this may be ignored.
    examples:
      - E0305 08:00:00.000000 1 a.go:1] Failed to read the modules, you can ignore this message in a container

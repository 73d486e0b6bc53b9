# How a minion finds its master, and how each comes to trust the other.
version: 1
rules:
  - kind: success
    match: ["^Minion is ready to receive requests", "^Connection to master {} re-established"]
    succeeds:
      - { operation: sign in, subject: &minion { process: "{source}", salt-minion: "{minion}" } }
      - &admitted { operation: be admitted, subject: { salt-minion: "{minion}" } }
    help: The minion has signed in.
    upstream: salt/minion.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.minion      ][INFO    ][100] Minion is ready to receive requests!

  - kind: success
    regex: ^Authentication accepted from (?<minion>\S{1,253})
    succeeds: [*admitted]
    help: The master has admitted a minion.
    upstream: salt/channel/server.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.channel.server][INFO    ][100] Authentication accepted from db01

  - code: salt.master-dns
    match: "^Master hostname: '{host}' not found"
    title: &dnsTitle The master {host} does not resolve or cannot be reached
    help: &dnsHelp >-
      Check DNS, and the minion's `master` setting or the syndic's `syndic_master`. Where they are not set, the names are
      `salt` and `masterofmasters`.
    command: &resolve [getent, hosts, "{host}"]
    operation: sign in
    subject: *minion
    blocks: &signIn
      - *admitted
      - &answers { operation: answer, subject: { salt-minion: "{minion}" } }
      - &allAnswer { operation: answer, subject: { salt: all minions } }
    key: "{host}"
    upstream: salt/minion.py
    examples:
      - "2024-03-05 08:00:00,000 [salt.minion      ][ERROR   ][100] Master hostname: 'salt' not found or not responsive. Retrying in 30 seconds"
    counterexamples:
      - "2024-03-05 08:00:00,000 [salt.minion      ][DEBUG   ][100] Master URI: tcp://192.0.2.1:4506"

  - code: salt.master-dns
    match: ["^DNS lookup or connection check of '{host}' failed", "^DNS lookup of '{host}' failed"]
    secondary: true
    title: *dnsTitle
    help: *dnsHelp
    command: *resolve
    operation: sign in
    subject: *minion
    blocks: *signIn
    key: "{host}"
    upstream: salt/utils/network.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.utils.network][ERROR   ][100] DNS lookup or connection check of 'salt' failed.

  - code: salt.master-key
    match: ^The master key has changed
    title: The master's key is not the one that this minion has cached
    help: &keyHelp >-
      The master answers, but the minion does not trust its key. Compare `salt-key -F master` on the master with the
      minion's copy and its `master_finger`. If the master was rebuilt, delete minion_master.pub on the minion and restart it.
    command: &finger [salt-call, --local, key.finger_master]
    operation: sign in
    subject: *minion
    blocks: *signIn
    key: "{source}"
    upstream: salt/crypt.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.crypt       ][ERROR   ][100] The master key has changed, the salt master could have been subverted

  - code: salt.master-key
    match:
      - ^The Salt Master server's public key did not authenticate
      - ^The specified fingerprint in the master configuration
      - ^Received signed public-key from master {} but signature verification failed
      - ^The master did not send its public-key signature
      - ^The masters sent its public-key signature, but
      - ^The masters public could not be verified
      - ^The master failed to decrypt the random minion token
      # The end of "Error while bringing up minion for multi-master", and of tracebacks
      - Invalid master key
    secondary: true
    title: This minion cannot verify the master's key
    help: *keyHelp
    command: *finger
    operation: sign in
    subject: *minion
    blocks: *signIn
    key: "{source}"
    upstream: salt/crypt.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.crypt       ][CRITICAL][100] The Salt Master server's public key did not authenticate!

  # The minion is told only that it was refused. With `rejected_retry` it words this without the "!", and goes on.
  - code: salt.key-refused
    match: ^The Salt Master has rejected this minion's public key!
    final: exit
    title: &rejected The master has rejected this minion's key
    help: &refusedHelp >-
      The master answers, and turns the minion away; its log says why at level info. A minion that was reinstalled or cloned
      has another key: compare the fingerprints, then delete the old key on the master, or give the clone an id of its own.
    command: &keys [salt-key, --list-all]
    facts: { side: minion }
    operation: sign in
    subject: *minion
    blocks: [*admitted, *answers]
    key: "{source}"
    upstream: salt/crypt.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.crypt       ][CRITICAL][100] The Salt Master has rejected this minion's public key!

  - code: salt.key-refused
    match: ^The Salt Master has rejected this minion's public key
    title: *rejected
    help: *refusedHelp
    command: *keys
    facts: { side: minion }
    operation: sign in
    subject: *minion
    blocks: [*admitted, *answers]
    key: "{source}"
    upstream: salt/crypt.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.crypt       ][ERROR   ][100] The Salt Master has rejected this minion's public key. To repair this issue, delete the public key

  - code: salt.key-refused
    match: ^Authentication attempt from {minion} failed, the {} did not match
    title: "The master refuses {names}: its key does not match the one that the master holds under that id"
    help: *refusedHelp
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: mismatch
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    # The minion that answers under that id may be another.
    blocks: [{ operation: answer, subject: { salt-minion: "" } }]
    upstream: salt/channel/server.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.channel.server][ERROR   ][100] Authentication attempt from db01 failed, the public keys did not match.

  - code: salt.key-refused
    match: ["^Public key rejected for {minion}. Key is", "^New public key for {minion} rejected via autoreject_file"]
    title: "The master refuses {names}: the key is among the rejected ones"
    help: *refusedHelp
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: rejected
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    blocks: [*answers]
    upstream: salt/channel/server.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.channel.server][INFO    ][100] Public key rejected for db01.example.test. Key is present in rejection key dir.
      - 2024-03-05 08:00:00,000 [salt.channel.server][INFO    ][100] New public key for db02 rejected via autoreject_file

  - code: salt.key-refused
    match: ^Too many minions connected {} Rejecting connection from id {minion}
    title: "The master refuses {names}: max_minions is reached"
    help: Raise `max_minions` in the master's configuration, or set it to 0.
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: full
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    blocks: [*answers]
    upstream: salt/channel/server.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.channel.server][INFO    ][100] Too many minions connected (max_minions=100). Rejecting connection from id web01

  - code: salt.key-refused
    match: ^Authentication request from invalid id {minion}
    title: "The master refuses {names}: that is no valid id"
    help: The master stores a key under the minion's id, which must therefore be a plain file name.
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: id
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    blocks: [*answers]
    upstream: salt/channel/server.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.channel.server][INFO    ][100] Authentication request from invalid id ../x

  - code: salt.key-refused
    match: ["^Rejected authentication attempt from minion '{minion}' using protocol version"]
    title: "The master refuses {names}: its version of Salt is too old"
    help: Upgrade the minion, or lower the master's `minimum_auth_version` until you have.
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: version
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    blocks: [*answers]
    upstream: salt/channel/server.py
    examples:
      - "2024-03-05 08:00:00,000 [salt.channel.server][WARNING ][100] Rejected authentication attempt from minion 'db01' using protocol version 2 (minimum required: 3)"

  - code: salt.key-refused
    match: ^Received request from {minion} with expired ttl
    title: "The master refuses {names}: its requests are older than request_server_ttl"
    help: The clocks of the minion and the master differ, or requests wait that long for a worker.
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: ttl
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    blocks: [*answers]
    upstream: salt/channel/server.py
    examples:
      - "2024-03-05 08:00:00,000 [salt.channel.server][WARNING ][100] Received request from db01 with expired ttl: 912 > 300"

  - code: salt.key-refused
    match: ^Salt minion claiming to be {minion} attempted to communicate with master, but key could not be read
    title: "The master refuses {names}: the master has no readable key for it"
    help: The key was deleted while the minion was signed in, or the master's user cannot read it. Restart the minion and accept its key again.
    command: *keys
    severity: error
    facts: { side: master }
    name: "{minion}"
    key: deleted
    operation: be admitted
    subject: { salt-minion: "{minion}" }
    blocks: [*answers]
    upstream: salt/channel/server.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.channel.server][WARNING ][100] Salt minion claiming to be db01 attempted to communicate with master, but key could not be read and verification was denied.

  - code: salt.token-invalid
    match: ["^Token failed to decrypt", "^Unable to decrypt token"]
    title: The master cannot decrypt the token with which a minion signs in
    help: The minion encrypted it with a key of the master that the master no longer has. The minion's log says more.
    operation: decrypt tokens
    subject: { salt: keys }
    blocks: *signIn
    upstream: salt/channel/server.py
    examples:
      - "2024-03-05 08:00:00,000 [salt.channel.server][WARNING ][100] Token failed to decrypt: ValueError('Decryption failed')"

  - code: salt.return-lost
    regex:
      - '^The minion failed to return the job information for job (?<jid>\d{20}(?:_\d{1,10})?)?'
      - '^Timeout encountered while sending .{0,20}''cmd'': ''_return''(?:.{0,1000}?''jid'': ''(?<jid>\w{20,31}))?'
    title: ["The return of job {names} did not reach the master", The return of a job did not reach the master]
    help: >-
      The job ran, but its result did not reach the master, which was down or overloaded. The master shows this minion as
      not having returned.
    severity: error
    key: "{source}"
    name: "{jid}"
    needs: &master [{ service: the Salt master }]
    operation: return
    subject: *minion
    blocks: [*answers, *allAnswer]
    upstream: salt/minion.py
    examples:
      - log: 2024-03-05 08:00:00,000 [salt.minion      ][WARNING ][100] The minion failed to return the job information for job 20240305080000000001.
        title: The return of job 20240305080000000001 did not reach the master

  - code: salt.master-unreachable
    regex:
      - ^Error while bringing up minion for multi-master\. Is master at (?<host>[^\s\[]{1,253}) responding
      - ^Connection to master (?<host>\S{1,253}) lost
      - ^Master (?<host>\S{1,253}) could not be reached
    # Salt logs the first whatever kept the minion from starting, even an answer that it could not use.
    title: The minion cannot connect to the master at {host}
    help: &unreachableHelp >-
      The master does not answer in time. Check that it runs, that ports 4505 and 4506 are open, and that it has enough
      worker threads.
    command: [nc, -zv, "{host}", "4506"]
    key: "{source}"
    needs: *master
    blocks: *signIn
    operation: sign in
    subject: *minion
    upstream: salt/minion.py
    examples:
      - log: 2024-03-05 08:00:00,000 [salt.minion      ][ERROR   ][100] Error while bringing up minion for multi-master. Is master at 192.0.2.1 responding?
        title: The minion cannot connect to the master at 192.0.2.1

  # `salt` and `salt-run` run on the master itself.
  - code: salt.master-unreachable
    regex:
      - ^\s{0,4}Salt request timed out
      - ^Message timed out|^The salt master could not be contacted|^Unable to connect to the salt master publisher
    secondary: true
    title: The master does not answer
    help: *unreachableHelp
    key: "{source}"
    needs: *master
    blocks: *signIn
    operation: serve
    subject: { service: the Salt master }
    upstream: salt/client/__init__.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.client      ][ERROR   ][100] Message timed out

  - code: salt.master-unreachable
    regex:
      - ^Error while bringing up minion for multi-master|^Minion unable to successfully connect|^No master could be reached
      - ^Unable to sign_in to master|^Attempt to authenticate with the salt master failed|^No connection to master found
      - ^Request timed out while waiting|^Timeout encountered while sending|^Failed to send msg SaltReqTimeoutError
      - ^Pillar timed out after|^Pillar data could not be refreshed|^Attempt to ping master failed
      - ^\*\* (?:Restarting minion|Master Ping failed)|^(?:waiting|delaying) random_reauth_delay
      - ^TCP .{0,100} connecting to [^/].{0,200}will reconnect
      # Whatever was under way, by the exception in its traceback
      - "(?m)^(?:salt\\.exceptions\\.)?SaltReqTimeoutError\\b|^TimeoutError: Request timed out"
      - "(?m)^(?:salt\\.exceptions\\.)?SaltClientError: (?:Pillar timed out|Attempt to authenticate|Unable to sign_in)"
    secondary: true
    title: The master does not answer
    help: *unreachableHelp
    key: "{source}"
    needs: *master
    blocks: *signIn
    operation: sign in
    subject: *minion
    upstream: salt/minion.py, salt/crypt.py, salt/channel/client.py, salt/pillar/__init__.py, salt/transport/tcp.py
    examples:
      - 2024-03-05 08:00:00,000 [salt.minion      ][ERROR   ][100] Error while bringing up minion for multi-master. Is master at ['a', 'b'] responding?
      - 2024-03-05 08:00:00,000 [salt.transport.zeromq][DEBUG   ][100] SaltReqTimeoutError, retrying. (1/3)
      - 2024-03-05 08:00:00,000 [salt.minion      ][ERROR   ][100] ** Master Ping failed. Attempting to restart minion**
      - "2024-03-05 08:00:00,000 [salt.pillar      ][ERROR   ][100] Exception getting pillar:\nTraceback (most recent call last):\nsalt.exceptions.SaltReqTimeoutError: Message timed out"
    counterexamples:
      - 2024-03-05 08:00:00,000 [salt.minion      ][DEBUG   ][100] Minion return retry timer set to 7 seconds (randomized)

  # What `network.connect` and `nc -zv` print
  - code: salt.port-closed
    regex:
      - Unable to connect to (?<host>\S{1,253}) \(\S{1,50}\) on tcp port (?<port>450[56])\b
      - "^nc: connect to (?<host>\\S{1,253}) (?:\\(\\S{1,50}\\) )?port (?<port>450[56]) \\(tcp\\) failed"
    title: The master's port {port} on {host} cannot be reached
    help: Minions get their jobs on port 4505, and sign in and return on 4506. Check that the master runs, and the firewalls between.
    severity: error
    operation: connect
    subject: { salt: "port {port}" }
    blocks: [*allAnswer]
    upstream: salt/modules/network.py
    examples:
      - "$ salt-call --local network.connect salt 4505\nlocal:\n    ----------\n    comment:\n        Unable to connect to salt (192.0.2.1) on tcp port 4505"

  - code: salt.bad-answer
    match: ["^Got a bad pillar from master", "^Sign-in attempt failed: "]
    title: "The master answers with an error: {message}"
    help: The master could be reached. Its log may show an exception, a refused key or an overload at that time.
    key: "{source}"
    needs: *master
    operation: sign in
    subject: *minion
    blocks: [*admitted, { operation: answer, subject: { salt-minion: "" } }, *allAnswer]
    upstream: salt/pillar/__init__.py, salt/crypt.py
    examples:
      - "2024-03-05 08:00:00,000 [salt.crypt       ][ERROR   ][100] Sign-in attempt failed: bad load"

  - code: salt.syndic-failed
    match:
      - ^Unable to forward pub data
      - ^Error while bringing up syndic for multi-syndic
      - ^Unable to call {} on any masters
      - ^Unable to call {}, that syndic is not connected
    title: "The syndic cannot forward between its masters: {message}"
    help: >-
      A syndic passes jobs from `syndic_master` to the salt-master on its own host, and returns the other way. Check that
      both masters run, and that the upper one has `order_masters` set and the syndic's key accepted.
    severity: error
    key: "{source}"
    upstream: salt/minion.py
    examples:
      - "2024-03-05 08:00:00,000 [salt.minion      ][WARNING ][100] Unable to forward pub data: Salt request timed out."
      - 2024-03-05 08:00:00,000 [salt.minion      ][CRITICAL][100] Unable to call _return_pub_multi on any masters!

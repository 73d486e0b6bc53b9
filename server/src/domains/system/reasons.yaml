# The innermost errors that programs share: errno texts, Go's net, TLS and x509 errors, gRPC codes, Kubernetes status
# reasons, HTTP statuses, exceptions, and the errors of registries, git, databases and clouds.
# The first entry that fits counts, so the specific stand before the general. Case does not count.
version: 1
reasons:
  # Something has run out
  - id: disk-full
    class: persistent
    serious: true
    regex: no space left on device|ENOSPC|(?:database or )?disk (?:is )?full|not enough (?:free )?(?:disk )?space|insufficient disk space|database space exceeded|etcdserver. no space
    help: A disk or a database is full. Free space or enlarge it; `df -h` and `df -i` show which file system it is.
    examples: ["write /var/lib/a: no space left on device", "OSError: [Errno 28] No space left on device"]
  - id: read-only
    class: persistent
    regex: read-only file ?system|EROFS
    help: The file system is mounted read-only, by design or after a disk error. Check the mount and the kernel's log.
    examples: ["mkdir /data: read-only file system"]
  - id: disk-error
    class: persistent
    regex: input/output error|structure needs cleaning|stale (?:nfs )?file handle|bad superblock
    help: The disk or the network file system fails. Read the kernel's log for the device.
    examples: ["read /data/a: input/output error"]
  - id: corrupt
    class: persistent
    serious: true
    regex: (?:is|are|was|been|data|database|file|wal|snapshot) corrupt(?:ed|ion)?|corrupt(?:ed)? (?:cluster|data|database|file|index|wal)|(?:checksum|crc|hash sum) mismatch|database disk image is malformed
    help: Stored data is damaged. Keep a copy of it, then restore it from a backup or from a healthy replica.
    examples: ["walpb: crc mismatch", "etcdserver: corrupt cluster"]
  - id: out-of-memory
    class: persistent
    serious: true
    regex: out of memory|cannot allocate memory|OutOfMemoryError|MemoryError|ENOMEM
    help: Memory ran out. Raise the limit, or find what uses it.
    examples: ["fork/exec /bin/sh: cannot allocate memory", "java.lang.OutOfMemoryError: Java heap space"]
  - id: too-many-files
    class: persistent
    serious: true
    regex: too many open files|EMFILE|inotify (?:instance|watch) limit
    help: The limit on open files or inotify instances is reached. Raise `ulimit -n` or `fs.inotify.max_user_instances`, or look for a leak.
    examples: ["accept4: too many open files"]
  - id: no-addresses
    class: persistent
    serious: true
    regex: no (?:available |free )?ip(?:v[46])? addresses (?:are )?available|no available (?:ips|ip addresses)|InsufficientFreeAddressesInSubnet|range is full|CIDRNotAvailable|address pool (?:is )?exhausted
    help: The address range is used up. Release leaked addresses, or enlarge the range.
    examples: ["failed to allocate for range 0: no IP addresses available in range set"]
  - id: rate-limited
    class: transient
    regex: too ?many ?requests|rate limit(?:ed| exceeded| reached)|pull rate limit|Rate exceeded|RequestLimitExceeded|ThrottlingException|(?:status|code):? ?429
    help: The server limits how often this client may ask. Ask less often, or sign in for a higher limit.
    examples: ["toomanyrequests: You have reached your pull rate limit", "unexpected status code 429"]
  - id: quota
    class: persistent
    serious: true
    regex: exceeded quota|exceed(?:s|ing) (?:\w{1,20} ){0,4}quota|quota (?:\S{1,40} )?(?:is |was |has been )?(?:exceeded|exhausted|reached|used up)|no quota left|(?!Backoff)\w{0,30}(?:Limit|Quota)Exceeded|QUOTA_EXCEEDED|maximum number of \w{1,30} has been reached|EDQUOT
    help: A quota or an account's limit is used up. Free what is unused, or ask for a higher limit.
    examples: ["write a: disk quota exceeded", "Error Code: VpcLimitExceeded"]
  - id: no-capacity
    class: persistent
    regex: Insufficient\w{0,20}Capacity|insufficient (?:cpu|memory|capacity|resources)|ZONE_RESOURCE_POOL_EXHAUSTED|too many (?:connections|clients|pods)
    help: There is no capacity left for it. Add some, or ask for less.
    examples: ["pq: sorry, too many clients already"]
  - id: too-large
    class: persistent
    regex: (?:request|entity|message|file|body) (?:is )?too (?:large|big)|message larger than max|Too long. (?:must|may)|argument list too long|file name too long
    help: It is larger than the receiver allows. Make it smaller, or raise the limit.
    examples: ["etcdserver: request is too large", "data: Too long: must have at most 1048576 bytes"]

  # Certificates and TLS
  - id: certificate-expired
    class: persistent
    serious: true
    regex: certificate (?:has |is )?expired|expired certificate|certificate is not yet valid|CERT_HAS_EXPIRED
    help: A certificate has expired or is not valid yet. Renew it, and check both machines' clocks.
    examples: ["x509: certificate has expired or is not yet valid"]
  - id: clock
    class: persistent
    regex: is not valid yet|token used before issued|RequestTimeTooSkewed|clock skew (?:is )?too (?:great|large)|signature not yet current
    help: This machine's clock and the other side's differ. Set the time, and check that it is kept in sync.
    examples: ["Release file for http://a.test/InRelease is not valid yet"]
  - id: certificate-name
    class: persistent
    regex: certificate is (?:not )?valid for|doesn't contain any IP SANs|relies on legacy Common Name|hostname mismatch|no alternative certificate subject name
    help: The certificate is not for the name or address that was called. Call a name that it lists, or issue it again.
    examples: ["x509: certificate is valid for a.test, not b.test"]
  - id: certificate-untrusted
    class: persistent
    regex: signed by unknown authority|unknown certificate authority|CERTIFICATE_VERIFY_FAILED|certificate verify failed|self.signed certificate|unable to get local issuer|PKIX path building failed|tls. (?:bad|unknown) certificate
    help: One side does not trust the other's certificate. Give it the right CA, or look for a proxy that replaces certificates.
    examples: ["x509: certificate signed by unknown authority", "remote error: tls: bad certificate"]
  - id: wrong-protocol
    class: persistent
    regex: server gave HTTP response to HTTPS client|client sent an HTTP request to an HTTPS server|does not look like a TLS handshake|wrong.version.number|protocol version not supported|malformed HTTP response
    help: The two sides do not speak the same protocol. Check the scheme, the port and the TLS settings.
    examples: ["http: server gave HTTP response to HTTPS client"]

  # Identity and rights
  - id: credentials-expired
    class: persistent
    regex: (?:token|credentials?|password|session) (?:has |have |is |are )?expired|ExpiredToken\w{0,20}|token included in the request is expired|token has been invalidated|invalid_grant
    help: The credentials have expired or were revoked. Sign in again or renew them, and check the clock.
    examples: ["invalid bearer token, service account token has expired"]
  - id: credentials-missing
    class: persistent
    regex: no (?:valid |basic auth )credentials?|NoCredentialProviders|unable to locate credentials|could not find default credentials|failed to refresh cached credentials|could not read Username|no configuration has been provided|missing credentials
    help: The program found no credentials. Check that they are set or mounted where it looks for them.
    examples: ["NoCredentialProviders: no valid providers in chain"]
  - id: image-denied
    class: persistent
    regex: pull access denied|requested access to the resource is denied|insufficient_scope
    help: The registry has no such repository, or this client may not read it. Check the image's name and the pull secret.
    examples: ["pull access denied, repository does not exist or may require authorization"]
  - id: unauthorized
    class: persistent
    regex: unauthori[sz]ed|unauthenticated|authentication (?:failed|failure|required|error)|unable to authenticate|invalid (?:credentials|bearer token|token|password|username|api key)|bad credentials|asked for the client to provide credentials|permission denied \((?:publickey|password)|access denied for user|InvalidClientTokenId|InvalidAccessKeyId|SignatureDoesNotMatch|WRONGPASS|NOAUTH|(?:status|code|error|http):? ?401
    help: The server does not accept the credentials. Check that they are the right ones and still valid; its log says why.
    examples:
      [
        "failed to fetch token: Unauthorized",
        "unexpected http status code: 401",
        'password authentication failed for user "app"',
      ]
  - id: host-key
    class: persistent
    regex: host key verification failed|remote host identification has changed|knownhosts. key (?:mismatch|is unknown)
    help: SSH does not know this host's key, or it has changed. Verify the key, then update known_hosts.
    examples: ["Host key verification failed."]
  - id: admission-denied
    class: persistent
    regex: denied (?:the )?request|violates PodSecurity|unable to validate against any
    help: An admission webhook or policy refuses the object. The message says which rule it breaks.
    examples: ["ValidatingAdmissionPolicy 'owner' with binding 'owner' denied request: no owner"]
  - id: terminating
    class: transient
    regex: because it is being terminated|object is being deleted|is being deleted
    help: The object or its namespace is being deleted. If that does not end, look at its finalizers.
    examples: ["unable to create new content in namespace a because it is being terminated"]
  - id: invalid-object
    class: persistent
    regex: field is immutable|is invalid. |Invalid value. |Required value|Unsupported value|unknown field|strict decoding error|error validating data
    help: The server rejects the object's content. The message names the field to correct.
    examples: ['Deployment.apps "a" is invalid: spec.selector: field is immutable']
  - id: forbidden
    class: persistent
    regex: forbidden|access ?denied\w{0,20}|access is denied|not authori[sz]ed to|UnauthorizedOperation|AuthorizationFailed|PermissionDenied|does not have (?:the )?(?:permission|authorization)|access review was not approved|(?:status|code|error|http):? ?403
    help: The server knows who asks, but does not allow this. Grant the right to that user or role.
    examples: ['pods is forbidden: User "a" cannot list resource "pods"', "AccessDeniedException: not allowed"]
  - id: permission-denied
    class: persistent
    regex: permission denied|operation not permitted|PermissionError|EACCES|EPERM|not running as root|must be (?:run as )?root|requires root
    help: The process's user may not do this. Check the owner and mode of the file, and any SELinux, AppArmor or capability limits.
    examples: ["open /etc/a.conf: permission denied"]

  # The program or its configuration is wrong
  - id: unknown-flag
    class: persistent
    serious: true
    regex: unknown (?:shorthand )?flag|flag provided but not defined|unrecognized (?:option|arguments?|feature gate)|unknown feature gate|required flag\(s\)|the following arguments are required
    help: The program was started with an option that this version does not take, or without one that it needs. Correct its command line.
    examples: ["failed to parse flag: unknown flag: --network"]
  - id: wrong-architecture
    class: persistent
    serious: true
    regex: exec format error|no match for platform|no matching manifest for|cannot execute binary file
    help: The program or image was built for another processor or system, or a script lacks its first line.
    examples: ["exec /app: exec format error"]
  - id: command-missing
    class: persistent
    regex: executable file not found|command not found|is not recognized as an internal or external command|exit(?:ed with)? (?:status |code )?127
    help: A program that it calls is not installed, or not on its PATH.
    examples: ['exec: "oc": executable file not found in $PATH']
  - id: module-missing
    class: persistent
    regex: no module named|ModuleNotFoundError|ImportError|cannot find module|ClassNotFoundException|NoClassDefFoundError|error while loading shared libraries|cannot open shared object file
    help: A library is not installed for the interpreter or the image that runs this, or its version does not fit.
    examples: ["ModuleNotFoundError: No module named 'git'"]
  - id: package-missing
    class: persistent
    regex: unable to locate package|no package \S{1,80} available|no match for argument|unable to find a match|has no installation candidate|no matching distribution found|unmet dependencies
    help: No configured repository has the package in a version that fits. Check its name, and refresh the package lists.
    examples: ["E: Unable to locate package nginy"]
  - id: requirement
    class: persistent
    regex: (?:needs?|requires?|must have) (?:\w{1,20} ){0,3}at least|less than the (?:required|minimum)|does not meet the (?:\w{1,20} )?requirements?
    help: The machine or the cluster has less than the program asks for. The message says what is needed.
    examples:
      ["the number of available CPUs 1 is less than the required 2", "the suite needs a cluster with at least 2 nodes"]
  - id: syntax
    class: persistent
    regex: yaml. (?:line \d+|unmarshal errors|mapping values|did not find)|error converting YAML|mapping values are not allowed|could not find expected|syntax ?error|parse error|cannot unmarshal|invalid character|unexpected end of JSON|JSONDecodeError|ScannerError|ParserError
    help: A file or a reply is not in the form that the program expects. Look at it at the place that the message names.
    examples: ["yaml: line 3: could not find expected colon", "invalid character '<' looking for beginning of value"]
  - id: undefined-variable
    class: persistent
    regex: '\S{1,100} is undefined|dict object'' has no attribute \S{1,100}|map has no entry for key \S{1,100}|\S{1,100}: unbound variable'
    help: A template or a script uses a variable that is not set. Set it, or check its spelling.
    examples: ["The error was: 'vm_info' is undefined", "run.sh: line 3: REGION: unbound variable"]
  - id: address-in-use
    class: persistent
    regex: address (?:is )?already in use|EADDRINUSE|port is already allocated|port \d+ is (?:already )?in use|only one usage of each socket address
    help: Another process listens on that port, perhaps an earlier copy of this one. `ss -ltnp` names it.
    examples: ["listen tcp :80: bind: address already in use"]
  - id: address-not-local
    class: persistent
    regex: cannot assign requested address|EADDRNOTAVAIL
    help: The address is not one of this machine's, or its local ports are used up.
    examples: ["listen tcp 192.0.2.1:80: bind: cannot assign requested address"]
  - id: version-mismatch
    class: persistent
    regex: incompatible (?:\w{1,20} ){0,2}versions?|(?<!cache )version mismatch|unsupported (?:\w{1,20} ){0,2}version|unknown service \S{1,80}|is too old
    help: Two parts have versions that do not work together. Upgrade the older one.
    examples: ["code = Unimplemented desc = unknown service runtime.v1.RuntimeService"]
  - id: bug
    class: persistent
    regex: nil pointer (?:dereference|evaluating)|index out of range|NullPointerException|segmentation (?:fault|violation)|concurrent map (?:writes|read)|TypeError|AttributeError|KeyError|IndexError|NameError|UnboundLocalError
    help: The code met a value that it did not expect. Check the input that it was given, and whether a newer version fixes it.
    examples: ["runtime error: invalid memory address or nil pointer dereference", "KeyError: 'port'"]

  # The network
  - id: no-such-host
    class: persistent
    regex: no such host|name or service not known|could not resolve host(?:name)?|NXDOMAIN|ENOTFOUND|UnknownHostException|nodename nor servname|getaddrinfo failed|no address associated with hostname|bad address
    help: The name does not resolve. Check its spelling, and that the service or DNS record exists.
    examples: ["dial tcp: lookup db on 10.96.0.10:53: no such host"]
  - id: dns-failure
    class: transient
    regex: 'temporary failure (?:in name resolution|resolving)|server misbehaving|EAI_AGAIN|SERVFAIL|lookup \S{1,253}(?: on \S{1,60})?: (?:read udp \S{1,120} )?(?:read: )?(?:i/o timeout|connection refused)'
    help: The name server does not answer the lookup. Check DNS (in a cluster, CoreDNS) and the way to it.
    examples: ["dial tcp: lookup db: i/o timeout"]
  - id: refused
    class: transient
    regex: connection ?refused\w{0,10}|ECONNREFUSED|actively refused it|was refused - did you specify|cannot connect to the docker daemon
    help: Nothing listens at that address. The server is down or still starting, or the address is wrong.
    examples: ["dial tcp 192.0.2.1:5432: connect: connection refused"]
  - id: no-route
    class: transient
    regex: no route to host|network is unreachable|host is (?:down|unreachable)|EHOSTUNREACH|ENETUNREACH
    help: The network has no way to that address. The machine is down, or a route or a firewall is wrong.
    examples: ["connect: no route to host"]
  - id: no-endpoints
    class: transient
    regex: no endpoints available|no healthy upstream|no live upstreams|has no (?:ready )?endpoints
    help: The service has no ready pod behind it. Look at its pods.
    examples: ['no endpoints available for service "hook"']
  - id: no-leader
    class: transient
    regex: etcdserver. (?:no leader|leader changed)|lost (?:its )?quorum|no quorum|not enough started members|unhealthy cluster
    help: The cluster has no leader or no quorum. Check that most of its members are up and reach each other.
    examples: ["etcdserver: no leader"]

  # Something is missing
  - id: image-missing
    class: persistent
    regex: manifest unknown|manifest for \S{1,300} not found|no such image
    help: The registry has no image with that tag or digest. Check it, and that it was pushed.
    examples: ["manifest unknown: manifest unknown"]
  - id: kind-missing
    class: persistent
    regex: no matches for kind|could not find the requested resource|doesn't have a resource type|no kind \S{1,80} is registered
    help: The server does not serve that kind or path. Install its CRD first, or use a version that is served.
    examples: ['no matches for kind "Certificate" in version "cert-manager.io/v1"']
  - id: repository-missing
    class: persistent
    regex: repository not found|not a git repository|couldn't find remote ref|reference not found|NoSuchBucket
    help: The repository, branch or bucket does not exist, or these credentials cannot see it.
    examples: ["remote: Repository not found."]
  - id: file-missing
    class: persistent
    regex: no such file or directory|FileNotFound(?:Error|Exception)|ENOENT|cannot find the (?:file|path) specified
    help: A file or folder that it needs is not there. Check the path, and that it is created or mounted first.
    examples: ["open /etc/a.key: no such file or directory"]

  # It may pass
  - id: conflict
    class: transient
    regex: the object has been modified|operation cannot be fulfilled|too old resource version|required revision has been compacted
    help: Another writer changed the object first. A retry usually works; if it never does, two controllers fight over it.
    examples: ['Operation cannot be fulfilled on pods "a": the object has been modified']
  - id: locked
    class: transient
    regex: could not get lock|database is locked|(?:device or )?resource busy|text file busy|another operation .{0,40}is in progress|resource temporarily unavailable|deadlock detected|holding the xtables lock
    help: Another process holds it. Wait for that one, or remove the lock if its owner is gone.
    examples: ["E: Could not get lock /var/lib/dpkg/lock"]
  - id: gave-up-waiting
    class: consequence
    regex: timed out (?:after \S{1,20} )?waiting (?:for|until)|Timed out after [\d.]{1,20}s\.|exceeded its progress deadline|retr(?:y|ies) (?:limit |count )?(?:exhausted|exceeded)|exceeds retry count|max(?:imum)? retries|failed waiting for|failed to wait for|BackoffLimitExceeded
    help: It gave up waiting for something else. The cause is with what it waited for.
    examples: ["timed out waiting for the condition"]
  - id: timeout
    class: transient
    regex: i/o timeout|deadline ?exceeded|timed out|handshake timeout|timeout (?:exceeded|expired|occurred|reached|after|waiting|while)|(?:request|connect|connection|read|gateway) time-?out|\w{0,20}Timeout(?:Error|Exception)|ETIMEDOUT|Client\.Timeout|(?:status|code):? ?504
    help: No answer came in time. The other side is overloaded or gone, or a firewall drops the packets.
    examples: ['Get "https://a.test": context deadline exceeded']
  - id: connection-lost
    class: transient
    regex: connection reset|ECONNRESET|broken pipe|unexpected EOF|connection (?:was )?(?:closed|lost)|lost (?:the )?connection|use of closed network connection|transport is closing|forcibly closed|EOF\W{0,3}$
    help: The other side closed the connection. It may have restarted, or a proxy between them cut it.
    examples: ["read: connection reset by peer", 'Get "https://a.test": EOF']
  - id: unavailable
    class: transient
    regex: service ?unavailable|currently unable to handle the request|bad gateway|(?:status|code):? ?50[23]
    help: The server, or the one behind a proxy, is not ready to serve. Read its own log.
    examples: ["the server is currently unable to handle the request"]
  - id: server-error
    class: transient
    regex: internal server error|an error on the server|(?:status|code):? ?500
    help: The server failed while it handled the request. Its own log says why.
    examples: ["500 Internal Server Error"]

  # These say little by themselves
  - id: already-exists
    class: transient
    regex: already exists?|AlreadyExists|file exists|name is already in use|cannot re-use a name
    help: Something of that name is there already, perhaps from an earlier attempt. Remove it or use another name.
    examples: ['services "web" already exists']
  - id: not-found
    class: persistent
    regex: not ?found\w{0,10}|does ?n[o']t exist|no such \w{1,30}|missing (?:resource|secret|key)|(?:could not|couldn't|cannot|unable to|failed to) (?:find|locate)|(?:status|code|error|http):? ?404
    help: Something that it needs does not exist, or not yet. Check the name and the namespace, and create it if it is missing.
    examples: ['ConfigMap "settings" not found']
  - id: unsupported
    class: persistent
    regex: not supported|unsupported|not implemented|unimplemented|no longer (?:supported|served|available)
    help: This version or platform cannot do what is asked of it. Change the setting, or the version.
    examples: ["operation not supported"]
  - id: invalid
    class: persistent
    regex: (?<!\.)invalid\w{0,30}|malformed|is not (?:a )?valid|ValueError|bad request|(?:must|should|can|may) ?not be empty|is (?:required|empty|not set)|must be (?:set|specified|provided)|missing (?:required|port)|duplicate \w{1,30}
    help: A setting or an input is missing or has a value that the program rejects. The message names it.
    examples: ['invalid port "http"', "DATABASE_URL is not set"]
  - id: cancelled
    class: consequence
    regex: (?:context|operation|request|creation|was|is) cancell?ed|(?:was|got|call|operation) interrupted|UserInput. interrupt|KeyboardInterrupt|signal. (?:killed|terminated)|ROLLBACK_\w{1,20}|rolled back|shutting down
    help: The work was stopped from outside, by a shutdown or because another part failed. Look at what came just before.
    examples: ["watch ended: context canceled", "Resource creation cancelled"]
  - id: exit-status
    class: consequence
    regex: '(?:exit(?:ed)?(?: with)?|return(?:ed)?) (?:a )?(?:non-zero )?(?:exit )?(?:status|code):? [1-9]\d{0,2}|non-zero (?:exit|return)|\+ exit [1-9]\d{0,2}|did not complete successfully'
    help: A command that it ran failed. That command's own output, usually just before this, says why.
    examples: ["exit status 1", "Process completed with exit code 2."]

# How a cluster fails to come up under kubeadm, minikube or kind.
version: 1
rules:
  - code: kube.setup
    regex:
      - It seems like the kubelet isn't running|The kubelet is not healthy after
      - The HTTP call equal to 'curl -sSL http://[\w.]{1,20}:102[45][85]/healthz
    title: The kubelet is not running or not healthy, so kubeadm cannot go on
    command: [journalctl, -xeu, kubelet]
    severity: error
    operation: work
    subject: { service: the kubelet }
    needs: [{ service: the kubelet }]
    help: "kubeadm, also under kind or minikube, checks the host and waits for the kubelet and the control plane. It does not know why one stays down: the kubelet's journal says, or the log of the container that exited."
    upstream: "kubernetes: cmd/kubeadm/app/util/apiclient/wait.go"
    examples:
      - |
        $ kubeadm init
        [kubelet-check] The kubelet is not healthy after 4m0.001s
    counterexamples:
      - |
        $ kubeadm init
        [kubelet-check] The kubelet is healthy after 1.002s

  - code: kube.setup
    regex: '\[(?:api|control-plane)-check\] (?<part>The API server|kube-[a-z-]{1,30}) is not healthy after'
    title: "{part} did not become healthy, so kubeadm gave up"
    command: [crictl, ps, -a]
    key: control plane
    severity: error
    final: result
    needs: &node [{ service: the API server }, { service: the kubelet }, { service: the container runtime }]
    upstream: "kubernetes: cmd/kubeadm/app/util/apiclient/wait.go"
    examples:
      - log: |
          $ kubeadm init
          [api-check] The API server is not healthy after 4m0.001s
        title: The API server did not become healthy, so kubeadm gave up

  - code: kube.setup
    regex: '^(?:Port-\d{1,5}|(?:File|Dir)Available-\S{1,200}): (?<why>.{1,300})'
    when: &failed { level: error }
    title: &checks "The host fails kubeadm's checks: {names}"
    help: The host has run kubeadm before, or runs another cluster. If that may go, with its etcd data, run kubeadm reset first.
    key: preflight
    name: "{why}"
    severity: error
    final: exit
    upstream: "kubernetes: cmd/kubeadm/app/preflight/checks.go"
    examples:
      - log: "$ kubeadm init\n\t[ERROR Port-6443]: Port 6443 is in use"
        title: "The host fails kubeadm's checks: Port 6443 is in use"

  - code: kube.setup
    regex: '^FileContent--proc-sys-\S{1,200}: (?<why>.{1,300})'
    when: *failed
    title: *checks
    help: Set it to 1 in a file under /etc/sysctl.d, and run sysctl --system. The settings under net/bridge exist only after modprobe br_netfilter.
    key: preflight
    name: "{why}"
    severity: error
    final: exit
    examples:
      - "$ kubeadm init\n\t[ERROR FileContent--proc-sys-net-ipv4-ip_forward]: /proc/sys/net/ipv4/ip_forward contents are not set to 1"

  - code: kube.setup
    regex: "^(?:FileExisting-\\S{1,200}: |Swap: |NumCPU: |Mem: |CRI: |ContainerRuntimeVersion: |SystemVerification: |KubeletVersion: |ExternalEtcdVersion: |ImagePull: |IsPrivilegedUser: )(?<why>.{1,300})"
    when: *failed
    title: *checks
    help: &unchanged kubeadm checks the host before it changes anything. Fix what it lists, and run it again.
    key: preflight
    name: "{why}"
    severity: error
    final: exit
    examples:
      - "$ kubeadm init\n\t[ERROR NumCPU]: the number of available CPUs 1 is less than the required 2"

  - code: kube.setup
    match: "[preflight] Some fatal errors occurred"
    when: *failed
    title: The host fails kubeadm's checks
    help: *unchanged
    key: preflight
    secondary: true
    severity: error
    final: exit
    examples:
      - "$ kubeadm init\nerror execution phase preflight: [preflight] Some fatal errors occurred:"

  - code: kube.setup
    match:
      - could not find a JWS signature in the cluster-info ConfigMap for token ID
      - token id "{}" is invalid for this cluster
    # At first the signature may not be there yet, and kubeadm tries again.
    level: warning
    title: The join token has expired, or is of another cluster
    command: [kubeadm, token, list]
    upstream: "kubernetes: cmd/kubeadm/app/discovery/token/token.go"
    examples:
      - |
        $ kubeadm join
        error execution phase preflight: could not find a JWS signature in the cluster-info ConfigMap for token ID "abcdef"

  - code: kube.setup
    regex: &exiting 'Exiting due to (?<exit>[A-Z][A-Z\d_]{2,60}): (?<why>.{1,1000})'
    when:
      { why: { regex: "(?i)^.{0,300}?(?:wait|timed? ?out|api ?server|kubeadm|kubelet|runtime|docker|ssh|refused)" } }
    title: "minikube gave up ({exit}): {why}"
    key: minikube {exit}
    severity: error
    final: exit
    needs: *node
    upstream: "minikube: pkg/minikube/exit/exit.go"
    examples:
      - log: "W0305 08:00:00.000000 1 a.go:1] X Exiting due to GUEST_START: no healthy API server"
        title: "minikube gave up (GUEST_START): no healthy API server"

  # It also gives up for reasons on its host.
  - code: kube.setup
    regex: *exiting
    title: "minikube gave up ({exit}): {why}"
    key: minikube {exit}
    severity: error
    final: exit
    examples:
      - "W0305 08:00:00.000000 1 a.go:1] X Exiting due to HOST_HOME_PERMISSION: the profile cannot be saved"

  - code: kube.setup
    regex: "^✗ (?<step>Ensuring node image|Preparing nodes|Writing configuration|Starting control-plane|Installing (?:CNI|StorageClass)|Joining [a-z -]{1,30}nodes)"
    title: kind could not create the cluster, at the step "{step}"
    key: kind
    secondary: true
    examples:
      - log: "$ kubectl get nodes\n ✗ Preparing nodes 📦"
        title: kind could not create the cluster, at the step "Preparing nodes"

  - code: kube.setup
    regex:
      - 'ERROR: failed to create cluster: (?<why>.{1,600}?): command "'
      - "ERROR: failed to create cluster: (?<why>.{1,600})"
    title: "kind could not create the cluster: {why}"
    key: kind
    severity: error
    final: result
    needs: *node
    upstream: "kind: pkg/cmd/kind/create/cluster/createcluster.go"
    examples:
      - log: |
          $ kind create cluster
          Installing kubeadm
          ERROR: failed to create cluster: failed to init node with kubeadm: command "docker exec n1 kubeadm init" failed with error: exit status 1
          $ kubectl get nodes
        title: "kind could not create the cluster: failed to init node with kubeadm"

links:
  - cause: { code: tool.error }
    effect: { code: kube.setup, facts: { step: true } }
    confidence: likely
    because: kind marks the step in which a command failed.

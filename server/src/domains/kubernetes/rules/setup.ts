// How a cluster fails to come up.

import { working } from '../../../problems/health';
import { shell } from '../../../problems/shell';
import { operation } from '../../../problems/subject';
import { appendNames, ruleOfWordings } from '../../../problems/wordings';
import { klog, lines } from '../../examples';
import { API_SERVER, KUBELET, RUNTIME } from '../services';

const JOURNAL = shell`journalctl -xeu kubelet`;
const CONTAINERS = shell`crictl ps -a`;

// minikube also gives up for reasons on its host, such as a kubeconfig that it cannot read.
const OF_THE_NODE = /wait|timed? ?out|api ?server|kubeadm|kubelet|runtime|docker|ssh|refused/i;

export const kubeletMisconfigured = ruleOfWordings({
  code: 'kube.kubelet-config',
  meaning: 'The kubelet exits at once on this host as it is set up, and systemd keeps starting it again.',
  wordings: [
    {
      pattern: /[Rr]unning with swap on is not supported, please disable/,
      example: [
        klog(
          'E',
          '"command failed" err="failed to run Kubelet: running with swap on is not supported, please disable swap"',
        ),
        'The kubelet does not start while swap is on',
      ],
      upstream: 'kubelet: pkg/kubelet/cm/container_manager_linux.go',
      read: () => ({
        headline: 'The kubelet does not start while swap is on',
        command: shell`swapon --show`,
        fails: operation('start', KUBELET),
        finality: 'exit',
      }),
    },
    {
      pattern: /kubelet cgroup driver: "(?<own>\w{1,20})" is different from docker cgroup driver: "(?<other>\w{1,20})"/,
      example: [
        klog(
          'F',
          'misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"',
        ),
        "The kubelet does not start: its cgroup driver is systemd, and Docker's is cgroupfs",
      ],
      upstream: 'kubelet: pkg/kubelet/dockershim/docker_service.go',
      read: ({ own, other }) => ({
        headline: `The kubelet does not start: its cgroup driver is ${own}, and Docker's is ${other}`,
        fails: operation('start', KUBELET),
        finality: 'exit',
      }),
    },
  ],
});

export const setupFailed = ruleOfWordings({
  code: 'kube.setup',
  meaning:
    "kubeadm, also under kind or minikube, checks the host and waits for the kubelet and the control plane. It does not know why one stays down: the kubelet's journal says, or the log of the container that exited.",
  withNames: appendNames,
  ignores: [lines('$ kubeadm init', '[kubelet-check] The kubelet is healthy after 1.002s')],
  wordings: [
    {
      pattern:
        /It seems like the kubelet isn't running|The kubelet is not healthy after|The HTTP call equal to 'curl -sSL http:\/\/[\w.]{1,20}:102[45][85]\/healthz/,
      example: [
        lines('$ kubeadm init', '[kubelet-check] The kubelet is not healthy after 4m0.001s'),
        'The kubelet is not running or not healthy, so kubeadm cannot go on',
      ],
      upstream: 'kubeadm: app/util/apiclient/wait.go',
      read: () => ({
        headline: 'The kubelet is not running or not healthy, so kubeadm cannot go on',
        command: JOURNAL,
        fails: working(KUBELET),
        needs: [KUBELET],
        severity: 'error',
      }),
    },
    {
      pattern: /\[(?:api|control-plane)-check\] (?<part>The API server|kube-[a-z-]{1,30}) is not healthy after/,
      example: [
        lines('$ kubeadm init', '[api-check] The API server is not healthy after 4m0.001s'),
        'The API server did not become healthy, so kubeadm gave up',
      ],
      upstream: 'kubeadm: app/util/apiclient/wait.go',
      read: ({ part }) => ({
        key: 'control plane',
        headline: `${part} did not become healthy, so kubeadm gave up`,
        command: CONTAINERS,
        needs: [API_SERVER, KUBELET, RUNTIME],
        severity: 'error',
        finality: 'result',
      }),
    },
    {
      pattern:
        /^(?:Port-\d{1,5}: |(?:File|Dir)(?:Available|Content|Existing)-\S{1,200}: |(?:Swap|NumCPU|Mem|CRI|SystemVerification|KubeletVersion|IsPrivilegedUser): )(?<why>.{1,300})|\[preflight\] Some fatal errors occurred/,
      example: [
        lines('$ kubeadm init', '\t[ERROR Port-6443]: Port 6443 is in use'),
        "The host fails kubeadm's checks: Port 6443 is in use",
      ],
      upstream: 'kubeadm: app/preflight/checks.go',
      read: ({ why }, { level }) =>
        level !== 'error'
          ? undefined
          : {
              key: 'preflight',
              name: why,
              headline: "The host fails kubeadm's checks",
              severity: 'error',
              finality: 'result',
            },
    },
    {
      pattern:
        /could not find a JWS signature in the cluster-info ConfigMap for token ID|token id "\w{6}" is invalid for this cluster/,
      example: [
        lines(
          '$ kubeadm join',
          'error execution phase preflight: could not find a JWS signature in the cluster-info ConfigMap for token ID "abcdef"',
        ),
        'The join token has expired, or is of another cluster',
      ],
      upstream: 'kubeadm: app/discovery/token/token.go',
      // At first the signature may not be there yet, and kubeadm tries again.
      read: (_, { level }) =>
        level === 'info'
          ? undefined
          : {
              key: 'token',
              headline: 'The join token has expired, or is of another cluster',
              command: shell`kubeadm token list`,
            },
    },
    {
      pattern: /Exiting due to (?<code>[A-Z][A-Z\d_]{2,60}): (?<why>.{1,1000})/,
      example: [
        klog('W', 'X Exiting due to GUEST_START: no healthy API server'),
        'minikube gave up (GUEST_START): no healthy API server',
      ],
      upstream: 'minikube: pkg/minikube/exit/exit.go',
      read: ({ code, why = '' }) => ({
        key: `minikube ${code}`,
        headline: `minikube gave up (${code}): ${why}`,
        needs: OF_THE_NODE.test(why.slice(0, 300)) ? [API_SERVER, KUBELET, RUNTIME] : [],
        severity: 'error',
        finality: 'exit',
      }),
    },
    {
      pattern:
        /^✗ (?<step>Ensuring node image|Preparing nodes|Writing configuration|Starting control-plane|Installing (?:CNI|StorageClass)|Joining [a-z -]{1,30}nodes)/,
      example: [
        lines('$ kubectl get nodes', ' ✗ Preparing nodes 📦'),
        'kind could not create the cluster, at the step "Preparing nodes"',
      ],
      secondary: true,
      read: ({ step }) => ({
        key: 'kind',
        counter: 'step',
        headline: `kind could not create the cluster, at the step "${step}"`,
      }),
    },
    {
      pattern: /ERROR: failed to create cluster: (?<why>.{1,600})/,
      example: [
        lines(
          '$ kind create cluster',
          'Installing kubeadm',
          'ERROR: failed to create cluster: failed to init node with kubeadm: command "docker exec n1 kubeadm init" failed with error: exit status 1',
          '$ kubectl get nodes',
        ),
        'kind could not create the cluster: failed to init node with kubeadm',
      ],
      upstream: 'kind: pkg/cmd/kind/create/cluster/createcluster.go',
      read: ({ why = '' }) => ({
        key: 'kind',
        headline: `kind could not create the cluster: ${why.replace(/: command ".{0,600}/, '')}`,
        needs: [KUBELET, API_SERVER, RUNTIME],
        severity: 'error',
        finality: 'result',
      }),
    },
  ],
});

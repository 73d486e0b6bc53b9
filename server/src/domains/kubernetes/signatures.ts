// The patterns by which Kubernetes' text is recognised, laid out again after a paste, and coloured.
import { anyOf, type Signature } from '../../core/signatures';
import type { DomainSyntax } from '../../core/syntax';
import { type Layout, label } from '../../core/wrappers/collapsed';
import type { Accents, Signs } from '../domain';
import { AGE, DESCRIBE_LINE, HELM_RELEASE, HELM_ROW, KUBE_TOOL_ERROR, MINIKUBE_STATUS, TABLE_HEADER } from './kubectl';

// I1225 03:50:27.253886   13006 round_trippers.go:553] message
const KLOG_HEADER =
  /(?<level>[IWEF])(?<stamp>\d{4} {1,3}\d\d:\d\d:\d\d\.\d{1,9}) {1,12}(?<pid>\d{1,10}) {1,3}(?<caller>[^\s:\]]{1,200}:\d{1,7})\] ?/;

// {"ts":1739279140015.711,"caller":"kubelet/kubelet.go:2407","msg":"SyncLoop ADD","v":2}
const KLOG_JSON_START = /\{"ts": ?\d{10,13}(?:\.\d{1,12})?, ?"(?:caller|logger|msg|v)":/;

export const KLOG_SIGNATURES: readonly Signature[] = [
  { name: 'klog', pattern: KLOG_HEADER, initials: 'IWEF', hint: /[\dA-Z ]\]/, splitsPastes: true },
  { name: 'klog-json', pattern: KLOG_JSON_START, initials: '{', hint: /"ts":/ },
];

// A pod's status in YAML, the kubelet's best-known words, a command in a prompt of any shape
const KUBERNETES_WORDING =
  /[Rr]eason"?: +"?(?:(?:CrashLoop|ImagePull)BackOff|OOMKilled)|[Bb]ack-off \S{0,12} ?(?:restarting failed|pulling image)|Failed to pull image "|\bkubectl(?: -\S{1,80}){0,4} (?:logs|get|describe|apply) /;

// The heading of `systemctl status`
const STATUS_HEADING = /\b(?:kubelet|k3s|rke2-\w{1,9})\.service - /;

export const KUBERNETES_SIGNS: Signs = {
  vocabulary:
    /\b(?:kube(?:let|ctl|adm|config|rnetes\b|-[a-z]{3})|k3s\b|k0s\b|rke2\b|k8s\b|minikube|containerd|crio\b|etcd|helm\b|openshift|coredns|plugin\/errors|cert-manager|tiller\b|calico|cilium|flannel|eksctl|kops\b|kustomiz|controller-runtime|worker count"|Reconciler error|(?:CrashLoop|ImagePull)BackOff)/i,
  // An operator may never name Kubernetes.
  hints: [
    /reconcil/i,
    /namespace"?[=:]|\bin namespace [\w"'-]{1,63}(?<!std)(?:[\s",]|$)/i,
    /\bpods?\b/i,
    /(?:stateful|daemon|replica)set\b|configmap|\bCRDs?\b|customresource|\bPVCs?\b|finalizer/i,
    /\w-operator\b|\boperator-sdk|\bleader (?:election|lease)|the leader\b/i,
    /\.svc(?:\.cluster\.local|:\d)/,
  ],
  certain: [KLOG_HEADER, KLOG_JSON_START, TABLE_HEADER, DESCRIBE_LINE, KUBE_TOOL_ERROR, HELM_RELEASE],
  proves: ({ family, format }, line) =>
    family === 'klog' ||
    KUBERNETES_WORDING.test(line) ||
    [HELM_RELEASE, HELM_ROW, MINIKUBE_STATUS, STATUS_HEADING].some((sign) => sign.test(line)) ||
    (format === 'tool' && KUBE_TOOL_ERROR.test(line)),
};

export const KUBERNETES_PHRASES: DomainSyntax['phrases'] = {
  commands: /kubectl|oc|helm|kubeadm/,
  failures: new RegExp(
    anyOf([
      KUBE_TOOL_ERROR,
      /\[preflight\] Some fatal errors|Unfortunately, an error has occurred|Phase: {1,20}Failed$/,
      /(?:\[kubelet-check\] )?It seems like the kubelet isn't running/,
    ]),
  ),
  outputs: new RegExp(anyOf([/Name:\s{1,30}[\w.-]{1,253}\s*$/, TABLE_HEADER])),
};

const PROMPT = String.raw`\[?[\w.-]{1,40}@[\w.-]{1,80}[ :][^\s\]]{1,200}\]?[#$]`;

export const DESCRIBE_LAYOUT: Layout = {
  proof: new RegExp(
    String.raw`\bName: \S{1,253} (?:Namespace|Roles?): | (?:${DESCRIBE_LINE.source}).{1,300}(?:Mounts|Volumes|Warning|Normal)\b`,
  ),
  starts: [
    [0, PROMPT],
    [0, String.raw`Name:(?= \S{1,253} (?:Namespace|Roles?):)`],
    [0, label('Namespace|Roles?|Priority|Priority Class Name|Service Account|Node|Start Time|Labels|Annotations')],
    [0, label('Status|IPs?|Controllers|Controlled By|Created By|Init Containers|Containers|Conditions|Volumes')],
    [0, label('QoS Class|Node-Selectors|Tolerations|Events')],
    [0, label('CreationTimestamp|Taints|Unschedulable|Addresses|Capacity|Allocatable|System Info')],
    [2, String.raw`[a-z\d][a-z\d.-]{0,62}:(?= (?:Container ID|Image|Type):)`],
    [4, label('Container ID|Image ID|Image|Host Ports?|Ports?|Command|Args|Last State|State|Ready|Restart Count')],
    [4, label('Limits|Requests|Liveness|Readiness|Startup|Environment Variables|Environment|Volume Mounts|Mounts')],
    [4, label('Type|Path|SecretName')],
    [6, label('Reason|Message|Exit Code|Signal|Started|Finished')],
    [2, '(?:Type (?:Status|Reason)|FirstSeen LastSeen) |-{4,9}(?: -{3,13}){3,7}'],
    [
      2,
      String.raw`(?:[A-Z]\w{2,40}(?:Pressure|Ready|Unavailable|Scheduled|Containers)|Initialized|Ready) (?:True|False|Unknown)\b`,
    ],
    [2, String.raw`${AGE} ${AGE} \d{1,9} |(?:Normal|Warning) [A-Z]\w{1,60} (?=${AGE} )`],
  ],
};

export const TABLE_LAYOUT: Layout = {
  proof: new RegExp(String.raw`(?:${TABLE_HEADER.source}).{1,400}? (?:\d{1,3}/\d{1,3}|Normal|Warning) `),
  starts: [
    [0, TABLE_HEADER.source],
    [0, String.raw`[a-z\d][a-z\d.-]{0,252}(?= \d{1,3}/\d{1,3} [A-Z])|${AGE}(?= (?:Normal|Warning) )`],
  ],
};

// Back-off restarting failed container
const BACK_OFF = /\b(?<logWarning>[Bb]ack-off|CrashLoopBackOff|ImagePullBackOff)\b/dg;

//     Restart Count:  6
export const DESCRIBE_KEY = /^\s{0,20}(?<logKey>[A-Z][\w -]{0,30}:)(?=\s|$)/dg;

export const KUBERNETES_ACCENTS: Accents = {
  record: [
    // E0105 10:00:01.000000    4021 kubelet.go:1905]
    /(?:(?<logError>[EF]\d{4})|(?<logWarning>W\d{4})|(?<logInfo>I\d{4}))\s(?<comment>\d\d:\d\d:\d\d\.\d{1,9}\s{1,8}\d{1,10}\s[^\s\]]{1,120}\])/dg,
    BACK_OFF,
  ],
  output: [
    // Reason: OOMKilled    5m  Warning  Failed  pod/web-1
    /\b(?<logError>OOMKilled|ErrImagePull|Evicted)\b|(?<=^|\s)(?<logWarning>Warning)(?=\s{1,12}[A-Z])/dg,
    BACK_OFF,
  ],
};

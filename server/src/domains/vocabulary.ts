const KUBERNETES = String.raw`kube(?:let|ctl|adm|config|rnetes\b|-[a-z]{3})|k3s\b|k0s\b|rke2\b|k8s\b|minikube|containerd|crio\b|etcd|helm\b|openshift|coredns|plugin/errors|cert-manager|tiller\b|calico|cilium|flannel|eksctl|kops\b|kustomiz|controller-runtime|worker count"|Reconciler error|(?:CrashLoop|ImagePull)BackOff`;
const SALT = String.raw`salt(?:env|stack|util|req|[-./:]\S| (?:master|['"*-]|\S+ \w+\.\w))|minions?\b|sls\b|pillar|highstate|(?:Running|Executing|Completed) state |Master hostname|failed with return code: |Executing command ['[]`;
const WORDS = new RegExp(String.raw`\b(?:${KUBERNETES}|${SALT})`, 'i');

/** Enough to place a line. */
const READ_CHARACTERS = 1000;

/**
 * Whether a line speaks of Kubernetes or Salt. Many programs write logrus, systemd or `[INFO    ]` lines; such a log is
 * ours only when it does.
 */
export function mentionsInfrastructure(text: string): boolean {
  return WORDS.test(text.slice(0, READ_CHARACTERS));
}

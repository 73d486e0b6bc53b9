import { harmless, tableOf } from '../../message-table';

export const KUBEADM_MESSAGES = tableOf('kubernetes', [
  harmless('cmd/kubeadm/app/componentconfigs', 'kubeadm remarks on its configuration, and uses it as given.', [
    'W {WARNING: kubeadm }cannot validate {kubelet config - }no validator is available',
    'W {WARNING: }kubeadm cannot validate component configs for API groups',
    'W The recommended value for {"clusterDNS" in "KubeletConfiguration"} is:',
    'W the default kube-apiserver authorization-mode is',
    'W {[preflight] WARNING: JoinControlPane.}controlPlane settings will be ignored',
    'W Usage of CRI endpoints without URL scheme',
    'W detected that the sandbox image {"pause:3.8" }of the container runtime is inconsistent',
  ]),
  harmless('cmd/kubeadm/app/util/version.go', 'kubeadm installs its own version where it cannot ask for the latest.', [
    'W could not fetch a Kubernetes version from the internet',
    'W falling back to the local client version',
    'W could not find officially supported version of etcd',
  ]),
  harmless(
    'cmd/kubeadm/app/preflight/checks.go',
    'A preflight check remarks on something that kubeadm can do without.',
    [
      'W Service-{Kubelet: kubelet} service is not enabled',
      'W SystemVerification:{ this Docker version} is not on the list of validated versions',
      'W SystemVerification:{ }failed to parse kernel config',
      'W SystemVerification:{ }missing optional cgroups',
    ],
  ),
]);

import type { KnownMessage } from '../../../problems/known-message';
import { API_SERVER_MESSAGES } from './api-server';
import { CADVISOR_MESSAGES } from './cadvisor';
import { CLIENT_GO_MESSAGES } from './client-go';
import { CONTAINERD_MESSAGES } from './containerd';
import { CONTROLLER_MANAGER_MESSAGES } from './controller-manager';
import { CONTROLLER_RUNTIME_MESSAGES } from './controller-runtime';
import { COREDNS_MESSAGES } from './coredns';
import { CRI_O_MESSAGES } from './cri-o';
import { CRI_DOCKERD_MESSAGES, DOCKER_MESSAGES } from './docker';
import { ETCD_MESSAGES } from './etcd';
import { K3S_MESSAGES } from './k3s';
import { KUBE_PROXY_MESSAGES } from './kube-proxy';
import { KUBEADM_MESSAGES } from './kubeadm';
import { KUBELET_MESSAGES } from './kubelet';
import { DASHBOARD_MESSAGES, MINIKUBE_MESSAGES } from './minikube';
import { OPENSHIFT_MESSAGES } from './openshift';
import { SCHEDULER_MESSAGES } from './scheduler';

/** The first entry that fits counts, so the libraries that all programs share come last. */
export const KUBERNETES_MESSAGES: readonly KnownMessage[] = [
  ...KUBELET_MESSAGES,
  ...CADVISOR_MESSAGES,
  ...API_SERVER_MESSAGES,
  ...CONTROLLER_MANAGER_MESSAGES,
  ...SCHEDULER_MESSAGES,
  ...KUBE_PROXY_MESSAGES,
  ...ETCD_MESSAGES,
  ...CONTAINERD_MESSAGES,
  ...CRI_O_MESSAGES,
  ...CRI_DOCKERD_MESSAGES,
  ...DOCKER_MESSAGES,
  ...COREDNS_MESSAGES,
  ...KUBEADM_MESSAGES,
  ...MINIKUBE_MESSAGES,
  ...DASHBOARD_MESSAGES,
  ...K3S_MESSAGES,
  ...OPENSHIFT_MESSAGES,
  ...CONTROLLER_RUNTIME_MESSAGES,
  ...CLIENT_GO_MESSAGES,
];

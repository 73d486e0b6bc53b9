import type { Service } from '../../problems/dependencies';
import { serviceSubject } from '../../problems/dependencies';

const etcd: Service = { name: 'etcd', endpoints: /:(?:2379|2380|2381|12379)$/, programs: /^etcd\b(?!-operator)/ };
const apiServer: Service = {
  name: 'the API server',
  // In a pod it is the first address of the service network.
  endpoints: /:(?:6443|8443|16443)$|^(?:10\.\d{1,3}|172\.\d\d)\.\d{1,3}\.1:443$|^kubernetes\.default\b/,
  programs: /^(?:snap\.)?(?:kube-|microk8s\.daemon-)apiserver\b(?!-operator|-check|-cert|-insecure)/,
  needs: [etcd],
};
const runtime: Service = {
  name: 'the container runtime',
  endpoints: /(?:containerd|crio|docker|dockershim|cri-dockerd)\.sock$/,
  programs: /^(?:containerd|cri-?o|dockerd?|cri-dockerd?)(?:\.service)?$/,
};
const networkPlugin: Service = {
  name: 'the network plugin',
  programs: /^(?:calico-node|kube-flannel|cilium-agent|kindnet-cni|aws-node)$/,
  needs: [apiServer],
};
const kubelet: Service = {
  name: 'the kubelet',
  endpoints: /:(?:10248|10250)$/,
  programs: /^(?:snap\.)?kubelet\b/,
  needs: [runtime, apiServer],
};
const controllerManager: Service = {
  name: 'the controller manager',
  endpoints: /:(?:10252|10257)$/,
  programs: /kube-controller-manager\b(?!-operator)/,
  needs: [apiServer],
};
const scheduler: Service = {
  name: 'the scheduler',
  endpoints: /:(?:10251|10259)$/,
  programs: /kube-scheduler\b(?!-operator)/,
  needs: [apiServer],
};

export const KUBERNETES_SERVICES: readonly Service[] = [
  etcd,
  apiServer,
  runtime,
  networkPlugin,
  kubelet,
  controllerManager,
  scheduler,
];

export const ETCD = serviceSubject(etcd);
export const API_SERVER = serviceSubject(apiServer);
export const RUNTIME = serviceSubject(runtime);
export const NETWORK_PLUGIN = serviceSubject(networkPlugin);
export const KUBELET = serviceSubject(kubelet);

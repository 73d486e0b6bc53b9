import type { Service } from '../../problems/dependencies';
import { serviceSubject } from '../../problems/dependencies';
import { working } from '../../problems/health';
import type { Operation } from '../../problems/subject';
import { operation, processOf } from '../../problems/subject';

const etcd: Service = {
  name: 'etcd',
  endpoints: /:\d?23(?:79|80|81)$/,
  programs: /^etcd\b(?!-operator)/,
  // A static pod is named after its node. OpenShift 3 has `master-etcd`, `master-api` and `master-controllers`.
  paths: /^(?:kube-system\/)?(?:master-)?etcd-(?!operator)[^/]+$/,
};
const apiServer: Service = {
  name: 'the API server',
  // In a pod it is the first address of the service network.
  endpoints: /:(?:6443|8443|16443)$|^(?:10\.\d{1,3}|172\.\d\d)\.\d{1,3}\.1:443$|^kubernetes\.default\b/,
  programs: /^(?:snap\.)?(?:kube-|microk8s\.daemon-)apiserver\b(?!-operator|-check|-cert|-insecure)/,
  paths: /^(?:kube-system\/)?(?:master-api|kube-apiserver)-(?!operator)[^/]+(?:\/api)?$/,
  needs: [etcd],
};
const runtime: Service = {
  name: 'the container runtime',
  endpoints: /(?:containerd|crio|docker|dockershim|cri-dockerd)\.sock$/,
  programs: /^(?:containerd|cri-?o|dockerd?|cri-dockerd?)(?:\.service)?$/,
};
const networkPlugin: Service = {
  name: 'the network plugin',
  programs:
    /^(?:calico-node|kube-flannel|cilium-agent|kindnet-cni|aws-node|weave|kube-router|antrea-agent|ovnkube-node)$/,
  paths: /^(?:[\w-]+\/)?(?:calico-node|kube-flannel-ds|cilium|kindnet|aws-node|weave-net|canal)-\w{5}$/,
  needs: [apiServer],
};
const kubelet: Service = {
  name: 'the kubelet',
  endpoints: /:(?:10248|10250)$/,
  programs: /^(?:snap\.)?kubelet\b|^(?:hyperkube|kubenswrapper)$/,
  needs: [runtime, apiServer],
};
const controllerManager: Service = {
  name: 'the controller manager',
  endpoints: /:(?:10252|10257)$/,
  programs: /kube-controller-manager\b(?!-operator)/,
  paths: /^(?:kube-system\/)?(?:master-controllers|kube-controller-manager)-(?!operator)[^/]+(?:\/controllers)?$/,
  needs: [apiServer],
};
const scheduler: Service = {
  name: 'the scheduler',
  endpoints: /:(?:10251|10259)$/,
  programs: /kube-scheduler\b(?!-operator)/,
  needs: [apiServer],
};

const nameServer: Service = {
  name: 'the name server',
  endpoints: /:53$/,
  programs: /^(?:coredns|kube-?dns)$/,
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
  nameServer,
];

/** The service that listens there, going by the port or the socket. */
export function serviceAt(endpoint: string): Service | undefined {
  return KUBERNETES_SERVICES.find(({ endpoints }) => endpoints?.test(endpoint));
}

/** One process may be cut off from the API server while others are not. */
export function reachingApiServer(record: { readonly source: string }): Operation {
  return operation('reach the API server', processOf(record));
}

/** What any request that was served shows. */
export function served(record: { readonly source: string }): Operation[] {
  return [reachingApiServer(record), working(API_SERVER), working(ETCD)];
}

export const ETCD = serviceSubject(etcd);
export const API_SERVER = serviceSubject(apiServer);
export const RUNTIME = serviceSubject(runtime);
export const NETWORK_PLUGIN = serviceSubject(networkPlugin);
export const SCHEDULER = serviceSubject(scheduler);
export const KUBELET = serviceSubject(kubelet);

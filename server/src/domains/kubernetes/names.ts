// How controllers name what they make. Generated parts have no vowels.

import type { Maybe } from '../../problems/rule';

/** The hash of the pod template, by which a Deployment names a ReplicaSet:  web-5f888c64f6 */
const TEMPLATE_HASH = String.raw`-[bcdf\d]{6,10}`;
export const RANDOM_SUFFIX = '-[bcdf-hj-np-tv-xz24-9]{5}';

const REPLICA_SET = new RegExp(`${TEMPLATE_HASH}$`);
const POD_OF_DEPLOYMENT = new RegExp(`${TEMPLATE_HASH}${RANDOM_SUFFIX}$`);
// web-5f888c64f6-pfn4h   fluent-bit-x7k2p   db-0
const REPLICA = new RegExp(String.raw`(?:${TEMPLATE_HASH})?${RANDOM_SUFFIX}$|-\d{1,3}$`);

/** The name that a pod shares with the other replicas of its workload. */
export function workloadOf(pod: Maybe<string>): string | null {
  return pod ? pod.replace(REPLICA, '') : null;
}

/** The name of a ReplicaSet's Deployment; any other name stays as it is. */
export const deploymentOf = (replicaSet: string): string => replicaSet.replace(REPLICA_SET, '');

export const isOfDeployment = (pod: Maybe<string>): boolean => POD_OF_DEPLOYMENT.test(pod ?? '');

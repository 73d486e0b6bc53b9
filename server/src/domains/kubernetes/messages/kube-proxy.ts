import { atStartUp, harmless, optional, ready, starting, tableOf } from '../../message-table';

export const KUBE_PROXY_MESSAGES = tableOf('kubernetes', [
  optional(
    'pkg/util/iptables/iptables.go',
    'Rules that another program flushes would be restored only at the next full sync.',
    ['E Could not set up iptables canary'],
  ),
  optional(
    'pkg/proxy/iptables/proxier.go',
    'The port is opened only so that nothing else takes it. Traffic goes by the rules.',
    ["E can't open port, skipping it"],
  ),
  optional('pkg/util/iptables/iptables.go', 'The rules for IPv6 cannot be set, which matters only where pods use it.', [
    "E {Failed to ensure a chain: }can't initialize ip6tables table",
    'E {Failed to execute iptables-restore: exit status 2: }ip6tables-restore v{1.8.9}',
  ]),
  starting('cmd/kube-proxy/app', 'kube-proxy starts.', ['I Using iptables proxy$']),
  ready('pkg/proxy/config/config.go', 'kube-proxy has read the services.', ['I Caches are synced for service config']),
  harmless('cmd/kube-proxy/app', 'kube-proxy uses its default for a setting that was left out.', [
    'E Kube-proxy configuration may be incomplete or incorrect: nodePortAddresses is unset',
    'W Unknown proxy mode{ "", }assuming iptables proxy',
    'W {Flag proxy-mode="" }unknown, assuming iptables proxy',
    'W detect-local-mode set to ClusterCIDR, but no {IPv6 }cluster CIDR',
    'W clusterCIDR not specified, unable to distinguish between internal and external traffic',
    'W IPVS scheduler not specified, use rr by default',
  ]),
  harmless('pkg/proxy/nftables/proxier.go', 'kube-proxy clears the rules of modes that it does not use.', [
    'E Error cleaning up nftables rules',
  ]),
  harmless('pkg/proxy/ipvs/proxier.go', 'The module may be built into the kernel, or not be needed.', [
    'W Failed to load kernel module {ip_vs }with modprobe',
    'W Failed to read file {/lib/modules/modules.builtin. }You can ignore this message',
  ]),
  atStartUp('cmd/kube-proxy/app', 'The node is not registered yet.', [
    'E Failed to retrieve node info: nodes "{n1}" not found',
  ]),
]);

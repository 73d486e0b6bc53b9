// What a kubelet needs of its node before it can run pods.

import { working } from '../../../problems/health';
import { shell } from '../../../problems/shell';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';
import { isOfDeployment } from '../names';
import { NETWORK_PLUGIN, RUNTIME, served } from '../services';
import { REPLICATING, startingPod } from '../subjects';
import { podIn } from './pod';

const OF_THE_RUNTIME = { fails: working(RUNTIME), needs: [RUNTIME], severity: 'error' } as const;
const ASK_THE_RUNTIME = shell`crictl info`;

export const runtimeDown = ruleOfWordings({
  code: 'kube.runtime-down',
  meaning:
    'The kubelet cannot work with the container runtime, so the node is not ready and no pod starts or stops. Read the journal of containerd, CRI-O or Docker on that node, and check its load and disk.',
  ignores: [klog('E', '"Skipping pod synchronization" err="PLEG is not healthy: pleg has yet to be successful"')],
  wordings: [
    {
      pattern: /container runtime is down/,
      example: [
        klog('E', '"Skipping pod synchronization" err="container runtime is down"'),
        'The container runtime is down',
      ],
      upstream: 'kubelet: pkg/kubelet/runtime.go',
      read: () => ({ ...OF_THE_RUNTIME, headline: 'The container runtime is down', command: ASK_THE_RUNTIME }),
    },
    {
      pattern:
        /PLEG is not healthy: pleg was last seen active (?<age>(?:\d{1,3}h)?(?:\d{1,2}m)?\d{1,2})(?:\.\d{1,9})?s ago/,
      example: [
        klog(
          'I',
          'skipping pod synchronization - PLEG is not healthy: pleg was last seen active 3m5.1s ago; threshold is 3m0s',
        ),
        'The container runtime has not listed its containers for 3m5s: PLEG is not healthy',
      ],
      upstream: 'kubelet: pkg/kubelet/pleg/generic.go',
      read: ({ age }) => ({
        ...OF_THE_RUNTIME,
        headline: `The container runtime has not listed its containers for ${age}s: PLEG is not healthy`,
        command: shell`crictl ps -a`,
      }),
    },
    {
      pattern: /unknown service (?<api>runtime\.v1\w{0,10}\.RuntimeService)/,
      example: [
        klog(
          'E',
          'failed to run Kubelet: rpc error: code = Unimplemented desc = unknown service runtime.v1.RuntimeService',
        ),
        'The container runtime does not serve runtime.v1.RuntimeService: its CRI plugin is off, or of another version',
      ],
      read: ({ api }) => ({
        ...OF_THE_RUNTIME,
        headline: `The container runtime does not serve ${api}: its CRI plugin is off, or of another version`,
        command: ASK_THE_RUNTIME,
      }),
    },
    {
      pattern: /Cannot connect to the Docker daemon at (?<socket>\S{1,200}?)\.? Is the/,
      example: [
        klog('E', 'Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?'),
        'Docker does not answer at unix:///var/run/docker.sock',
      ],
      read: ({ socket }) => ({
        fails: working(RUNTIME),
        headline: `Docker does not answer at ${socket}`,
        command: shell`systemctl status docker`,
      }),
    },
  ],
  successes: [
    {
      // Since 1.26, once for each pod, when the API server shows that all its containers have started
      pattern: /^Observed pod startup duration/,
      read(_, statement) {
        const name = podIn(statement, '');
        const made = isOfDeployment(name.pod) ? [REPLICATING] : [];
        return [startingPod(name), ...made, working(RUNTIME), working(NETWORK_PLUGIN), ...served(statement.record)];
      },
    },
  ],
});

export const networkPluginDown = ruleOfWordings({
  code: 'kube.network-plugin',
  meaning:
    "Until a network plugin has put its configuration in /etc/cni/net.d, the node is not ready and only pods on the host's network start. That is usual while a node joins; if it lasts, check that a plugin is installed and that its pod runs.",
  ignores: [klog('I', 'Using CNI configuration file /etc/cni/net.d/10-pods.conflist')],
  wordings: [
    {
      pattern:
        /(?<cause>[Nn]o (?:network config|networks|valid networks) found in [\w/.-]{1,200}|No CNI configuration file in [\w/.-]{1,200}\w|cni plugin not initialized|cni config uninitialized)/,
      example: [
        klog('W', 'Unable to update cni config: no networks found in /etc/cni/net.d'),
        'The network plugin is not ready: no networks found in /etc/cni/net.d',
      ],
      upstream: 'containerd: go-cni/errors.go; CRI-O: ocicni/pkg/ocicni/ocicni.go',
      read: ({ cause }) => ({ fails: working(NETWORK_PLUGIN), headline: `The network plugin is not ready: ${cause}` }),
    },
    {
      pattern: /[Cc]ontainer runtime network not ready|NetworkPluginNotReady/,
      example: [
        klog(
          'E',
          '"Container runtime network not ready" networkReady="NetworkReady=false message:plugin returns error: no config"',
        ),
        'The network plugin is not ready: no config',
      ],
      upstream: 'kubelet: pkg/kubelet/kubelet.go',
      secondary: true,
      read(_, { record, text }) {
        const cause = /returns error: (?<cause>.{1,200})/.exec(record.field('networkReady') ?? text)?.groups?.cause;
        return {
          fails: working(NETWORK_PLUGIN),
          headline: `The network plugin is not ready${cause ? `: ${cause}` : ''}`,
        };
      },
    },
  ],
});

import { working } from '../../../problems/health';
import type { Statement } from '../../../problems/statement';
import type { Reading } from '../../../problems/wordings';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';
import { API_SERVER, ETCD, reachingApiServer, served } from '../services';
import { transportErrorIn } from '../transport';

/** A failure to reach the API server at all is that server's problem; and a denial, a conflict or a missing object is its own. */
function unreported(
  key: string,
  what: string,
  error: string | undefined,
  { text, record }: Statement,
): Reading | undefined {
  if (transportErrorIn(text) || /is forbidden|cannot be fulfilled|" not found/.test(text)) return undefined;
  return {
    key,
    headline: `${what}${error ? `: ${error}` : ''}`,
    fails: reachingApiServer(record),
    blocks: [working(API_SERVER)],
    needs: [API_SERVER, ETCD],
  };
}

export const heartbeatFailed = ruleOfWordings({
  code: 'kube.heartbeat',
  meaning:
    'A kubelet shows that its node is alive by a lease and a status, and a controller that it leads by a lease. Without them the node is marked not ready within a minute, and the controller exits. Look at the API server and etcd at this time.',
  ignores: [
    klog(
      'E',
      'Failed to update lease: Put "https://192.0.2.1:6443/apis": dial tcp 192.0.2.1:6443: connect: connection refused',
    ),
  ],
  wordings: [
    {
      pattern: /^[Ff]ailed to (?:update|ensure) (?:node )?lease[^:]{0,80}(?:: (?<error>.{1,400}))?/,
      example: [
        klog('E', '"Failed to update lease" err="Timeout: request did not complete"'),
        'A lease cannot be renewed: Timeout: request did not complete',
      ],
      upstream: 'component-helpers: apimachinery/lease/controller.go',
      read: ({ error }, statement) => unreported('lease', 'A lease cannot be renewed', error, statement),
    },
    {
      pattern:
        /^(?:Failed to update lock|[Ee]rror retrieving (?:resource|lease) lock)[^:]{0,320}(?:: (?<error>.{1,400}))?/,
      example: [
        klog('E', 'error retrieving resource lock ops/tuner: the server is shutting down'),
        'A leader lease cannot be read or renewed: the server is shutting down',
      ],
      upstream: 'client-go: tools/leaderelection/leaderelection.go',
      read: ({ error }, statement) => unreported('lock', 'A leader lease cannot be read or renewed', error, statement),
    },
    {
      pattern: /^(?:Error updating|Unable to update) node status[^:]{0,20}(?:: (?<error>.{1,4000}))?/,
      example: [
        klog('E', 'Unable to update node status: update node status exceeds retry count'),
        "The kubelet cannot report its node's status: update node status exceeds retry count",
      ],
      upstream: 'kubelet: pkg/kubelet/kubelet_node_status.go',
      read: ({ error }, statement) =>
        unreported('status', "The kubelet cannot report its node's status", error?.split(': ').at(-1), statement),
    },
  ],
  successes: [{ pattern: /^Successfully registered node/, read: (_, { record }) => served(record) }],
});

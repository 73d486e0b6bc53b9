import { errorOf } from '../../../core/records/record';
import { working } from '../../../problems/health';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Statement } from '../../../problems/statement';
import type { Operation } from '../../../problems/subject';
import { operation, processOf, subjectOf } from '../../../problems/subject';
import type { Reading } from '../../../problems/wordings';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog, lines } from '../../examples';
import { API_SERVER, ETCD, reachingApiServer, served } from '../services';
import { transportErrorIn } from '../transport';

interface Facts {
  readonly lease?: Maybe<string>;
  readonly cause?: Maybe<string>;
}

const LOST =
  /[Ff]ailed to renew lease(?: (?<lease>[\w.-]+\/[\w.-]+))?(?:: (?<cause>.*))?|[Ll]eader ?election lost|^stopped leading|lost (?:master|leadership|leader election)/;
const HELD = /^[Ss]uccessfully (?:acquired|renewed) lease(?: (?<lease>\S+))?/;

export const leaseLost = defineRule<Facts>({
  code: 'kube.lease-lost',
  meaning:
    'The process could not renew its leader lease in time, and exits so that another replica can lead. The usual cause is a slow or unreachable API server or etcd just before.',
  patterns: [LOST, HELD],
  matches: [
    [
      lines(
        klog('I', 'failed to renew lease kube-system/kube-scheduler: context deadline exceeded'),
        klog('F', 'leaderelection lost'),
      ),
      'Lost the leader lease kube-system/kube-scheduler: context deadline exceeded',
    ],
  ],
  ignores: [klog('I', 'failed to acquire lease ops/tuner-lock')],
  on: {
    statement(statement, report) {
      const { text, record } = statement;
      const holding = (lease: Maybe<string>): Operation =>
        operation('be held', subjectOf('lease', lease, processOf(record)));
      const held = HELD.exec(text);
      const heldLease = held && (held.groups?.lease ?? record.field('lock'));
      for (const won of held ? [null, heldLease] : []) report.succeed(holding(won), statement.evidence());
      if (held && /acquired/.test(text))
        for (const worked of served(record)) report.succeed(worked, statement.evidence());
      const lost = LOST.exec(text);
      if (!lost) return false;
      const facts = { lease: lost.groups?.lease ?? record.field('lock'), cause: lost.groups?.cause ?? errorOf(record) };
      // The fatal record that follows does not name the lease.
      report.add(sighting(statement), {
        facts,
        fails: holding(facts.lease),
        needs: [API_SERVER, ETCD],
        finality: 'exit',
      });
      return true;
    },
  },
  describe: ({ lease, cause }) => ({
    headline: `Lost the leader lease${lease ? ` ${lease}` : ''}${cause ? `: ${cause}` : ''}`,
    command: shell`kubectl get lease -n ${lease?.split('/')[0]} ${lease?.split('/')[1]} -o yaml`,
  }),
});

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

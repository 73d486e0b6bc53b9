import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { klog, lines } from '../../examples';

interface Facts {
  readonly lease?: Maybe<string>;
  readonly cause?: Maybe<string>;
}

const LOST =
  /[Ff]ailed to renew lease(?: (?<lease>[\w.-]+\/[\w.-]+))?(?:: (?<cause>.*))?|leader ?election lost|lost (?:master|leadership|leader election)/;
const HELD = /^[Ss]uccessfully (?:acquired|renewed) lease(?: (?<lease>\S+))?/;

export const leaseLost = defineRule<Facts>({
  code: 'kube.lease-lost',
  meaning:
    'The process could not renew its leader lease in time, and exits so that another replica can lead. The usual cause is a slow or unreachable API server or etcd just before.',
  cues: ['renew lease', 'election lost', 'lost master', 'lost leader', 'acquired lease', 'renewed lease'],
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
      const topic = `lease ${record.source}`;
      const held = HELD.exec(text);
      const heldLease = held && (held.groups?.lease ?? record.field('lock'));
      for (const won of held ? [topic, `${topic} ${heldLease}`] : []) report.succeed(won, statement.evidence());
      const lost = LOST.exec(text);
      if (!lost) return false;
      const facts = { lease: lost.groups?.lease ?? record.field('lock'), cause: lost.groups?.cause };
      // The fatal record that follows does not name the lease.
      const key = facts.lease ? `${topic} ${facts.lease}` : topic;
      report.add({
        facts,
        ...sighting(statement),
        key,
        hosts: [topic],
        joins: facts.lease ? undefined : topic,
        awaits: [key],
      });
      return true;
    },
  },
  describe: ({ lease, cause }) => ({
    headline: `Lost the leader lease${lease ? ` ${lease}` : ''}${cause ? `: ${cause}` : ''}`,
    command: shell`kubectl get lease -n ${lease?.split('/')[0]} ${lease?.split('/')[1]} -o yaml`,
  }),
});

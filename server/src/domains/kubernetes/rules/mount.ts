import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { operation, subjectOf } from '../../../problems/subject';
import { klog } from '../../examples';
import type { PodFacts } from '../subjects';
import { podSubject, running } from '../subjects';
import { describePod, podIn } from './pod';

interface Facts extends PodFacts {
  readonly volume: string;
  readonly cause?: Maybe<string>;
}

// MountVolume.SetUp failed for volume "rules" (UniqueName: "…") pod "pricing-1" (UID: "…") : configmap "rules" not found
const OPERATION =
  /\b(?:Mount|Attach|Map)Volume\.\w+ (?<result>failed|succeeded) for volume "(?<volume>[^"]{1,300})"(?<rest>.*)/s;
const POD = /\bpod "(?<pod>[\w.-]{1,253})"/;

export const mountFailed = defineRule<Facts>({
  code: 'kube.mount-failed',
  meaning:
    'The pod cannot start until the volume is mounted. Check that the ConfigMap, Secret or claim exists, and the log of the storage driver.',
  patterns: [OPERATION],
  matches: [
    [
      klog(
        'E',
        'No retries permitted until 08:14:41 (durationBeforeRetry 32s). Error: MountVolume.SetUp failed for volume "rules" (UniqueName: "a") pod "web-1" (UID: "b") : configmap "rules" not found',
      ),
      'Volume rules of pod web-1 cannot be mounted: configmap "rules" not found',
    ],
  ],
  ignores: [klog('I', 'MountVolume.SetUp succeeded for volume "rules" (UniqueName: "a") pod "web-1" (UID: "b")')],
  on: {
    statement(statement, report) {
      const { result, volume, rest = '' } = OPERATION.exec(statement.text)?.groups ?? {};
      if (!volume) return false;
      const named = podIn(statement, '');
      const pod = POD.exec(rest)?.groups?.pod ?? named.pod;
      const name = { pod, namespace: named.namespace };
      const mounting = operation('be mounted', subjectOf('volume', volume, podSubject(name)));
      if (result === 'succeeded') report.succeed(mounting, statement.evidence());
      else {
        const facts = {
          volume,
          pod,
          namespace: named.namespace,
          cause: rest.includes(' : ') ? rest.slice(rest.indexOf(' : ') + 3) : null,
        };
        report.add(sighting(statement), { facts, fails: mounting, blocks: [running(name)] });
      }
      return true;
    },
  },
  describe: (facts) => ({
    headline: `Volume ${facts.volume}${facts.pod ? ` of pod ${facts.pod}` : ''} cannot be mounted${facts.cause ? `: ${facts.cause}` : ''}`,
    command: describePod(facts),
  }),
});

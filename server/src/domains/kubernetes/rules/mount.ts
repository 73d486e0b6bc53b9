import { listOf } from '../../../core/text/phrases';
import type { Finding, Report } from '../../../problems/rule';
import { defineRule, type Maybe } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import type { Statement } from '../../../problems/statement';
import type { Operation } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import { klog } from '../../examples';
import { workloadOf } from '../names';
import type { PodFacts } from '../subjects';
import { podSubject, running, startingPod } from '../subjects';
import { describePod, podIn } from './pod';
import { affected, ofFirstPod, podPath } from './replicas';
import { runtimeErrorIn } from './runtime-error';

interface Facts extends PodFacts {
  readonly volume: string;
  readonly cause?: Maybe<string>;
}

// MountVolume.SetUp failed for volume "rules" (UniqueName: "…") pod "pricing-1" (UID: "…") : configmap "rules" not found
const OPERATION =
  /\b(?:Mount|Attach|Map)Volume\.\w+ (?<result>failed|succeeded) for volume "(?<volume>[^"]{1,300})"(?<rest>.*)/s;
const POD = /\bpod \\?"(?<pod>[\w.-]{1,253})\\?"/;

// After two minutes the kubelet says so too, without the reason.
const UNMOUNTED = /unmounted volumes=\[(?<volumes>[^\]]{1,300})/;
const MULTI_ATTACH =
  /^Multi-Attach error for volume "(?<volume>[^"]{1,300})".{0,600}?(?<cause>Volume is already.{1,200})/;
const NOT_ATTACHED =
  /(?<cause>Volume not attached according to node status|Volume has not been added to the list of VolumesInUse)[^"]{0,40} for volume \\?"(?<volume>[^"\\]{1,300})/;
const MISSING = /^(?:secret|configmap)s? "[^"]{1,253}" not found$/;

const mounting = (name: PodFacts, volume: string): Operation =>
  operation('be mounted', subjectOf('volume', volume, podSubject(name)));
const mountingAll = (name: PodFacts): Operation => operation('mount its volumes', podSubject(name));

function findingOf(name: PodFacts, volume: string, cause: string | undefined): Finding<Facts> {
  return {
    facts: { volume, cause, ...name },
    // The kubelet's own record does not name the namespace.
    key: cause && MISSING.test(cause) ? cause : `${workloadOf(name.pod)} ${volume}`,
    name: podPath(name),
    fails: mounting(name, volume),
    blocks: [running(name), startingPod(name), mountingAll(name)],
  };
}

/** Returns whether it is one of the failures that name no operation. */
function readOther(statement: Statement, report: Report<Facts>): boolean {
  const { text } = statement;
  const { pod, namespace } = podIn(statement, text);
  const name = { pod: pod ?? POD.exec(text)?.groups?.pod, namespace };
  const { volume, cause } = (MULTI_ATTACH.exec(text) ?? NOT_ATTACHED.exec(text))?.groups ?? {};
  if (volume) report.add(sighting(statement), findingOf(name, volume, cause));
  const volumes = UNMOUNTED.exec(text)?.groups?.volumes;
  if (volumes) {
    const finding = findingOf(name, listOf(volumes.split(' '), 2), undefined);
    report.add(sighting(statement), {
      ...finding,
      key: `all of ${finding.key}`,
      joins: mountingAll(name),
      secondary: true,
    });
  }
  return Boolean(volume ?? volumes);
}

export const mountFailed = defineRule<Facts>({
  code: 'kube.mount-failed',
  meaning:
    'The pod cannot start until the volume is mounted. Check that the ConfigMap, Secret or claim exists, and the log of the storage driver.',
  patterns: [OPERATION, UNMOUNTED, MULTI_ATTACH, NOT_ATTACHED],
  matches: [
    [
      klog(
        'E',
        'No retries permitted until 08:14:41 (durationBeforeRetry 32s). Error: MountVolume.SetUp failed for volume "rules" (UniqueName: "a") pod "web-1" (UID: "b") : configmap "rules" not found',
      ),
      'Volume rules of pod web-1 cannot be mounted: configmap "rules" not found',
    ],
    [
      klog(
        'E',
        'Error: Volume not attached according to node status for volume "pvc-1" (UniqueName: "a") pod "db-0" (UID: "b")',
      ),
      'Volume pvc-1 of pod db-0 cannot be mounted: Volume not attached according to node status',
    ],
  ],
  ignores: [klog('I', 'MountVolume.SetUp succeeded for volume "rules" (UniqueName: "a") pod "web-1" (UID: "b")')],
  on: {
    statement(statement, report) {
      const { result, volume, rest = '' } = OPERATION.exec(statement.text)?.groups ?? {};
      if (!volume) return readOther(statement, report);
      const named = podIn(statement, '');
      const pod = POD.exec(rest)?.groups?.pod ?? named.pod;
      const name = { pod, namespace: named.namespace };
      if (result === 'succeeded') report.succeed(mounting(name, volume), statement.evidence());
      else {
        const cause = rest.includes(' : ') ? runtimeErrorIn(rest.slice(rest.indexOf(' : ') + 3)) : undefined;
        report.add(sighting(statement), findingOf(name, volume, cause));
      }
      return true;
    },
  },
  merge: ofFirstPod,
  describe(facts, { names }) {
    const { title, first, detail } = affected(facts, names);
    const owner = first.pod ? ` of ${title.replace(/^P/, 'p')}` : '';
    return {
      headline: `Volume ${facts.volume}${owner} cannot be mounted${facts.cause ? `: ${facts.cause}` : ''}`,
      detail,
      command: describePod(first),
    };
  },
});

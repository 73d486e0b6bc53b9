import { listOf } from '../../../core/text/phrases';
import { defineRule, type Finding, type Maybe, type Report } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import type { Statement } from '../../../problems/statement';
import { type Operation, operation, subjectOf } from '../../../problems/subject';
import { klog } from '../../examples';
import { eventOf, readReference } from '../output/event';
import { healthyCondition, type PodFacts, podSubject, running, startingPod, workloadOf } from '../subjects';
import { describePod, inNamespace, podIn, runtimeErrorIn } from './pod';
import { affected, ofFirstPod, podPath } from './replicas';

interface ClaimFacts {
  readonly name: Maybe<string>;
  readonly namespace: Maybe<string>;
  readonly why: Maybe<string>;
  /** The provisioner that it has long waited for. */
  readonly driver: Maybe<string>;
}

/** The controller repeats that it waits every 15 seconds, so this many are five minutes. */
const LONG_WAIT = 20;

// kube-controller-manager: pkg/controller/volume/persistentvolume/pv_controller.go
const NO_VOLUME =
  /^(?:no persistent volumes available for this claim.{0,60}|storageclass\.storage\.k8s\.io "[^"]{1,253}" not found)/;
const NO_CLASS = /^Error finding provisioning plugin for claim: (?<why>.{1,300})/;
const NOT_MADE = /^[Ff]ailed to provision volume with StorageClass "[^"]{1,253}": (?<error>.{1,1000})/;
const WAITING =
  /^[Ww]aiting for a volume to be created,? either by (?:the )?external provisioner ["'](?<driver>[^"']{1,253})/;
const MADE = /^Successfully provisioned volume/;

const WAITED =
  'Normal   ExternalProvisioning   persistentvolumeclaim/data   waiting for a volume to be created, either by external provisioner "disk.example.test" or manually';

export const claimUnbound = defineRule<ClaimFacts>({
  code: 'kube.claim-unbound',
  meaning:
    "No volume fits the claim and none is made for it, so its pods stay Pending. Check its storage class, that the cluster has a default one, and the provisioner's log.",
  patterns: [NO_VOLUME, NO_CLASS, NOT_MADE, WAITING, MADE],
  matches: [
    [
      '9s   Warning   ProvisioningFailed   persistentvolumeclaim/data   storageclass.storage.k8s.io "fast" not found',
      'Claim data cannot be bound: storageclass.storage.k8s.io "fast" not found',
    ],
    [
      '9s   Warning   ProvisioningFailed   persistentvolumeclaim/data   failed to provision volume with StorageClass "fast": rpc error: code = Internal desc = the pool is full',
      'Claim data cannot be bound: the pool is full',
    ],
    [
      klog('E', '"Error finding provisioning plugin for claim" err="no class \\"fast\\"" PVC="shop/data"'),
      'Claim shop/data cannot be bound: no class "fast"',
    ],
    [`2s (x80 over 20m)   ${WAITED}`, 'Claim data cannot be bound: provisioner disk.example.test has made no volume'],
  ],
  ignores: [`2s   ${WAITED}`],
  on: {
    statement(statement, report) {
      const [{ text, record }, event] = [statement, eventOf(statement)];
      const { name, namespace } = event ?? readReference(record.field('PVC'));
      const binding = healthyCondition('Bound', subjectOf('object', name));
      if (MADE.test(text)) report.succeed(binding, statement.evidence());
      if (!event && !name) return false;
      const error = NOT_MADE.exec(text)?.groups?.error ?? NO_CLASS.exec(text)?.groups?.why;
      const why = error ? runtimeErrorIn(error) : NO_VOLUME.exec(text)?.[0];
      const driver = (event?.count ?? 0) >= LONG_WAIT ? WAITING.exec(text)?.groups?.driver : undefined;
      if (why === undefined && !driver) return false;
      const facts = { name, namespace, why, driver };
      report.add(sighting(statement), { facts, fails: binding, secondary: why === undefined });
      return true;
    },
  },
  merge: (known, found) => (known.why ? known : found),
  describe: ({ name, namespace, why, driver }) => ({
    headline: `${name ? `Claim ${[namespace, name].filter(Boolean).join('/')}` : 'A claim'} cannot be bound: ${why ?? `provisioner ${driver} has made no volume`}`,
    command: shell`kubectl describe pvc ${inNamespace(namespace)} ${name}`,
  }),
});

interface MountFacts extends PodFacts {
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

function findingOf(name: PodFacts, volume: string, cause: string | undefined): Finding<MountFacts> {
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
function readOther(statement: Statement, report: Report<MountFacts>): boolean {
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

export const mountFailed = defineRule<MountFacts>({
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

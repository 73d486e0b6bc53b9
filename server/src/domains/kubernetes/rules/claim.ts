import { shell } from '../../../problems/shell';
import type { Statement } from '../../../problems/statement';
import type { Operation } from '../../../problems/subject';
import { subjectOf } from '../../../problems/subject';
import type { Reading } from '../../../problems/wordings';
import { ruleOfWordings } from '../../../problems/wordings';
import { eventOf } from '../output/event';
import { beingWell } from '../subjects';
import { inNamespace } from './pod';
import { runtimeErrorIn } from './runtime-error';

/** The controller repeats that it waits every 15 seconds, so this many are five minutes. */
const LONG_WAIT = 20;

const binding = (statement: Statement): Operation => beingWell('Bound', subjectOf('object', eventOf(statement)?.name));

function unbound(statement: Statement, why: string): Reading | undefined {
  const event = eventOf(statement);
  if (!event) return undefined;
  const { name, namespace } = event;
  return {
    headline: `${name ? `Claim ${[namespace, name].filter(Boolean).join('/')}` : 'A claim'} cannot be bound: ${why}`,
    command: shell`kubectl describe pvc ${inNamespace(namespace)} ${name}`,
    fails: binding(statement),
  };
}

export const claimUnbound = ruleOfWordings({
  code: 'kube.claim-unbound',
  meaning:
    "No volume fits the claim and none is made for it, so its pods stay Pending. Check its storage class, that the cluster has a default one, and the provisioner's log.",
  ignores: [
    '2s   Normal   ExternalProvisioning   persistentvolumeclaim/data   waiting for a volume to be created, either by external provisioner "disk.example.test" or manually',
  ],
  wordings: [
    {
      pattern:
        /^(?<why>no persistent volumes available for this claim.{0,60}|storageclass\.storage\.k8s\.io "[^"]{1,253}" not found)/,
      example: [
        '9s   Warning   ProvisioningFailed   persistentvolumeclaim/data   storageclass.storage.k8s.io "fast" not found',
        'Claim data cannot be bound: storageclass.storage.k8s.io "fast" not found',
      ],
      upstream: 'kube-controller-manager: pkg/controller/volume/persistentvolume/pv_controller.go',
      read: ({ why = '' }, statement) => unbound(statement, why),
    },
    {
      pattern: /^[Ff]ailed to provision volume with StorageClass "[^"]{1,253}": (?<why>.{1,1000})/,
      example: [
        '9s   Warning   ProvisioningFailed   persistentvolumeclaim/data   failed to provision volume with StorageClass "fast": rpc error: code = Internal desc = the pool is full',
        'Claim data cannot be bound: the pool is full',
      ],
      read: ({ why = '' }, statement) => unbound(statement, runtimeErrorIn(why)),
    },
    {
      pattern:
        /^[Ww]aiting for a volume to be created,? either by (?:the )?external provisioner ["'](?<driver>[^"']{1,253})/,
      example: [
        '2s (x80 over 20m)   Normal   ExternalProvisioning   persistentvolumeclaim/data   waiting for a volume to be created, either by external provisioner "disk.example.test" or manually',
        'Claim data cannot be bound: provisioner disk.example.test has made no volume',
      ],
      secondary: true,
      read: ({ driver }, statement) =>
        (eventOf(statement)?.count ?? 0) >= LONG_WAIT
          ? unbound(statement, `provisioner ${driver} has made no volume`)
          : undefined,
    },
  ],
  successes: [{ pattern: /^Successfully provisioned volume/, read: (_, statement) => [binding(statement)] }],
});

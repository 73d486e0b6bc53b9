import { listOf } from '../../../core/text/phrases';
import { defineRule, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { subjectOf } from '../../../problems/subject';
import { templateOf } from '../../../problems/template';
import { lines } from '../../examples';
import { beingWell } from '../subjects';
import { blamedIn } from './node';

interface Facts {
  readonly type: string;
  readonly status: string;
  readonly message: Maybe<string>;
}

// For these, False is healthy.
const TROUBLE =
  /Pressure$|Unavailable$|^OutOf|Failure$|^Failed$|Deadlock$|^Readonly|^Frequent|^Corrupt|Problem$|Unhealthy$|Shutdown$|Error|Fatal|Degraded$/;
const HEALTH = /^(?:Ready|Available|Progressing|AbleToScale|ScalingActive)$/;
const OF_A_NODE = /^Ready$|Pressure$|^NetworkUnavailable$/;
/** A Deployment tells of one trouble in all of these, and the later ones say more of why. */
const OF_A_ROLLOUT = ['Available', 'Progressing', 'ReplicaFailure'];
// v1beta1.metrics.k8s.io
const API_SERVICE = /^v\d\w{0,10}\./;

export const badCondition = defineRule<Facts>({
  code: 'kube.condition',
  meaning:
    'The object reports that it is unwell. A node that is not ready, or is under pressure, takes no new pods and may evict those it has.',
  matches: [
    [
      lines(
        'Name:  node-1',
        'Roles:  worker',
        'Conditions:',
        '  DiskPressure   True   KubeletHasDiskPressure   kubelet has disk pressure',
        'QoS Class:  x',
      ),
      'node-1 has DiskPressure: KubeletHasDiskPressure kubelet has disk pressure',
    ],
    [
      lines('NAME   STATUS   ROLES   AGE   VERSION', 'node-2   NotReady   worker   12d   v1.29.2'),
      'node-2 is not Ready',
    ],
  ],
  ignores: [
    lines(
      'Name:  node-1',
      'Roles:  worker',
      'Conditions:',
      '  DiskPressure   False   KubeletHasNoDiskPressure   no pressure',
      'QoS Class:  x',
    ),
  ],
  on: {
    condition({ object, type, status, message, evidence }, report) {
      const being = beingWell(type, subjectOf(OF_A_NODE.test(type) ? 'node' : 'object', object));
      const unwell = TROUBLE.test(type) ? status === 'True' : HEALTH.test(type) && status !== 'True';
      const facts = { type, status, message: message || null };
      if (unwell)
        report.add(
          { evidence, total: 1, severity: type === 'Ready' ? 'error' : 'warning' },
          {
            // Nodes that say the same have one trouble.
            key: OF_A_NODE.test(type)
              ? `${templateOf(message)} ${type}`
              : `${object} ${OF_A_ROLLOUT.includes(type) ? 'rollout' : type}`,
            name: object,
            fails: being,
            finality: 'current',
            facts,
            needs: type === 'Ready' ? blamedIn(message) : [],
          },
        );
      else report.show(being, evidence);
    },
  },
  merge: (known, found) => (OF_A_ROLLOUT.indexOf(known.type) > OF_A_ROLLOUT.indexOf(found.type) ? known : found),
  describe({ type, status, message }, { names }) {
    const [first] = names;
    const verb = status === 'True' ? (names.length > 1 ? 'have' : 'has') : `${names.length > 1 ? 'are' : 'is'} not`;
    const kind = OF_A_NODE.test(type) ? 'node' : API_SERVICE.test(first ?? '') ? 'apiservice' : undefined;
    return {
      headline: `${listOf(names, 2) || 'The object'} ${verb} ${type}${message ? `: ${message}` : ''}`,
      command: shell`kubectl describe ${kind} ${first}`,
    };
  },
});

import { working } from '../../../problems/health';
import type { Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import type { Statement } from '../../../problems/statement';
import type { Operation, Subject } from '../../../problems/subject';
import { operation, subjectOf } from '../../../problems/subject';
import type { Reading } from '../../../problems/wordings';
import { appendNames, ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';
import { eventOf, readReference } from '../output/event';
import { KUBELET, NETWORK_PLUGIN, RUNTIME } from '../services';
import { beingWell } from '../subjects';
import { podIn } from './pod';
import { podPath } from './replicas';

const nodeReady = (node: Maybe<string>): Operation => beingWell('Ready', subjectOf('node', node));
const SOME_NODE_READY = operation('have a ready node', subjectOf('object', 'cluster'));

/** The node that a structured record or an event is about. */
function nodeIn(statement: Statement): string | null {
  const event = eventOf(statement);
  return event?.kind === 'node' ? event.name : readReference(statement.record.field('node')).name;
}

/** The services that a node's Ready condition blames. Where it blames none, it may be any of them. */
export function blamedIn(message: Maybe<string>): Subject[] {
  if (/network not ready|NetworkPluginNotReady/.test(message ?? '')) return [NETWORK_PLUGIN];
  return /runtime is down|PLEG/.test(message ?? '') ? [RUNTIME] : [KUBELET, RUNTIME, NETWORK_PLUGIN];
}

function notReady(node: Maybe<string>, message?: string): Reading {
  const needs = blamedIn(message);
  const why = message?.replace(/^.{0,200}?NetworkPluginNotReady message:/, '');
  return {
    headline: `${node ? `Node ${node}` : 'The node'} is not ready${why ? `: ${why}` : ''}`,
    command: shell`kubectl describe node ${node}`,
    fails: nodeReady(node),
    blocks: needs.length === 1 ? needs.map(working) : [],
    needs,
    severity: 'error',
  };
}

// {"type":"Ready",…,"message":"container runtime is down"}     {Type:Ready … Message:container runtime is down}
const MESSAGE = /[Mm]essage"?:"?(?<message>[^"}]{1,400})/;

export const nodeNotReady = ruleOfWordings({
  code: 'kube.node-not-ready',
  meaning:
    "The node takes no new pods, and after five minutes its pods are evicted. Its Ready condition says why; if that is unknown, the kubelet has stopped reporting, so read the kubelet's journal.",
  ignores: [klog('I', '"Recording status change event message for node" status="CIDRNotAvailable" node="n1"')],
  wordings: [
    {
      pattern: /^Node became not ready/,
      example: [
        klog('I', '"Node became not ready" node="n1" condition={"type":"Ready","message":"container runtime is down"}'),
        'Node n1 is not ready: container runtime is down',
      ],
      upstream: 'kubelet: pkg/kubelet/nodestatus/setters.go',
      read: (_, statement) => notReady(nodeIn(statement), MESSAGE.exec(statement.record.head)?.groups?.message),
    },
    {
      pattern: /^Node (?<node>[\w.-]{1,253}) status is now: NodeNotReady/,
      example: ['4m   Normal   NodeNotReady   node/n2   Node n2 status is now: NodeNotReady', 'Node n2 is not ready'],
      secondary: true,
      read: ({ node }) => notReady(node),
    },
    {
      pattern: /^Recording status change (?:(?<status>\w{1,40}) )?event message for node(?: (?<node>[\w.-]{1,253}))?/,
      example: [klog('I', 'Recording status change NodeNotReady event message for node n2'), 'Node n2 is not ready'],
      upstream: 'kube-controller-manager: pkg/controller/util/node/controller_utils.go',
      secondary: true,
      read: ({ status, node }, statement) =>
        (status ?? statement.record.field('status')) === 'NodeNotReady'
          ? notReady(node ?? nodeIn(statement))
          : undefined,
    },
    {
      pattern: /all Nodes are not-Ready\. Entering master disruption mode/,
      example: [
        klog('I', 'Controller detected that all Nodes are not-Ready. Entering master disruption mode.'),
        'No node is ready',
      ],
      upstream: 'kube-controller-manager: pkg/controller/nodelifecycle/node_lifecycle_controller.go',
      read: () => ({
        headline: 'No node is ready',
        command: shell`kubectl get nodes`,
        fails: SOME_NODE_READY,
        needs: blamedIn(null),
        blocked: true,
      }),
    },
  ],
  successes: [
    { pattern: /Exiting master disruption mode/, read: () => [SOME_NODE_READY] },
    {
      pattern:
        /^Node (?<node>[\w.-]{1,253}) status is now: NodeReady|^Recording NodeReady event message for node (?<named>[\w.-]{1,253})|^Fast updating node status as it just became ready|^Recording event message for node/,
      read({ node, named }, statement) {
        if ((statement.record.field('event') ?? 'NodeReady') !== 'NodeReady') return [];
        const name = node ?? named ?? nodeIn(statement);
        return [nodeReady(name), nodeReady(null), SOME_NODE_READY, working(RUNTIME), working(NETWORK_PLUGIN)];
      },
    },
  ],
});

const LEAVING = { key: 'pods', headline: 'Pods are deleted from a node that is lost or tainted' };

export const nodeAbandoned = ruleOfWordings({
  code: 'kube.node-abandoned',
  meaning:
    'The control plane has stopped waiting for a node, and frees its pods and volumes to run elsewhere. Find out why the node was not ready, or who tainted it.',
  ignores: [klog('I', '"Deleting pod" controller="replicaset" pod="shop/web-0"')],
  withNames: appendNames,
  wordings: [
    {
      pattern: /^(?:Marking for deletion Pod|NoExecuteTaintManager is deleting [Pp]od):? ?(?<pod>[\w./-]{1,320})?/,
      example: [
        '1m   Normal   TaintManagerEviction   pod/web-0   Marking for deletion Pod shop/web-0',
        `${LEAVING.headline}: shop/web-0`,
      ],
      read: ({ pod }, statement) => ({ ...LEAVING, name: pod ?? podPath(podIn(statement, '')) }),
    },
    {
      pattern: /^Deleting pod$/,
      example: [
        klog('I', '"Deleting pod" controller="taint-eviction-controller" pod="shop/web-0"'),
        `${LEAVING.headline}: shop/web-0`,
      ],
      upstream: 'kube-controller-manager: pkg/controller/tainteviction/taint_eviction.go',
      read: (_, statement) =>
        statement.record.field('controller')?.startsWith('taint-')
          ? { ...LEAVING, name: podPath(podIn(statement, '')) }
          : undefined,
    },
    {
      pattern: /not safe to detach, but maxWaitForUnmountDuration/,
      example: [
        klog(
          'I',
          '"This volume is not safe to detach, but maxWaitForUnmountDuration expired, force detaching" node="n2"',
        ),
        'Volumes are detached by force, since their node did not unmount them: n2',
      ],
      upstream: 'kube-controller-manager: pkg/controller/volume/attachdetach/reconciler/reconciler.go',
      read: (_, statement) => ({
        key: 'volumes',
        name: nodeIn(statement),
        headline: 'Volumes are detached by force, since their node did not unmount them',
      }),
    },
  ],
});

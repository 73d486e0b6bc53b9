import type { Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { subjectOf } from '../../../problems/subject';
import type { Reading } from '../../../problems/wordings';
import { appendNames, ruleOfWordings } from '../../../problems/wordings';
import { klog, lines } from '../../examples';
import { beingWell } from '../subjects';
import { podIn } from './pod';
import { podPath } from './replicas';

const RESOURCES: Readonly<Record<string, string>> = { Memory: 'memory', Disk: 'disk space', PID: 'process ids' };

function shortOf(resource: Maybe<string>, severity: 'warning' | 'error'): Reading {
  return {
    key: resource ?? '',
    headline: `The node is short of ${resource ?? 'a resource'}${severity === 'error' ? ', and evicts pods' : ''}`,
    severity,
  };
}

export const nodePressure = ruleOfWordings({
  code: 'kube.node-pressure',
  meaning:
    "The node is running out of memory, disk or process ids. It takes no new pods, and evicts those that use most beyond their requests. Compare the pods' use with their requests, and look at the size of images and logs.",
  ignores: [klog('I', '"Eviction manager: starting control loop"')],
  wordings: [
    {
      pattern: /[Ee]viction manager: must evict pod\(s\) to reclaim(?: (?<resource>[\w.-]{1,40}))?/,
      example: [
        lines(
          klog('W', 'eviction manager: attempting to reclaim memory'),
          klog('I', 'eviction manager: must evict pod(s) to reclaim memory'),
        ),
        'The node is short of memory, and evicts pods',
      ],
      upstream: 'kubelet: pkg/kubelet/eviction/eviction_manager.go',
      read: ({ resource }, { record }) => shortOf(resource ?? record.field('resourceName'), 'error'),
    },
    {
      pattern:
        /[Ee]viction manager: attempting to reclaim(?: (?<resource>[\w.-]{1,40}))?|^Attempting to reclaim (?<told>[\w.-]{1,40})/,
      example: [
        klog('I', '"Eviction manager: attempting to reclaim" resourceName="ephemeral-storage"'),
        'The node is short of ephemeral-storage',
      ],
      secondary: true,
      read: ({ resource, told }, { record }) => shortOf(resource ?? told ?? record.field('resourceName'), 'warning'),
    },
    {
      pattern: /^Node (?<node>[\w.-]{1,253}) status is now: NodeHas(?:Insufficient(?<lacking>Memory|PID)|DiskPressure)/,
      example: [
        '3m   Normal   NodeHasDiskPressure   node/n3   Node n3 status is now: NodeHasDiskPressure',
        'Node n3 is short of disk space',
      ],
      read: ({ node, lacking = 'Disk' }) => ({
        headline: `Node ${node} is short of ${RESOURCES[lacking]}`,
        command: shell`kubectl describe node ${node}`,
        fails: beingWell(`${lacking}Pressure`, subjectOf('node', node)),
      }),
    },
    {
      pattern: /Disk usage on image filesystem is (?:at (?<usage>\d{1,3})% which is )?over the high threshold/,
      example: [
        klog('I', '"Disk usage on image filesystem is over the high threshold, trying to free bytes" usage=97'),
        "The node's image filesystem is 97% full",
      ],
      upstream: 'kubelet: pkg/kubelet/images/image_gc_manager.go',
      read({ usage }, { record }) {
        const percent = usage ?? record.field('usage');
        return { key: 'images', headline: `The node's image filesystem is ${percent ? `${percent}%` : 'nearly'} full` };
      },
    },
    {
      pattern: /[Ff]ailed to garbage collect required amount of images|wanted to free \d{1,20} bytes, but freed/,
      example: [
        klog('E', 'Image garbage collection failed: failed to garbage collect required amount of images'),
        "The node's image filesystem is nearly full, and too few images can be removed",
      ],
      read: () => ({
        key: 'images',
        headline: "The node's image filesystem is nearly full, and too few images can be removed",
      }),
    },
    {
      pattern: /^Got sys oom event|^System OOM encountered(?:, victim process: (?<victim>[^,]{1,64}))?/,
      example: [
        klog('I', '"Got sys oom event" event={"Pid":4242,"ProcessName":"java"}'),
        'The node ran out of memory, and the kernel killed java',
      ],
      upstream: 'kubelet: pkg/kubelet/oom/oom_watcher_linux.go',
      read({ victim }, { record }) {
        const name = victim ?? /ProcessName"?:"?(?<name>[^\s",]{1,64})/.exec(record.head)?.groups?.name;
        return { key: 'oom', headline: `The node ran out of memory, and the kernel killed ${name ?? 'a process'}` };
      },
    },
  ],
  successes: [
    {
      pattern: /^Node (?<node>[\w.-]{1,253}) status is now: NodeHas(?:Sufficient(?<enough>Memory|PID)|NoDiskPressure)/,
      read: ({ node, enough = 'Disk' }) => [beingWell(`${enough}Pressure`, subjectOf('node', node))],
    },
  ],
});

export const evicted = ruleOfWordings({
  code: 'kube.evicted',
  meaning:
    "The kubelet stops pods when its node runs short, or when they pass their limit of local storage. The pod's status says which resource.",
  withNames: appendNames,
  wordings: [
    {
      pattern:
        /^The node was low on resource: \[?(?<resource>[\w-]{1,40})|^The node had condition: \[(?<condition>\w{1,40})/,
      example: [
        '2m   Warning   Evicted   pod/web-0   The node was low on resource: memory. Container app was using 2Gi',
        'Pods were evicted for lack of memory: web-0',
      ],
      read: ({ resource, condition }, statement) => ({
        key: 'evicted',
        name: podPath(podIn(statement, '')),
        headline: `Pods were evicted for ${resource ? `lack of ${resource}` : condition}`,
      }),
    },
    {
      pattern: /[Ee]viction manager: pod (?:\S{1,400} )?is evicted successfully/,
      example: [
        klog('I', '"Eviction manager: pod is evicted successfully" pod="shop/web-0"'),
        'Pods were evicted: shop/web-0',
      ],
      secondary: true,
      read: (_, statement) => ({
        key: 'evicted',
        name: podPath(podIn(statement, statement.text)),
        headline: 'Pods were evicted',
      }),
    },
    {
      pattern: /[Ee]viction manager: unable to evict any pods/,
      example: [
        klog('I', '"Eviction manager: unable to evict any pods from the node"'),
        'No pod is left that may be evicted',
      ],
      read: () => ({ key: 'none left', headline: 'No pod is left that may be evicted', blocked: true }),
    },
  ],
});

import type { KnownMessage } from '../../../problems/known-message';
import { klog } from '../../examples';

export const KUBERNETES_MESSAGES: readonly KnownMessage[] = [
  {
    kind: 'data',
    upTo: 'info',
    pattern: /^(?:FLAG: |Running(?::| kube))/,
    example: klog('I', 'FLAG: --retry-period="failed to"'),
    meaning: 'A flag, or a command that a test runs.',
  },
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /^Skipping API /,
    example: klog('W', 'Skipping API batch/v2alpha1 because it has no resources.'),
    meaning: 'An API version is turned off.',
  },
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /^Warning: (?:kubectl apply should|resource \S+ is missing the)/,
    example: 'Warning: resource pods/web is missing the last-applied-configuration annotation',
    meaning: 'The object was not made by kubectl apply, which adds the annotation now.',
  },
  {
    kind: 'harmless',
    upTo: 'warning',
    pattern: /^Neither --kubeconfig nor --master/,
    example: klog('W', 'Neither --kubeconfig nor --master was specified.'),
    meaning: "The program uses its pod's service account.",
  },
  {
    kind: 'harmless',
    upTo: 'info',
    pattern: /^[Ff]ailed to acquire lease/,
    example: klog('I', 'failed to acquire lease ops/tuner-lock'),
    meaning: 'Another replica leads.',
  },
  {
    kind: 'harmless',
    upTo: 'info',
    pattern: /^Unable to decode (?:server response into a Table|an event from the watch)/,
    example: klog('I', 'Unable to decode server response into a Table'),
    meaning: 'The client falls back on the plain object, or watches again.',
  },
  {
    kind: 'failure',
    pattern: /became not ready|is not healthy/,
    example: klog('I', '"Node became not ready" node="n1"'),
    meaning: 'A node or one of its parts has failed its health check.',
  },
  {
    kind: 'failure',
    pattern: /is evicted/,
    example: klog('I', 'Eviction manager: pod is evicted successfully'),
    meaning: 'The node ran short of a resource, and the pod was stopped.',
  },
  {
    kind: 'failure',
    pattern: /^Dropping .{1,300} out of the queue/,
    example: klog('I', 'Dropping deployment shop/web out of the queue: timeout'),
    meaning: 'A controller has given up on the object until it changes again.',
  },
];

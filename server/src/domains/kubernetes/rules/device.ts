import { operation, subjectOf } from '../../../problems/subject';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';

export const deviceUnhealthy = ruleOfWordings({
  code: 'kube.device-unhealthy',
  meaning:
    "The kubelet has lost the plugin for a device such as a GPU, so pods that ask for one cannot run on this node. Read the log of the plugin's pod.",
  wordings: [
    {
      pattern: /^(?:Mark all resources Unhealthy for resource|Endpoint became unhealthy)(?: (?<resource>\S{1,200}))?/,
      example: [
        klog('I', '"Endpoint became unhealthy" resourceName="example.test/gpu"'),
        'The device plugin for example.test/gpu is gone, and its devices are unhealthy',
      ],
      upstream: 'kubelet: pkg/kubelet/cm/devicemanager/manager.go',
      read({ resource }, { record }) {
        const name = resource ?? record.field('resourceName');
        return {
          fails: operation('offer devices', subjectOf('object', name)),
          headline: `The device plugin${name ? ` for ${name}` : ''} is gone, and its devices are unhealthy`,
        };
      },
    },
  ],
  successes: [
    {
      pattern: /^Got registration request from device plugin/,
      read: (_, { record }) => [operation('offer devices', subjectOf('object', record.field('resourceName')))],
    },
  ],
});

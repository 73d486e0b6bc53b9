import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { klog, lines } from '../../examples';
import { KERNEL_FAULTS } from '../formats/kernel';

const logged = (message: string): string => lines(klog('I', 'Starting'), `Mar  5 08:00:01 n1 kernel: ${message}`);

export const kernelFault = defineRule<{ readonly headline: string; readonly advice: string }>({
  code: 'kernel.fault',
  meaning: 'The trouble is with the machine, so every program on it may suffer.',
  matches: [
    [logged('INFO: task containerd:911 blocked for more than 120 seconds.'), 'Task containerd hangs in the kernel'],
    [logged('XFS (dm-0): Corruption detected. Unmount and run xfs_repair'), 'The file system on dm-0 has errors'],
    [logged('Buffer I/O error on dev sdb, logical block 0'), 'Disk sdb has I/O errors'],
    [
      logged('nf_conntrack: table full, dropping packet'),
      'The kernel drops packets: its connection tracking table is full',
    ],
  ],
  ignores: [logged('blk_update_request: I/O error, dev fd0, sector 0'), logged('XFS (dm-0): Ending clean mount')],
  on: {
    statement(statement, report) {
      const { format, head } = statement.record;
      const fault = format === 'kernel' && KERNEL_FAULTS.find(({ pattern }) => pattern.test(head));
      if (!fault) return false;
      const headline = fault.headline(fault.pattern.exec(head)?.groups?.name);
      report.add(sighting(statement), { facts: { headline, advice: fault.advice }, key: headline, kind: 'failure' });
      return true;
    },
  },
  describe: ({ headline, advice }) => ({ headline, detail: advice }),
});

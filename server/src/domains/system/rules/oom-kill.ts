import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';

// Memory cgroup out of memory: Killed process 4242 (etcd) total-vm:…
const KILLED =
  /[Oo]ut of memory: Kill(?:ed)? process \d+ \((?<process>[^)]{1,64})\)|^oom-kill:.{0,2000}?\btask=(?<task>[^,]{1,64})/;

export const oomKill = defineRule<{ readonly process: string }>({
  code: 'kernel.oom-kill',
  meaning:
    'The kernel killed the process because its cgroup or the machine ran out of memory. Compare its use with its limit.',
  patterns: [KILLED],
  matches: [
    [
      '$ journalctl -k | grep kube-apiserver\nMar  5 08:00:00 n1 kernel: Memory cgroup out of memory: Killed process 4242 (kube-apiserver) total-vm:1kB',
      'The kernel killed kube-apiserver: out of memory',
    ],
  ],
  ignores: ['Mar  5 08:00:00 n1 kubelet[1]: Starting the oom-killer watcher'],
  on: {
    statement(statement, report) {
      const { task, process = task } = KILLED.exec(statement.text)?.groups ?? {};
      if (process)
        report.add(sighting(statement), {
          facts: { process },
          key: process,
          severity: 'error',
          counter: task ? 'summary' : 'kill',
        });
      return process !== undefined;
    },
  },
  describe: ({ process }) => ({ headline: `The kernel killed ${process}: out of memory` }),
});

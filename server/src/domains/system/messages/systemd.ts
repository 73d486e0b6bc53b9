import { harmless, passing, starting, tableOf } from '../../message-table';

export const SYSTEMD_MESSAGES = tableOf('systemd', [
  starting('src/core/main.c', 'The machine boots.', ['I systemd {245} running in system mode']),
  harmless('src/systemctl/systemctl-show.c', "systemctl cannot show the start of the unit's log.", [
    'W Warning: journal has been rotated since unit was started',
  ]),
  harmless('src/sysctl/sysctl.c', 'This kernel lacks the setting, or a container may not change it.', [
    "E Couldn't write '{1}' to '{kernel/yama/ptrace_scope}', ignoring",
  ]),
  passing('src/core', 'The unit or its cgroup was gone before systemd was done with it.', [
    "E {web.scope: }Failed to add PIDs to scope's control group: No such process",
    'E {web.scope: }Failed to kill control group {/web.scope}, ignoring',
    'E {web.service: }Failed to reset devices.list',
  ]),
]);

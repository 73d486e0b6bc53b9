import { listOf } from '../../../core/text/phrases';
import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { lines } from '../../examples';

const RETRY = /^Warning: (?<why>[\w ]{1,60})\. Retrying\.\.\./;

export const vagrantSsh = defineRule<{ readonly why: string }>({
  code: 'vagrant.ssh-retry',
  meaning:
    'Vagrant could not log in to the machine yet, which is usual while it boots. If it never gets ready, look at its console.',
  cues: ['machine booted', 'retrying'],
  matches: [
    [
      lines(
        '==> edge: Warning: Connection timeout. Retrying...',
        '==> edge: Machine booted and ready!',
        '==> edge: [INFO    ] Syncing pillar',
      ),
      'SSH to edge had to be retried: connection timeout',
    ],
  ],
  ignores: [
    lines(
      '==> edge: Waiting for machine to boot. This may take a few minutes...',
      '==> edge: [INFO    ] Syncing pillar',
    ),
  ],
  on: {
    statement(statement, report) {
      const { source } = statement.record;
      if (statement.text.startsWith('Machine booted and ready'))
        report.succeed(`booted ${source}`, statement.evidence());
      const why = RETRY.exec(statement.text)?.groups?.why?.toLowerCase();
      if (why)
        report.add({ facts: { why }, ...sighting(statement), key: '', name: source, awaits: [`booted ${source}`] });
      return why !== undefined;
    },
  },
  describe: ({ why }, { names }) => ({
    headline: `SSH to ${listOf(names) || 'the machine'} had to be retried: ${why}`,
  }),
});

import { listOf } from '../../../core/text/phrases';
import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { operation, processOf } from '../../../problems/subject';
import { lines } from '../../examples';

const RETRY = /^Warning: (?<why>[\w ]{1,60})\. Retrying\.\.\./;

const BOOTED = /^Machine booted and ready/;

export const vagrantSsh = defineRule<{ readonly why: string }>({
  code: 'vagrant.ssh-retry',
  meaning:
    'Vagrant could not log in to the machine yet, which is usual while it boots. If it never gets ready, look at its console.',
  patterns: [RETRY, BOOTED],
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
      const booting = operation('boot', processOf(statement.record));
      if (BOOTED.test(statement.text)) report.succeed(booting, statement.evidence());
      const why = RETRY.exec(statement.text)?.groups?.why?.toLowerCase();
      if (why) report.add(sighting(statement), { facts: { why }, key: '', name: source, fails: booting });
      return why !== undefined;
    },
  },
  describe: ({ why }, { names }) => ({
    headline: `SSH to ${listOf(names) || 'the machine'} had to be retried: ${why}`,
  }),
});

import type { KnownMessage } from '../../problems/known-message';
import { salt } from '../examples';
import { MASTER } from './dependencies';
import { STARTS, STOPS } from './rules/stopped';
import { admissionOf, beingAdmitted, signingIn } from './subjects';

export const SALT_MESSAGES: readonly KnownMessage[] = [
  {
    kind: 'data',
    upTo: 'info',
    pattern: /^(?:\{u?'|stdout: |output: |Rendered data |Results of YAML)/,
    example: salt('INFO', 'salt.state', "{'stdout': 'retrying'}"),
    meaning: 'What a state changed, a command printed or a template gave.',
  },
  {
    kind: 'data',
    upTo: 'info',
    pattern: /^(?:Executing command |(?:Published c|C)ommand details |Sending event: |Could not LazyLoad)/,
    example: salt('INFO', 'salt.loaded.int.module.cmdmod', "Executing command 'echo failed to start'"),
    meaning: 'A command, a job or an event that passes through.',
  },
  {
    kind: 'milestone',
    reached: 'starting',
    pattern: STARTS,
    example: salt('INFO', 'salt.cli.daemons', 'Starting up the Salt Minion'),
    meaning: 'The daemon starts.',
    upstream: 'salt/cli/daemons.py',
  },
  {
    kind: 'milestone',
    reached: 'stopping',
    pattern: STOPS,
    example: salt('INFO', 'salt.cli.daemons', 'Shutting down the Salt Minion'),
    meaning: 'It was told to stop.',
    upstream: 'salt/cli/daemons.py',
  },
  {
    kind: 'harmless',
    pattern: /^ ?(?:Master|Minion|Syndic|ProxyMinion|SaltAPI) received a SIG(?:TERM|INT)\. Exiting|^Exiting on Ctrl-c/,
    example: salt('WARNING', 'salt.utils.parsers', 'Master received a SIGTERM. Exiting.'),
    meaning: 'The daemon was told to stop.',
    upstream: 'salt/utils/parsers.py',
  },
  {
    kind: 'success',
    pattern: /^Minion is ready to receive requests|^Connection to master \S{1,253} re-established/,
    example: salt('INFO', 'salt.minion', 'Minion is ready to receive requests!'),
    meaning: 'The minion has signed in.',
    upstream: 'salt/minion.py',
    succeeds: (_, { record }) => [signingIn(record), ...admissionOf(record)],
  },
  {
    kind: 'success',
    pattern: /^Authentication accepted from (?<minion>\S{1,253})/,
    example: salt('INFO', 'salt.channel.server', 'Authentication accepted from db01'),
    meaning: 'The master has admitted a minion.',
    upstream: 'salt/channel/server.py',
    succeeds: ({ minion }) => [beingAdmitted(minion)],
  },
  {
    kind: 'harmless',
    pattern: /^ ?This Minion was scheduled to stop/,
    example: salt('ERROR', 'salt.minion', 'This Minion was scheduled to stop. Not running Minion.tune_in()'),
    meaning: 'The minion was told to stop before it had signed in.',
    upstream: 'salt/minion.py',
  },
  {
    kind: 'harmless',
    pattern: /^Insecure logging configuration detected|^IMPORTANT: Do not use \w{1,10} hashing algorithm/,
    example: salt(
      'WARNING',
      'salt.utils.verify',
      'Insecure logging configuration detected! Sensitive data may be logged.',
    ),
    meaning: 'Advice on a setting. Nothing has failed.',
    upstream: 'salt/utils/verify.py, salt/cli/daemons.py',
  },
  {
    kind: 'harmless',
    pattern: /^Although '\w{1,40}' was found in path, the current user cannot execute it/,
    example: salt(
      'WARNING',
      'salt.grains.core',
      "Although 'dmidecode' was found in path, the current user cannot execute it.",
    ),
    meaning: 'Without root, some grains about the hardware are missing.',
    upstream: 'salt/grains/core.py',
  },
  {
    kind: 'harmless',
    pattern: /^Template was specified incorrectly: False/,
    example: salt('ERROR', 'salt.template', 'Template was specified incorrectly: False'),
    meaning: 'A file to render was not found. If it was needed, the job says so.',
    upstream: 'salt/template.py',
  },
  {
    kind: 'harmless',
    pattern: /^Could not determine init system from command line/,
    example: salt(
      'ERROR',
      'salt.loaded.int.grains.core',
      'Could not determine init system from command line: (/sbin/init)',
    ),
    meaning: 'The `init` grain is unknown, as it often is in a container.',
    upstream: 'salt/grains/core.py',
  },
  {
    kind: 'passing',
    pattern: /^An extra return was detected from minion|^Could not write out jid file for job/,
    example: salt(
      'ERROR',
      'salt.returners.local_cache',
      'An extra return was detected from minion db01, please verify the minion',
    ),
    meaning:
      'A minion sent a return again, or two workers raced for the job cache. If it keeps on, two minions may share an id.',
    upstream: 'salt/returners/local_cache.py',
  },
  {
    kind: 'optional',
    pattern:
      /^Unable to send mine data to master|^Function \S{1,200} in mine_functions (?:failed to execute|not available)/,
    example: salt('WARNING', 'salt.minion', 'Unable to send mine data to master.'),
    meaning: "The mine keeps this minion's older data until its next update.",
    upstream: 'salt/minion.py, salt/modules/mine.py',
  },
  {
    kind: 'failure',
    pattern: /^Pillar timed out after|^Got a bad pillar from master|^Sign-in attempt failed: /,
    example: salt('ERROR', 'salt.pillar', 'Got a bad pillar from master, type str, expecting dict: '),
    meaning:
      'The master did not give the minion a proper answer. Its log may show an exception or an overload at that time.',
    upstream: 'salt/pillar/__init__.py, salt/crypt.py',
    needs: [MASTER],
  },
];

import type { KnownMessage } from '../../problems/known-message';
import { salt } from '../examples';
import { MASTER } from './dependencies';
import { HARMLESS_MESSAGES } from './harmless-messages';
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
    kind: 'optional',
    pattern:
      /^Exception raised when processing __virtual__ function|^Failed to load function [\w.]{1,200} because its module/,
    example: salt('ERROR', 'salt.loader', 'Exception raised when processing __virtual__ function for rack.'),
    meaning: 'Salt goes on without that module. A job that needs it says that it is not available.',
    upstream: 'salt/loader/lazy.py',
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
  ...HARMLESS_MESSAGES,
];

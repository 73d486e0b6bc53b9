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
    pattern: /^The '\w{1,40}' and '\w{1,40}' \w{1,10} config options cannot both be used/,
    example: salt(
      'WARNING',
      'salt.config',
      "The 'saltenv' and 'environment' master config options cannot both be used.",
    ),
    meaning: 'A setting is given under its old name and its new one. The new one counts.',
    upstream: 'salt/config/__init__.py',
  },
  {
    kind: 'harmless',
    pattern: /^(?:Key|Config option) '\w{1,80}' with value None has an invalid type/,
    example: salt('WARNING', 'salt.config', "Key 'nodegroups' with value None has an invalid type of NoneType"),
    meaning: 'A setting is named and left empty.',
    upstream: 'salt/config/__init__.py',
  },
  {
    kind: 'harmless',
    pattern: /__virtual__\(\) is wrongly returning `None`/,
    example: salt('WARNING', 'salt.loader', 'salt.loaded.ext.module.rack.__virtual__() is wrongly returning `None`.'),
    meaning: 'A module did not say whether it suits this host, so it is not loaded.',
    upstream: 'salt/loader/lazy.py',
  },
  {
    kind: 'harmless',
    pattern: /^State for file: .{1,1000} - Neither 'source' nor 'contents'/,
    example: salt(
      'WARNING',
      'salt.states.file',
      "State for file: /etc/motd - Neither 'source' nor 'contents' was defined",
    ),
    meaning: "The state manages the file's owner and mode, and leaves its contents. `replace: False` says so.",
    upstream: 'salt/states/file.py',
  },
  {
    kind: 'harmless',
    pattern: /^Unable to find IPv[46] record for /,
    example: salt('WARNING', 'salt.grains.core', 'Unable to find IPv6 record for "db01" causing a 5 second timeout'),
    meaning: "The host's own name is slow to resolve, which delays its grains.",
    upstream: 'salt/grains/core.py',
  },
  {
    kind: 'harmless',
    pattern: /^Failed to open log file, do you have permission/,
    example: salt(
      'WARNING',
      'salt.utils.parsers',
      'Failed to open log file, do you have permission to write to a.log?',
    ),
    meaning: 'The command goes on, and logs only to the terminal.',
    upstream: 'salt/utils/parsers.py',
  },
  {
    kind: 'harmless',
    pattern: /^Got events for closed stream /,
    example: salt('WARNING', 'tornado.general', 'Got events for closed stream None'),
    meaning: 'A connection was closed while a message for it was under way.',
    upstream: 'pyzmq: zmq/eventloop/zmqstream.py',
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
];

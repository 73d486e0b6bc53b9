import type { KnownMessage } from '../../problems/known-message';
import { salt } from '../examples';

/** What healthy masters and minions log as warnings or errors. */
export const HARMLESS_MESSAGES: readonly KnownMessage[] = [
  {
    kind: 'harmless',
    pattern: /^ ?(?:Master|Minion|Syndic|ProxyMinion|SaltAPI) received a SIG(?:TERM|INT)\. Exiting|^Exiting on Ctrl-c/,
    example: salt('WARNING', 'salt.utils.parsers', 'Master received a SIGTERM. Exiting.'),
    meaning: 'The daemon was told to stop.',
    upstream: 'salt/utils/parsers.py',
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
    pattern: /^Master ip address changed from /,
    example: salt('WARNING', 'salt.minion', 'Master ip address changed from 192.0.2.1 to 192.0.2.2'),
    meaning: "The minion has turned to another of its masters, or its master's name resolves anew.",
    upstream: 'salt/minion.py',
  },
  {
    kind: 'harmless',
    pattern: /^Attempt to run a shell command with what may be an invalid shell/,
    example: salt(
      'WARNING',
      'salt.modules.cmdmod',
      'Attempt to run a shell command with what may be an invalid shell!',
    ),
    meaning: "The user's shell is not in /etc/shells. Salt runs the command all the same.",
    upstream: 'salt/modules/cmdmod.py',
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
];

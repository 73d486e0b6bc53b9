// Jobs that never reached a minion, or that it never answered.

import { listOf } from '../../../core/text/phrases';
import { evidenceIn } from '../../../core/trackers/evidence';
import { defineRule, type Finding, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { type Operation, operation } from '../../../problems/subject';
import { templateOf } from '../../../problems/template';
import { JID, lines, salt } from '../../examples';
import { minionsMatching, TIMED_OUT } from '../log/publications';
import { SSH_FAILURE } from '../output/faults';
import { onFault } from '../reports';
import {
  answering,
  daemonSubject,
  exitingWell,
  minionList,
  minionSubject,
  rerunning,
  SERVING,
  TARGET,
} from '../subjects';

// salt/cli/batch.py:  Minion db01 did not respond. No job will be sent.
const SKIPPED =
  /^Minion '?(?<minion>[^\s']{1,253})'? (?:did not respond\. No job will be sent|failed to respond to job sent)/;

function silenceOf(minion: string | null, why: Maybe<string>): Finding<{ readonly why: Maybe<string> }> {
  const [fails, needs] = [answering(minion), [daemonSubject(minion)]];
  return { facts: { why }, key: why ?? '', severity: 'error', name: minion, fails, needs };
}

const LISTED_MINIONS = 10;

export const noReturn = defineRule<{ readonly why: Maybe<string> }>({
  code: 'salt.no-return',
  meaning:
    'The minion is stopped, cannot reach ports 4505 and 4506, cannot sign in, or is too slow. "Not connected" means that the master sees no connection from it; "No response" does not tell. Read its own log.',
  patterns: [TIMED_OUT, SKIPPED],
  matches: [
    [
      lines(
        'db01:',
        '    Minion did not return. [No response]',
        'db02:',
        '    Minion did not return. [No response]',
        'db01:',
        '    True',
      ),
      'db02 did not return: no response',
    ],
    [
      lines(
        'db01:',
        '    Minion did not return. [Not connected]',
        'db02:',
        '    Minion did not return. [Not connected]',
      ),
      'db01 and db02 did not return: not connected',
    ],
    [salt('INFO', 'salt.client', `jid ${JID} minions {'db01'} did not return in time`), 'db01 did not return'],
    ['Minion db01 did not respond. No job will be sent.', 'db01 did not return'],
  ],
  ignores: [lines('db01:', '    True', '# of minions that did not return: 0')],
  on: {
    jobFault: onFault('no-return', ({ text, minion, command }) => {
      const why = /\[(?<why>[\w ]+)\]/.exec(text)?.groups?.why?.toLowerCase();
      return { ...silenceOf(minion, why), blocks: [exitingWell(command)] };
    }),
    statement(statement, report) {
      const skipped = SKIPPED.exec(statement.text)?.groups?.minion;
      const minions = skipped ? [skipped] : minionsMatching(TIMED_OUT, statement.text);
      for (const minion of minions) report.add(sighting(statement), silenceOf(minion, null));
      return minions.length > 0;
    },
    minionReturn({ minion, evidence }, report) {
      // The failure may be in another file.
      report.succeed(answering(minion), evidence);
      report.succeed(SERVING, evidence);
    },
  },
  describe: ({ why }, { names }) => ({
    headline: `${listOf(names) || 'A minion'} did not return${why ? `: ${why}` : ''}`,
    command: names.length > LISTED_MINIONS ? shell`salt-run manage.down` : shell`salt -L ${names.join(',')} test.ping`,
  }),
});

const MINION_ID = /^\w[\w.-]{0,252}$/;

export const noMatch = defineRule<{ readonly target: Maybe<string> }>({
  code: 'salt.no-match',
  meaning:
    'No accepted key fits the target, so the job was not sent. Quote the target, as the shell may expand it. A target by grains or pillar fits only minions whose data the master has cached.',
  matches: [
    [lines('No minions matched the target.', 'ERROR: No return received'), 'No minions matched the target'],
    [lines("$ salt 'db9' test.ping", 'No minions matched the target.'), 'No minions matched the target db9'],
  ],
  on: {
    jobFault: onFault('no-match', ({ command }) => {
      const { target } = command;
      const named = MINION_ID.test(target ?? '') ? [answering(target)] : [];
      return {
        facts: { target },
        key: target ?? '',
        fails: operation('match', TARGET),
        // No job ran, so it has no result.
        finality: undefined,
        blocks: [exitingWell(command), ...named],
        needs: named.map(({ subject }) => subject),
      };
    }),
  },
  describe: ({ target }) => ({
    headline: `No minions matched the target${target ? ` ${target}` : ''}`,
    command: shell`salt-key --list-all`,
  }),
});

// Logged only at debug level. ssh itself exits with 255, and salt-ssh gives 254 for a prompt that it cannot answer.
// RETCODE relay2: 254         SHIM retcode(254) and command: The host key needs to be accepted
const SSH_EXIT =
  /^RETCODE (?<host>\S{1,253}): (?<code>25[45])$|^SHIM retcode\((?<code2>25[45])\) and command: (?<said>.*)/;

const RETRYING = /^ERROR: (?<cause>Failure deploying thin), retrying/;

const answeringOverSsh = (host: Maybe<string>): Operation => operation('answer over ssh', minionSubject(host));

function causeIn(text: string): string {
  const [line = ''] = text.trim().split('\n', 1);
  return (SSH_FAILURE.exec(line)?.[0] ?? line).replace(/^ERROR: |:$/g, '');
}

export const sshFailed = defineRule<{ readonly cause: Maybe<string>; readonly code: Maybe<string> }>({
  code: 'salt.ssh-failed',
  meaning:
    "salt-ssh could not log in to the host, or could not start Salt there, so the job did not run. Try plain ssh with the roster's user and key; the host needs Python and a writable `thin_dir`.",
  patterns: [SSH_EXIT, RETRYING],
  matches: [
    [
      lines('db01:', '    ssh: connect to host db01 port 22: Connection refused'),
      'salt-ssh failed on db01: ssh: connect to host db01 port 22: Connection refused',
    ],
    [
      lines(
        'cache7:',
        '    ----------',
        '    retcode:',
        '        11',
        '    stderr:',
        '        WARNING: Unable to locate current thin version.',
        '    stdout:',
        "        ERROR: Failure deploying thin: deploy@198.51.100.47's password: ",
      ),
      'salt-ssh failed on cache7: Failure deploying thin',
    ],
    [
      lines(
        'cache7:',
        '    ----------',
        '    retcode:',
        '        14',
        '    stderr:',
        '        scp not found',
        '    stdout:',
        '        ERROR: No scp binary. openssh-clients package required',
      ),
      'salt-ssh failed on cache7: No scp binary. openssh-clients package required',
    ],
    [
      lines(
        '$ salt-ssh db01 test.ping',
        '[ERROR   ] ERROR: Failure deploying thin, retrying:',
        'STDERR:',
        'RETCODE: 10',
        'db01:',
        '    ERROR: Unable to locate appropriate python command',
      ),
      'salt-ssh failed on db01: Unable to locate appropriate python command',
    ],
    [lines('db01:', '    Password authentication failed'), 'salt-ssh failed on db01: Password authentication failed'],
    [
      lines(
        '[DEBUG   ] RETCODE relay2: 254',
        '[DEBUG   ] SHIM retcode(254) and command: The host key needs to be accepted, to auto accept run salt-ssh with the -i flag:',
      ),
      'salt-ssh failed on relay2: The host key needs to be accepted',
    ],
  ],
  ignores: ['[DEBUG   ] RETCODE relay2: 11'],
  on: {
    record(record, report) {
      const { host, code2, code = code2, said = '' } = SSH_EXIT.exec(record.head)?.groups ?? {};
      if (!code || record.family !== 'salt') return false;
      const facts = { cause: SSH_FAILURE.test(said) ? causeIn(said) : null, code };
      report.add(
        { evidence: evidenceIn(record), severity: 'error', counter: host ? 'log' : null },
        { facts, key: code, name: host, finality: 'result', joins: answeringOverSsh(null) },
      );
      return true;
    },
    statement(statement, report) {
      const cause = RETRYING.exec(statement.text)?.groups?.cause;
      const facts = { cause, code: null };
      if (cause) report.add(sighting(statement), { facts, key: cause, kind: 'failure', joins: answeringOverSsh(null) });
      return cause !== undefined;
    },
    jobFault: onFault('ssh', ({ text, minion, command, evidence }) => {
      const cause = causeIn(text);
      return {
        facts: { cause, code: null },
        key: templateOf(cause.replaceAll(minion ?? '\n', '*')),
        fails: answeringOverSsh(minion),
        blocks: rerunning(command, minion, evidence),
        error: cause,
      };
    }),
  },
  describe: ({ cause, code }, { names }) => ({
    headline: `salt-ssh failed${minionList('on', names)}: ${cause ?? `exit ${code}`}`,
    detail: cause?.includes('host key') ? "Check the host's fingerprint before you accept it." : undefined,
    command: shell`salt-ssh ${names[0]} --raw-shell 'python3 --version'`,
  }),
});

import { listOf, plural } from '../../../core/text/phrases';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { operation, subjectOf } from '../../../problems/subject';
import { quoting, templateOf } from '../../../problems/template';
import { quoteBriefly } from '../../../secrets/quote';
import { JID, lines, salt } from '../../examples';
import { findJids } from '../jid';
import { RUN_IN_PROGRESS, UNAVAILABLE } from '../output/faults';
import { onFault } from '../reports';
import { errorLineOf } from '../state-reason';
import { ALL_APPLYING, daemonSubject, exitingWell, LOADING, minionList, runningJob, startingStates } from '../subjects';

// exit 2, and after it the dictionary's further keys with their values
const EXIT = /^(?<exit>(?:exit|retcode) -?\d{1,10})\n\s*stderr:(?<stderr>.*?)(?:\n\s*stdout:(?<stdout>.*))?$/s;

// All that is left of the states where a paste starts at their summary
const SUMMARY = /^Failed: +(?<count>\d{1,9})/;

// salt/minion.py logs the first, and returns the same error after the second.
const LOGGED =
  /^(?:A command in|Problem executing|TypeError encountered executing) ['"]?(?<called>[\w.]{1,160})['"]?(?: had a problem)?: (?<said>.{1,1000})/;
const PREFIX = /^(?:ERROR|(?:ERROR|TypeError encountered) executing \S{1,160}|(?:exit|retcode) -?\d{1,10}): /;

/** A function's whole documentation follows the complaint about its arguments. */
function gistOf(text: string): string {
  const count = SUMMARY.exec(text)?.groups?.count;
  if (count) return `its summary counts ${plural(Number(count), 'failed state')}, which this log does not show`;
  if (text.startsWith('Passed invalid arguments')) return text.split('\n', 1)[0] ?? text;
  const { exit, stderr, stdout } = EXIT.exec(text)?.groups ?? {};
  return exit ? [exit, errorLineOf(stderr) ?? errorLineOf(stdout)].filter(Boolean).join(': ') : text;
}

export const jobFailed = defineRule<{
  readonly text: string;
  readonly jid: Maybe<string>;
  readonly function: Maybe<string>;
  readonly isUnavailable?: boolean;
}>({
  code: 'salt.job-failed',
  patterns: [LOGGED],
  meaning: "The minion returned a failure for the job as a whole. The master's job cache has the full return.",
  matches: [
    [
      lines(`jid: ${JID}`, 'web01:', "    'test.nosuch' is not available."),
      "The job failed on web01: 'test.nosuch' is not available.",
    ],
    [
      lines(
        'db01:',
        '    ----------',
        '    pid:',
        '        7',
        '    retcode:',
        '        2',
        '    stderr:',
        '        no such table',
      ),
      'The job failed on db01: exit 2: no such table',
    ],
    [
      lines(
        'web01:',
        "    Passed invalid arguments to disk.usage: unexpected keyword 'all'",
        '    ',
        '        Return usage',
      ),
      "The job failed on web01: Passed invalid arguments to disk.usage: unexpected keyword 'all'",
    ],
    [
      lines('web01:', '    TypeError encountered executing mine.get: too few arguments'),
      'The job failed on web01: TypeError encountered executing mine.get: too few arguments',
    ],
    [
      lines(
        '$ salt db01 cmd.run vacuum',
        'db01:',
        '    sh: vacuum: not found',
        'ERROR: Minions returned with non-zero exit code',
      ),
      'cmd.run failed on db01: sh: vacuum: not found',
    ],
    [
      lines('$ salt-call state.apply | tail', 'Succeeded: 8 (changed=1)', 'Failed:    2'),
      'state.apply failed: its summary counts 2 failed states, which this log does not show',
    ],
    [
      `salt/job/${JID}/ret/web01\t{"fun": "cmd.run", "success": true, "retcode": 1}`,
      'cmd.run failed on web01: retcode 1',
    ],
    [
      salt('ERROR', 'salt.minion', "A command in 'file.read' had a problem: no such file"),
      'file.read failed: no such file',
    ],
  ],
  on: {
    jobFault: onFault('failed', ({ text: returned, minion, command, evidence }) => {
      const { jid, function: called } = command;
      const text = gistOf(returned);
      const isUnavailable = UNAVAILABLE.test(text);
      return {
        facts: { text, jid, function: called, isUnavailable },
        key: `${called} ${templateOf(text)}`,
        fails: runningJob(command, minion, evidence),
        blocks: [exitingWell(command), quoting(text.replace(PREFIX, '')), ...(isUnavailable ? [LOADING] : [])],
        error: returned,
        joins: SUMMARY.test(returned) ? exitingWell(command) : undefined,
      };
    }),
    statement(statement, report) {
      const { called, said: text } = LOGGED.exec(statement.text)?.groups ?? {};
      if (!text) return false;
      const facts = { text, jid: null, function: called };
      report.add(sighting(statement), {
        facts,
        severity: 'error',
        key: `${called} ${templateOf(text)}`,
        fails: quoting(text),
        error: text,
      });
      return true;
    },
    jobPass({ minion, command, ranStates, evidence }, report) {
      if (command.call !== null) report.succeed(runningJob(command, minion, evidence), evidence);
      if (ranStates) report.succeed(startingStates(minion), evidence);
    },
  },
  merge: keepFirst,
  describe: ({ text, jid, function: called }, { names }) => ({
    headline: `${called ?? 'The job'} failed${minionList('on', names)}: ${text}`,
    command: shell`salt-run jobs.lookup_jid ${jid}`,
  }),
});

interface Facts {
  readonly function: Maybe<string>;
  readonly pid: Maybe<string>;
  readonly jid: Maybe<string>;
}

function factsOf(text: string): Facts {
  const groups = RUN_IN_PROGRESS.exec(text)?.groups;
  return { function: groups?.function, pid: groups?.pid, jid: findJids(text)[0]?.jid };
}

const REFUSAL = `The function "state.apply" is running as PID 4411 and was started at 2024, Mar 05 08:00:00.000001 with jid ${JID}`;

export const alreadyRunning = defineRule<Facts>({
  code: 'salt.already-running',
  meaning:
    'A minion does one state run at a time, so it refused this one. Wait for the other, or pass `queue=True`. If the other has hung, `saltutil.kill_job` ends it.',
  patterns: [RUN_IN_PROGRESS],
  matches: [
    [
      lines('web01:', '    Data failed to compile:', '----------', `    ${REFUSAL}`),
      `No state was run on web01: state.apply ${JID} is still running as PID 4411`,
    ],
    [salt('ERROR', 'salt.state', REFUSAL), `No state was run: state.apply ${JID} is still running as PID 4411`],
  ],
  on: {
    statement(statement, report) {
      const facts = factsOf(statement.text);
      if (facts.pid) report.add(sighting(statement), { facts, key: '', fails: startingStates(null) });
      return facts.pid !== undefined;
    },
    jobFault: onFault('busy', ({ text, minion, command }) => ({
      facts: factsOf(text),
      key: '',
      fails: startingStates(minion),
      blocks: [exitingWell(command)],
    })),
  },
  merge: keepFirst,
  describe: ({ function: called, pid, jid }, { names }) => ({
    headline: `No state was run${minionList('on', names)}: ${called}${jid ? ` ${jid}` : ''} is still running as PID ${pid}`,
    command: names[0] ? shell`salt ${names[0]} saltutil.running` : shell`salt-call saltutil.running`,
  }),
});

export const jobCutOff = defineRule<{ readonly state: string; readonly jid: Maybe<string> }>({
  code: 'salt.job-cut-off',
  meaning:
    'The minion started again before the job had returned, so its work may be half done and the master has no result. Run it again.',
  matches: [
    [
      lines(
        salt('INFO', 'salt.minion', `User root Executing command state.apply with jid ${JID}`),
        salt('INFO', 'salt.minion', 'Starting a new job with PID 101', 101),
        salt('INFO', 'salt.cli.daemons', 'Setting up the Salt Minion "web01"', 200),
      ),
      `state.apply ${JID} never returned: the minion restarted`,
    ],
  ],
  on: {
    jobFault: onFault('cut-off', ({ text, minion, command: { jid, function: called } }) => ({
      facts: { state: text, jid },
      key: '',
      name: `${called ?? 'Job'} ${jid ?? ''}`.trim(),
      fails: operation('return', subjectOf('job', jid, daemonSubject(minion))),
      blocks: [ALL_APPLYING],
    })),
  },
  merge: keepFirst,
  describe: ({ state, jid }, { names }) => ({
    headline: `${listOf(names, 2)} never returned: the minion restarted${state && names.length === 1 ? ` during state ${quoteBriefly(state, 60)}` : ''}`,
    command: shell`salt-run jobs.lookup_jid ${jid}`,
  }),
});

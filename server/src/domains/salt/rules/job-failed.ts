import { plural } from '../../../core/text/phrases';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { templateOf } from '../../../problems/template';
import { JID, lines } from '../../examples';
import { tellingLineOf } from '../state-reason';
import { EXITING_WELL, hostOf, runningJob } from '../subjects';
import { minionList } from './minion-list';

// exit 2, and after it the dictionary's further keys with their values
const EXIT = /^(?<exit>(?:exit|retcode) -?\d{1,10})\n\s*stderr:(?<stderr>.*?)(?:\n\s*stdout:(?<stdout>.*))?$/s;

// All that is left of the states where a paste starts at their summary
const SUMMARY = /^Failed: +(?<count>\d{1,9})/;

/** A function's whole documentation follows the complaint about its arguments. */
function gistOf(text: string): string {
  const count = SUMMARY.exec(text)?.groups?.count;
  if (count) return `its summary counts ${plural(Number(count), 'failed state')}, which this log does not show`;
  if (text.startsWith('Passed invalid arguments')) return text.split('\n', 1)[0] ?? text;
  const { exit, stderr, stdout } = EXIT.exec(text)?.groups ?? {};
  return exit ? [exit, tellingLineOf(stderr) ?? tellingLineOf(stdout)].filter(Boolean).join(': ') : text;
}

export const jobFailed = defineRule<{
  readonly text: string;
  readonly jid: Maybe<string>;
  readonly function: Maybe<string>;
}>({
  code: 'salt.job-failed',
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
  ],
  on: {
    jobFault({ type, text: returned, minion, jid, function: called, evidence }, report) {
      if (type !== 'failed') return;
      const text = gistOf(returned);
      report.add(
        { evidence, severity: 'error' },
        {
          key: `${called} ${templateOf(text)}`,
          fails: runningJob(jid, minion),
          finality: 'result',
          blocks: [EXITING_WELL],
          name: hostOf(minion),
          joins: SUMMARY.test(returned) ? EXITING_WELL : undefined,
          facts: { text, jid, function: called },
        },
      );
    },
  },
  merge: keepFirst,
  describe: ({ text, jid, function: called }, { names }) => ({
    headline: `${called ?? 'The job'} failed${minionList('on', names)}: ${text}`,
    command: shell`salt-run jobs.lookup_jid ${jid}`,
  }),
});

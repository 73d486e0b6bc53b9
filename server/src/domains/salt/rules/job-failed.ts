import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { templateOf } from '../../../problems/template';
import { JID, lines } from '../../examples';
import { EXITING_WELL, runningJob } from '../subjects';
import { minionList } from './minion-list';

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
      'The job failed on db01: exit 2 stderr: no such table',
    ],
    [
      `salt/job/${JID}/ret/web01\t{"fun": "cmd.run", "success": true, "retcode": 1}`,
      'cmd.run failed on web01: retcode 1',
    ],
  ],
  on: {
    jobFault({ type, text, minion, jid, function: called, evidence }, report) {
      if (type !== 'failed') return;
      report.add(
        { evidence, severity: 'error' },
        {
          key: `${called} ${templateOf(text)}`,
          fails: runningJob(jid, minion),
          finality: 'result',
          blocks: [EXITING_WELL],
          name: minion,
          // A summary only counts the states that failed.
          joins: /^Failed: +\d/.test(text) ? EXITING_WELL : undefined,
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

import { listOf } from '../../../core/text/phrases';
import { defineRule, keepFirst, type Maybe } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { operation, subjectOf } from '../../../problems/subject';
import { quoteBriefly } from '../../../secrets/quote';
import { JID, lines, salt } from '../../examples';
import { daemonSubject } from '../subjects';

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
    jobFault({ type, text, minion, jid, function: called, evidence }, report) {
      if (type === 'cut-off')
        report.add(
          { evidence, severity: 'error' },
          {
            key: '',
            name: `${called ?? 'Job'} ${jid ?? ''}`.trim(),
            facts: { state: text, jid },
            fails: operation('return', subjectOf('job', jid, daemonSubject(minion))),
            finality: 'result',
          },
        );
    },
  },
  merge: keepFirst,
  describe: ({ state, jid }, { names }) => ({
    headline: `${listOf(names, 2)} never returned: the minion restarted${state && names.length === 1 ? ` during state ${quoteBriefly(state, 60)}` : ''}`,
    command: shell`salt-run jobs.lookup_jid ${jid}`,
  }),
});

import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { EXITING_WELL } from '../subjects';

const VERDICT = 'ERROR: Minions returned with non-zero exit code';

export const closingVerdict = defineRule<object>({
  code: 'salt.nonzero-exit',
  meaning:
    'A minion failed the job, but what it printed does not say which. Run the command again with --summary, or look the job up by its jid.',
  matches: [[VERDICT, 'A minion returned a non-zero exit code']],
  ignores: [`db01:\n    Minion did not return. [No response]\n${VERDICT}`],
  on: {
    statement(statement, report) {
      if (!statement.text.startsWith(VERDICT)) return false;
      report.add(sighting(statement), { facts: {}, key: '', joins: EXITING_WELL });
      return true;
    },
  },
  describe: () => ({ headline: 'A minion returned a non-zero exit code' }),
});

import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';

/** The topic of any failure that Salt's command line printed. Its closing line only repeats that there was one. */
export const PRINTED_FAILURE = 'printed failure';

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
      report.add({ facts: {}, ...sighting(statement), key: '', joins: PRINTED_FAILURE });
      return true;
    },
  },
  describe: () => ({ headline: 'A minion returned a non-zero exit code' }),
});

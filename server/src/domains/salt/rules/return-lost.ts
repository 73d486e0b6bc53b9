import { listOf } from '../../../core/text/phrases';
import { defineRule } from '../../../problems/rule';
import { sighting } from '../../../problems/sighting';
import { JID, salt } from '../../examples';
import { findJids } from '../jid';

// The minion failed to return the job information for job JID.     Timeout encountered while sending {'cmd': '_return', …
const LOST =
  /^(?:The minion failed to return the job information|The return failed for job|Timeout encountered while sending .{0,20}'cmd': '_return')/;

export const returnLost = defineRule<object>({
  code: 'salt.return-lost',
  meaning:
    'The job ran, but its result did not reach the master, which was down or overloaded. The master shows this minion as not having returned.',
  matches: [
    [
      salt('WARNING', 'salt.minion', `The minion failed to return the job information for job ${JID}.`),
      `The return of job ${JID} did not reach the master`,
    ],
  ],
  ignores: [salt('DEBUG', 'salt.minion', 'Minion return retry timer set to 7 seconds (randomized)')],
  on: {
    statement(statement, report) {
      if (!LOST.test(statement.text)) return false;
      const jid = findJids(statement.record.message.text)[0]?.jid;
      report.add(sighting(statement), { facts: {}, key: statement.record.source, severity: 'error', name: jid });
      return true;
    },
  },
  describe: (_, { names }) => ({
    headline: `The return of ${names.length > 0 ? `job ${listOf(names, 2)}` : 'a job'} did not reach the master`,
  }),
});

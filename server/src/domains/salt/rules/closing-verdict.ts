import { ruleOfWordings } from '../../../problems/wordings';
import { lines } from '../../examples';
import { NONZERO_EXIT } from '../output/faults';
import { EXITING_WELL } from '../subjects';

export const closingVerdict = ruleOfWordings({
  code: 'salt.nonzero-exit',
  meaning:
    'The command ended by saying that the job had failed, but the output above does not show where. Run it again with --summary or -l info, or look the job up by its jid.',
  wordings: [
    {
      pattern: NONZERO_EXIT,
      example: ['ERROR: Minions returned with non-zero exit code', 'A minion returned a non-zero exit code'],
      read: () => ({ headline: 'A minion returned a non-zero exit code', key: '', joins: EXITING_WELL }),
    },
    {
      pattern: /^ERROR: No return received/,
      upstream: 'salt/cli/salt.py',
      example: [lines('$ salt web01 test.ping', 'ERROR: No return received'), 'No minion returned'],
      read: () => ({ headline: 'No minion returned', key: 'none', joins: EXITING_WELL }),
    },
    {
      pattern: /^Converge failed on instance <(?<instance>[^>]{1,200})>/,
      upstream: 'test-kitchen: lib/kitchen/instance.rb',
      example: [
        lines('$ salt-call state.apply', '>>>>>>     Converge failed on instance <web-debian>.'),
        'Test Kitchen could not converge web-debian',
      ],
      read: ({ instance }) => ({
        headline: `Test Kitchen could not converge ${instance}`,
        key: instance,
        joins: EXITING_WELL,
      }),
    },
  ],
  ignores: ['db01:\n    Minion did not return. [No response]\nERROR: Minions returned with non-zero exit code'],
});

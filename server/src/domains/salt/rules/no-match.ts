import { shell } from '../../../problems/shell';
import { operation } from '../../../problems/subject';
import { ruleOfWordings } from '../../../problems/wordings';
import { lines } from '../../examples';
import { EXITING_WELL, TARGET } from '../subjects';

export const noMatch = ruleOfWordings({
  code: 'salt.no-match',
  meaning:
    'No accepted key fits the target, so the job was not sent. Quote the target, as the shell may expand it. A target by grains or pillar fits only minions whose data the master has cached.',
  wordings: [
    {
      pattern: /^No minions matched the target/,
      upstream: 'salt/client/__init__.py',
      example: [lines('No minions matched the target.', 'ERROR: No return received'), 'No minions matched the target'],
      read: () => ({
        headline: 'No minions matched the target',
        command: shell`salt-key --list accepted`,
        fails: operation('match', TARGET),
        blocks: [EXITING_WELL],
      }),
    },
  ],
});

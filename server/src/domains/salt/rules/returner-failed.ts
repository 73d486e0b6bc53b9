import { templateOf } from '../../../problems/template';
import { ruleOfWordings } from '../../../problems/wordings';
import { JID, salt } from '../../examples';

export const returnerFailed = ruleOfWordings({
  code: 'salt.returner-failed',
  meaning:
    "The job ran, but a returner could not store its result in an outside system. Check the returner's Python library, its settings and that system.",
  wordings: [
    {
      pattern: /^The return failed for job \w{3,40}:? ?(?<cause>.{0,300})/,
      upstream: 'salt/minion.py',
      example: [
        salt('ERROR', 'salt.minion', `The return failed for job ${JID}: 'mysql.returner' is not available`),
        "A returner failed: 'mysql.returner' is not available",
      ],
      read: ({ cause = '' }) => ({ headline: `A returner failed${cause ? `: ${cause}` : ''}`, key: templateOf(cause) }),
    },
    {
      pattern: /^Returner (?<returner>[\w.]{1,80}) could not be loaded: (?<cause>.{0,300})/,
      upstream: 'salt/minion.py',
      example: [
        salt('ERROR', 'salt.minion', 'Returner redis.returner could not be loaded: the redis library is missing'),
        'Returner redis.returner could not be loaded: the redis library is missing',
      ],
      read: ({ returner, cause }) => ({
        headline: `Returner ${returner} could not be loaded: ${cause}`,
        key: returner,
      }),
    },
  ],
});

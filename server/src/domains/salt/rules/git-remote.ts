import { ruleOfWordings } from '../../../problems/wordings';
import { salt } from '../../examples';

export const gitRemote = ruleOfWordings({
  code: 'salt.git-remote',
  meaning:
    "Salt cannot fetch a git repository of states or pillar, so it serves what it fetched last, or nothing. Check the remote's address and credentials as the user that runs the master.",
  wordings: [
    {
      pattern:
        /^Error occurred fetching (?<role>gitfs|git_pillar|winrepo) remote '(?<remote>[^']{1,300})': (?<cause>[^\n]{1,200}?)(?: Traceback |\n|$)/,
      upstream: 'salt/utils/gitfs.py',
      example: [
        salt(
          'ERROR',
          'salt.utils.gitfs',
          "Error occurred fetching gitfs remote 'https://git.example.test/states': timed out",
        ),
        'The gitfs remote https://git.example.test/states cannot be fetched: timed out',
      ],
      read: ({ role, remote, cause }) => ({
        headline: `The ${role} remote ${remote} cannot be fetched: ${cause}`,
        key: remote,
      }),
    },
  ],
});

import { ruleOfWordings } from '../../../problems/wordings';
import { salt } from '../../examples';

const ROLE = '(?<role>gitfs|git_pillar|winrepo)';
const logged = (message: string): string => salt('ERROR', 'salt.utils.gitfs', message);

export const gitRemote = ruleOfWordings({
  code: 'salt.git-remote',
  meaning:
    "Salt cannot fetch a git repository of states or pillar, so it serves what it fetched last, or nothing. Check the remote's address and credentials as the user that runs the master, and that pygit2 or GitPython is installed in Salt's own Python.",
  wordings: [
    {
      // Exception caught while initializing …      Failed to checkout main from …
      pattern: new RegExp(
        String.raw`^(?:Error occurred|Exception caught|Failed to|Unable to) [^\n]{1,300}?\b${ROLE} remote '(?<remote>[^']{1,300})': (?<cause>[^\n]{1,300}?)(?: Traceback |\n|$)`,
      ),
      upstream: 'salt/utils/gitfs.py',
      example: [
        logged("Error occurred fetching gitfs remote 'https://git.example.test/states': timed out"),
        'The gitfs remote https://git.example.test/states cannot be updated: timed out',
      ],
      read: ({ role, remote, cause }) => ({
        headline: `The ${role} remote ${remote} cannot be updated: ${cause}`,
        key: remote,
      }),
    },
    {
      // The master logs several of these for one missing library.
      pattern: new RegExp(
        `^(?:${ROLE} is configured but could not be loaded|No suitable \\w{1,20} provider module|(?:GitPython|pygit2) is installed, you may wish)`,
      ),
      upstream: 'salt/utils/gitfs.py',
      example: [
        logged('gitfs is configured but could not be loaded, is GitPython installed?'),
        'gitfs cannot be used: Salt cannot load its git library, pygit2 or GitPython',
      ],
      read: ({ role = 'gitfs' }, { text }) => ({
        headline: `${role} cannot be used: Salt cannot load its git library, pygit2 or GitPython`,
        key: 'library',
        counter: text.slice(0, 12),
      }),
    },
  ],
});

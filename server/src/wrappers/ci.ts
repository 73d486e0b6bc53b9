import { byPrefix, ISO_STAMP, type Wrapper } from './wrapper';

/** `gh run view --log` puts the job and the step before the time. */
export const githubActions: Wrapper = {
  name: 'github-actions',
  examples: [['deploy (prod)\tRun helm\t2023-01-26T15:53:31.3886240Z text', 'text']],
  ...byPrefix(new RegExp(String.raw`^(?<source>[^\t]{1,300})\t[^\t]{1,300}\t\ufeff?(?<stamp>${ISO_STAMP})(?: |$)`)),
};

/** Prow's W only means standard error. */
export const prow: Wrapper = {
  name: 'prow',
  examples: [['W0219 06:12:44.240] text', 'text']],
  ...byPrefix(/^[IWEF](?<stamp>\d{4} \d\d:\d\d:\d\d\.\d{3})\](?: |$)/),
};

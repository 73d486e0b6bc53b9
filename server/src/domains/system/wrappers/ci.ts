import { ISO_STAMP, peelPrefix, type Wrapper } from '../../../core/wrappers/wrapper';

// Any text may name a job, but a colour code before it has to come off first.
const JOB_AND_STEP = new RegExp(String.raw`^(?<source>[^\t\x1b]+)\t[^\t]+\t\ufeff?(?<stamp>${ISO_STAMP})(?: |$)`);

/** `gh run view --log` puts the job and the step before the time. */
export const githubActions: Wrapper = {
  name: 'github-actions',
  examples: [
    ['deploy (prod)\tRun helm\t2023-01-26T15:53:31.3886240Z text', 'text'],
    ['\x1b[32mtest\tRun\t2023-01-26T15:53:31.38Z | text | |\x1b[0m', 'text'],
  ],
  // Any text may start it, so a search for the tab is quicker than any `start`.
  peel: (line) => (line.text.includes('\t') ? peelPrefix(JOB_AND_STEP, line) : undefined),
};

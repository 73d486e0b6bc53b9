import type { Problem } from '../problems/problem';

// Any failure can end in these, so to share one shows nothing.
const COMMONPLACE =
  /^(?:context (?:canceled|cancelled|deadline exceeded)|(?:unexpected )?eof|exit status|timed out waiting for the condition|\W*not found|no such file or directory|permission denied|connection refused|i\/o timeout)\W*$/;
const LEAST_WORDS = 3;

/** The innermost of its errors that says enough to tell one failure from another, with all that it wraps. */
export function innermostOf({ chain }: Problem): string | undefined {
  const index = chain.findLastIndex(
    (link) => !COMMONPLACE.test(link) && (link.match(/[a-z]{2,}/g)?.length ?? 0) >= LEAST_WORDS,
  );
  return index < 0 ? undefined : chain.slice(index).join(': ');
}

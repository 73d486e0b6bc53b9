import type { Verdict } from './editor';

/** `Failing: etcd is in a crash loop.` Where all is well, the verdict says so itself. */
export function verdictText({ state, verdict }: Pick<Verdict, 'state' | 'verdict'>): string {
  return state === 'failing' ? `Failing: ${verdict}` : state === 'degraded' ? `Degraded: ${verdict}` : verdict;
}

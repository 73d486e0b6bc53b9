import { digestOf } from '../analysis/analysis';
import type { NamedDigest } from '../incident/cause';
import type { Settings } from '../problems/settings';
import { analyseAll } from './read-log';

/** The logs of a run that worked. What cannot be read is named and sets the exit code, as among the others. */
export async function readBaseline(paths: readonly string[], settings: Settings | undefined): Promise<NamedDigest[]> {
  const logs: NamedDigest[] = [];
  for await (const { name, analysis } of analyseAll(paths, {
    settings,
    keep: 'problems',
    profiles: true,
    isAside: true,
  }))
    logs.push({ path: name, digest: digestOf(analysis) });
  return logs;
}

import { subjectOf } from '../../../problems/subject';
import type { Origin } from '../../domain';
import { workloadOf } from '../names';
import { containerSubject, podSubject } from '../subjects';
import { BUNDLE_LAYOUTS } from './layouts';

function originIn(root: string, { namespace, pod, container, node, unit }: Partial<Record<string, string>>): Origin {
  const series = [root, node, unit, namespace, pod, container].filter((part) => part !== undefined).join('/');
  if (container) return { series, program: container, subject: containerSubject({ namespace, pod, container }) };
  if (pod) return { series, program: workloadOf(pod) ?? pod, subject: podSubject({ namespace, pod }) };
  if (unit) return { series, program: unit, subject: node ? subjectOf('node', node) : null };
  // A bundle's objects were saved together, so the latest time in any of them is the end of all.
  return { series: `${root}/*`, program: 'objects', subject: null };
}

/** Whose log a file is, where its path ends as in a layout that is known. */
export function originOf(path: string): Origin | undefined {
  const slashed = `/${path.replaceAll('\\', '/')}`;
  for (const { pattern } of BUNDLE_LAYOUTS) {
    const match = pattern.exec(slashed);
    if (match) return originIn(slashed.slice(1, match.index), match.groups ?? {});
  }
  return undefined;
}

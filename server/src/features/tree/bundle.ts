import type { TreeNode } from '../../protocol/editor';
import { differenceBranches } from '../baseline/tree';
import { type Bundle, involvedFirst, type LogInBundle, type Unread } from '../incident/bundle';
import { startOf } from '../ranges';
import { type Branch, childrenAt, group } from './branch';
import { causeBranches } from './causes';

/** The children of a node in the tree of a bundle's causes, what could not be read, and its logs. */
export function bundleChildren(bundle: Bundle, path: readonly number[]): TreeNode[] {
  const { logs, gaps, shorten, uriOf } = bundle;
  const nameOf = (file: string): { program: string; name: string } => ({
    program: logs.get(file)?.origin.program ?? '',
    name: shorten(file),
  });
  const gapBranch = ({ path: file, reason }: Unread): Branch => ({
    node: { key: file, label: shorten(file), description: reason, tooltip: reason, badge: 'warning' },
  });
  const logBranch = ({ path: file, origin }: LogInBundle): Branch => ({
    node: { key: file, label: origin.program, description: shorten(file), uri: uriOf(file), range: startOf(0) },
  });
  const listed = involvedFirst(bundle).map(({ log }) => log);
  return childrenAt(
    [
      ...causeBranches({ ...bundle, nameOf }),
      ...differenceBranches(bundle),
      ...group('Not read whole', gaps, { branchOf: gapBranch }, 'expanded'),
      ...group('Logs', listed, { branchOf: logBranch }, 'collapsed'),
    ],
    path,
  );
}

import type { Log } from '../../analysis/log';
import { abridge } from '../../core/text/phrases';
import type { TreeNode } from '../../protocol/editor';
import { differenceBranches } from '../baseline/differences';
import { type Bundle, involvedFirst, type LogInBundle, type Unread } from '../incident/bundle';
import type { Judgement } from '../incident/judgement';
import { startOf } from '../ranges';
import { quoteAt } from '../report/quotes';
import { type Branch, childrenAt, group } from './branch';
import { causeBranches, type TreeContext } from './causes';
import { contentBranches } from './contents';

/** The children of a node in the tree of a log's causes, jobs and requests. A bundle has its causes in its own. */
export function treeChildren(log: Log, judgement: Judgement, path: readonly number[]): TreeNode[] {
  const quote: TreeContext['quote'] = (mark) => abridge(quoteAt(log, mark)[1]);
  return childrenAt(
    [...(judgement.isBundle ? [] : causeBranches({ ...judgement, quote })), ...contentBranches(log)],
    path,
  );
}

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

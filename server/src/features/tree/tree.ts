import type { Log } from '../../analysis/log';
import { abridge } from '../../core/text/phrases';
import type { TreeNode } from '../../protocol/editor';
import type { Judgement } from '../incident/judgement';
import { quoteAt } from '../report/quotes';
import { type Branch, childrenAt, group } from './branch';
import { causeBranches, type TreeContext } from './causes';
import { JOBS } from './jobs';
import { REQUESTS } from './requests';

/** A group that is no longer than this starts open. */
const MOST_OPEN = 30;

/** The children of a node in the tree of a log's causes, jobs and requests. A bundle has its causes in its own. */
export function treeChildren(log: Log, judgement: Judgement, path: readonly number[]): TreeNode[] {
  const quote: TreeContext['quote'] = (mark) => abridge(quoteAt(log, mark)[1]);
  return childrenAt([...(judgement.isBundle ? [] : causeBranches({ ...judgement, quote })), ...groups(log)], path);
}

function groups(log: Log): Branch[] {
  const { jobs, exchanges } = log.analysis;
  const work = jobs.filter((job) => !job.routine);
  const routine = jobs.filter((job) => job.routine);
  const stateOf = (items: readonly unknown[]): TreeNode['children'] =>
    items.length > MOST_OPEN ? 'collapsed' : 'expanded';
  return [
    ...group('Jobs', work, JOBS, stateOf(work)),
    ...group('Polls and routine jobs', routine, JOBS, 'collapsed'),
    ...group('Requests', exchanges, REQUESTS, stateOf(exchanges)),
  ];
}

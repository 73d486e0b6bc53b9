// A step of an orchestration is a state on the master that runs a job on minions.

import type { Subject } from '../../problems/subject';
import { minionSubject, TARGET } from './subjects';

// Its changes:  {'out': 'highstate', 'ret': {'db01': {'cmd_|-fetch_|-…': {'result': False, …
const CHANGES = /^\{(?:u?'out': u?'highstate', u?'ret': \{|u?'ret': \{u?'[^']{1,253}': \{u?['"]\w{1,60}_\|-)/;
// Where a minion's states begin in them, or the errors that it gave instead
const NEXT_MINION = /(?<='ret': \{|[}\]], )u?'(?<minion>[\w.@-]{1,253})': (?=\{u?['"]\w{1,60}_\|-|\[u?['"])/g;
// Run failed on minions: db01, db02      Running function cmd.run failed on minions: db01
const FAILED_ON = /\bfailed on minions: (?<minions>[^\s,]{1,253}(?:, [^\s,]{1,253}){0,20})/;

/** A log has a failed step's changes and not its comment. They hold the minions that did well too. */
export function commentOfStep(changes: string): string | undefined {
  if (!CHANGES.test(changes)) return undefined;
  const starts = [...changes.matchAll(NEXT_MINION)];
  const failed = starts.flatMap(({ 0: key, index, groups }, place) => {
    const returned = changes.slice(index + key.length, starts[place + 1]?.index);
    return returned.startsWith('[') || returned.includes("'result': False") ? (groups?.minion ?? []) : [];
  });
  return failed.length > 0 ? `Run failed on minions: ${failed.join(', ')}` : 'Run failed on a minion';
}

/** What the comment of a failed step says that it failed on. */
export function blamedByStep(comment: string): Subject[] {
  if (comment.startsWith('No minions returned')) return [TARGET];
  return FAILED_ON.exec(comment)?.groups?.minions?.split(', ').map(minionSubject) ?? [];
}

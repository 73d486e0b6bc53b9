import type { InlayHint } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import type { Range } from '../../core/text/position';
import type { Job } from '../../domains/salt/job';
import type { Badge } from '../../protocol/editor';
import { jobBadge, jobResult, joinFacts, stateBadge, stateResult } from '../labels';
import { jobsTouching, startingIn } from '../locate';
import { headingOf } from './job-runs';
import { slowestStates } from './slowest-states';

const SIGNS: Partial<Record<Badge, string>> = { error: '✗ ', blocked: '✗ ', succeeded: '✓ ', changed: '✓ ' };

/** How each job and state ended, at the end of its first line. */
export function jobInlayHints(log: Log, { start, end }: Range): InlayHint[] {
  const hints: InlayHint[] = [];
  const add = (line: number, badge: Badge, text: string): void => {
    const position = { line, character: log.line(line).length };
    hints.push({ position, label: `${SIGNS[badge] ?? ''}${text}`, paddingLeft: true });
  };

  for (const job of jobsTouching(log.analysis, start.line, end.line)) {
    if (job.routine) continue;
    if (job.line >= start.line && job.origin !== 'threads') add(job.line, jobBadge(job), jobResult(job));
    const slowest = slowestStates(job);
    for (const state of startingIn(job.states, start.line, end.line)) {
      const hint = joinFacts(!printsResults(job) && stateResult(state), slowest.get(state));
      if (hint) add(headingOf(log, job, state), printsResults(job) ? 'neutral' : stateBadge(state), hint);
    }
  }
  return hints;
}

function printsResults(job: Job): boolean {
  return job.origin === 'output';
}

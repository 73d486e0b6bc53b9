import type { Log } from '../../analysis/log';
import { formatDuration } from '../../core/text/duration';
import { abridge, figure } from '../../core/text/phrases';
import { type Mark, rangeOfMark } from '../../core/text/position';
import type { Occurrence, Problem } from '../../problems/problem';
import { clockTime, joinFacts, lineLabel } from '../labels';
import { type Branch, paged } from './branch';

export function problemBranch(log: Log, problem: Problem): Branch {
  const { id, evidence, recovery, count, recovered, severity } = problem;
  return {
    node: {
      key: id,
      // The count leads, because a sidebar cuts a long headline short.
      label: count > 1 ? `${figure(count)}× ${problem.headline}` : problem.headline,
      description: joinFacts(recovered && 'recovered', problem.code),
      tooltip: [problem.message, problem.explanation, problem.command].filter(Boolean).join('\n\n'),
      badge: recovered && severity === 'info' ? 'recovered' : severity,
      range: rangeOfMark(problem.mark),
      target: { kind: 'problem', id },
      command: problem.command ?? undefined,
      children: evidence.length > 1 || recovery ? 'collapsed' : undefined,
    },
    open: () => [
      ...paged(evidence, { branchOf: (occurrence) => occurrenceBranch(log, problem, occurrence) }),
      ...(recovery ? [recoveryBranch(log, recovery)] : []),
    ],
  };
}

function occurrenceBranch(log: Log, { kind }: Problem, occurrence: Occurrence): Branch {
  const { line, start, ms, delay } = occurrence;
  return {
    node: {
      key: `${line}:${start}`,
      label: joinFacts(clockTime(ms), lineLabel(line)),
      // The evidence of an exposure is the secret itself.
      description: joinFacts(
        delay !== null && `waits ${formatDuration(delay * 1000)}`,
        kind !== 'exposure' && quote(log, occurrence),
      ),
      range: rangeOfMark(occurrence),
      target: { kind: 'line', line },
    },
  };
}

function recoveryBranch(log: Log, recovery: Mark): Branch {
  const { line } = recovery;
  return {
    node: {
      key: 'recovery',
      label: joinFacts('Recovered', clockTime(log.factsAt(line).ms), lineLabel(line)),
      description: quote(log, recovery),
      badge: 'recovered',
      range: rangeOfMark(recovery),
      target: { kind: 'line', line },
    },
  };
}

function quote(log: Log, { line, start, end }: Mark): string {
  return abridge(log.line(line).slice(start, end));
}

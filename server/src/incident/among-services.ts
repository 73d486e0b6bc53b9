import type { Severity } from '../problems/problem';
import { innermostOf } from './innermost';
import type { Judged, Surroundings } from './judged';
import { lowered } from './severity';
import { endsItsLog } from './standing';

/** A program that starts before a service is up fails once or twice for each thing that it asks of it. */
const FEW = 10;

/** Without times, only many complaints that end their log show that something goes on. */
function severityWithoutTimes(judged: Judged): Severity {
  const { problem, severity } = judged;
  if (problem.count > FEW && endsItsLog(judged)) return severity;
  if (problem.role === 'catch-all' && !innermostOf(problem)) return 'info';
  return severity === 'error' || problem.subject?.kind === 'endpoint' ? lowered(severity) : severity;
}

/**
 * The programs of a system that is well complain all day in words that no rule knows, and at their start of what is not
 * up yet. Where several of its services are in view, such a complaint is an error only by what it is seen to break.
 */
export function amongServices(judged: Judged, { isWholeSystem }: Surroundings): Judged {
  const { problem, finality, rhythm, severity, source } = judged;
  if (!isWholeSystem || problem.chosen || finality || source.subject || problem.code === 'tool.error') return judged;
  if (!rhythm) return { ...judged, severity: severityWithoutTimes(judged) };
  return problem.role === 'catch-all' && severity === 'error' ? { ...judged, severity: 'warning' } : judged;
}

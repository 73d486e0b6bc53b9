import type { Analysis } from '../../analysis/analysis';
import type { LogStatus } from '../../protocol/editor';

export function statusOf(analysis: Analysis, uri: string): LogStatus {
  const { recognised, formats, wrappers, lineCount, notes } = analysis;
  const problems = { error: 0, warning: 0, info: 0 };
  for (const { severity } of analysis.problems) problems[severity]++;
  return {
    uri,
    recognised,
    formats,
    wrappers,
    lineCount,
    problems,
    jobs: analysis.jobs.length,
    requests: analysis.exchanges.length,
    bodies: analysis.bodies.length,
    notes,
  };
}

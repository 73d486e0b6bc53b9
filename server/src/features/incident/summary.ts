import type { Analysis } from '../../analysis/analysis';
import { figure, plural } from '../../core/text/phrases';
import { type Problem, SEVERITIES } from '../../problems/problem';
import { maskSecrets } from '../../secrets/mask';
import { lineLabel } from '../labels';
import { escapeMarkdown, inlineCode } from '../markdown';

export interface NamedAnalysis {
  readonly name: string;
  readonly analysis: Analysis;
}

export const NOTHING_RECOGNISED = 'no Salt, klog or kubectl output was recognised, so nothing was checked';
/** A ticket is read from the top; the rest is in the log. */
const LISTED_PROBLEMS = 10;

/** `2 errors, 1 warning, 3 notes`, or `no problems`. */
export function countProblems(problems: readonly Problem[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return count > 0 ? plural(count, severity === 'info' ? 'note' : severity) : [];
  });
  return counts.join(', ') || 'no problems';
}

/** `378 lines, 10 requests (6 failed), 3 jobs` */
export function countContents({ lineCount, counts }: Analysis): string {
  const counted = (all: number, noun: string, failed: number): string[] =>
    all > 0 ? [`${plural(all, noun)}${failed > 0 ? ` (${figure(failed)} failed)` : ''}`] : [];
  return [
    plural(lineCount, 'line'),
    ...counted(counts.requests, 'request', counts.failedRequests),
    ...counted(counts.jobs, 'job', counts.failedJobs),
  ].join(', ');
}

/** A message goes in a code span, where a tracker makes no link, mention or issue reference of it. */
function itemOf({ severity, message, mark }: Problem): string {
  return `- **${severity}**, ${lineLabel(mark.line)}: ${inlineCode(message)}`;
}

function summariseOne({ name, analysis }: NamedAnalysis): string {
  const { problems, recognised, notes } = analysis;
  const title = `**Infralog** on ${inlineCode(maskSecrets(name))}`;
  if (!recognised) return `${title}: ${NOTHING_RECOGNISED}.`;
  const rest = problems.slice(LISTED_PROBLEMS);
  const items = [
    ...problems.slice(0, LISTED_PROBLEMS).map(itemOf),
    ...(rest.length > 0 ? [`- and ${countProblems(rest)} more`] : []),
  ];
  return [
    `${title}: ${countProblems(problems)} in ${countContents(analysis)}.`,
    items.join('\n'),
    ...notes.map(escapeMarkdown),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A short account for a ticket, in Markdown. Problems' messages never hold a secret that the patterns know. */
export function summarise(logs: readonly NamedAnalysis[]): string {
  return `${logs.map(summariseOne).join('\n\n')}\n`;
}

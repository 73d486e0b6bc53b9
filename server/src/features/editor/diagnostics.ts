import { type Diagnostic, type DiagnosticRelatedInformation, DiagnosticSeverity } from 'vscode-languageserver-types';
import type { Analysis } from '../../analysis/analysis';
import { plural } from '../../core/text/phrases';
import { type Mark, rangeOfMark } from '../../core/text/position';
import type { Problem, Severity } from '../../problems/problem';
import { clockTime } from '../labels';
import { startOf } from '../ranges';

const SOURCE = 'Infralog';

/** VS Code drops a file's diagnostics past this many. */
const MOST_DIAGNOSTICS = 1000;

const SEVERITY: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

/** One for each problem, worst first. Where they do not all fit, the last one says so. */
export function diagnostics({ problems }: Analysis, uri: string): Diagnostic[] {
  if (problems.length <= MOST_DIAGNOSTICS) return problems.map((problem) => diagnosticOf(problem, uri));
  const shown = problems.slice(0, MOST_DIAGNOSTICS - 1);
  const left = plural(problems.length - shown.length, 'less important problem');
  const notice: Diagnostic = {
    range: startOf(0),
    // The panel sorts by severity and then by line, so this puts the notice on top.
    severity: SEVERITY[shown[0]?.severity ?? 'info'],
    source: SOURCE,
    message: `${left} did not fit here. The Infralog view and "infralog check" list them all.`,
  };
  return [...shown.map((problem) => diagnosticOf(problem, uri)), notice];
}

function diagnosticOf(problem: Problem, uri: string): Diagnostic {
  return {
    range: rangeOfMark(problem.mark),
    severity: SEVERITY[problem.severity],
    source: SOURCE,
    code: problem.code,
    message: problem.message,
    relatedInformation: relatedTo(problem, uri),
  };
}

/** The panel shows these expanded, so there are at most two. */
function relatedTo({ evidence, mark, count, recovery }: Problem, uri: string): DiagnosticRelatedInformation[] {
  const related: DiagnosticRelatedInformation[] = [];
  const add = (place: Mark, message: string): void => {
    related.push({ location: { uri, range: rangeOfMark(place) }, message });
  };
  const last = evidence.at(-1);
  if (last && count > 1 && last.line > mark.line) {
    const time = clockTime(last.ms);
    add(last, time ? `Last seen at ${time}` : 'Last seen here');
  }
  if (recovery) add(recovery, 'Recovered here');
  return related;
}

import { countContents, countProblems, type NamedAnalysis } from '../features/incident/summary';
import type { Problem, Severity } from '../problems/problem';
import { colours } from './colours';
import { shownName } from './output';

const PAINT: Readonly<Record<Severity, (text: string) => string>> = {
  error: colours.red,
  warning: colours.yellow,
  info: colours.cyan,
};
const MARGIN = ' '.repeat('warning  '.length);

function problemLines(
  { severity, message, mark, code, explanation, command, recovery }: Problem,
  name: string,
  explain: boolean,
): string[] {
  const recovered = recovery ? `  recovered at line ${recovery.line + 1}` : '';
  return [
    `${PAINT[severity](severity.padEnd(MARGIN.length))}${severity === 'info' ? message : colours.bold(message)}`,
    colours.dim(`${MARGIN}${name}:${mark.line + 1}:${mark.start + 1}  ${code}${recovered}`),
    ...(explain ? [MARGIN + explanation] : []),
    ...(command && severity !== 'info' ? [`${MARGIN}$ ${command}`] : []),
  ];
}

/** A log's problems for a person. An explanation that is in `explained` is not given again. */
export function* textReport({ name, analysis }: NamedAnalysis, explained: Set<string>): Iterable<string> {
  yield `${colours.bold(shownName(name))}: ${countProblems(analysis.problems)} in ${countContents(analysis)}\n\n`;
  for (const problem of analysis.problems) {
    const explain = problem.severity !== 'info' && !explained.has(problem.explanation);
    if (explain) explained.add(problem.explanation);
    yield `${problemLines(problem, name === '-' ? name : shownName(name), explain).join('\n')}\n\n`;
  }
}

import { judgeIncident } from '../../../server/src/incident/incident';
import { analyse, salt } from '../lines';

export const incidentOf = (logs) =>
  judgeIncident(Object.entries(logs).map(([path, lines]) => ({ path, digest: analyse(lines) })));
const linesOf = ({ headline, effects }) => [headline, ...effects.flatMap(linesOf).map((line) => `  ${line}`)];
/** The errors and warnings, with effects indented. */
export const rowsOf = (logs) =>
  incidentOf(logs)
    .causes.filter(({ severity }) => severity !== 'info')
    .flatMap(linesOf);

export const block = (id, comment, call = 'pkg.installed') => [
  '----------',
  `          ID: ${id}`,
  `    Function: ${call}`,
  '      Result: False',
  `     Comment: ${comment}`,
];
export const error = (message, more) => salt(1, message, { level: 'ERROR', ...more });
export const critical = (message, more) => salt(1, message, { level: 'CRITICAL', ...more });

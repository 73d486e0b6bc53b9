import { judgeIncident } from '../../../server/src/incident/incident';
import { alarmsOf } from '../facts';
import { analyse, salt } from '../lines';

export const incidentOf = (logs) =>
  judgeIncident(Object.entries(logs).map(([path, lines]) => ({ path, digest: analyse(lines) })));
export const alarmsIn = (logs) => alarmsOf(incidentOf(logs));

export const block = (id, comment, call = 'pkg.installed') => [
  '----------',
  `          ID: ${id}`,
  `    Function: ${call}`,
  '      Result: False',
  `     Comment: ${comment}`,
];
export const error = (message, more) => salt(1, message, { level: 'ERROR', ...more });
export const critical = (message, more) => salt(1, message, { level: 'CRITICAL', ...more });

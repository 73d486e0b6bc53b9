import { expect, it } from 'vitest';
import { engineOf } from '../../server/src/analysis/engine';
import { logOf } from '../../server/src/analysis/log-of';
import { DOMAINS } from '../../server/src/domains/registry';
import { judgeIncident } from '../../server/src/incident/incident';
import { Statement } from '../../server/src/problems/statement';
import { MESSAGES } from './parts';

const { knowledge } = engineOf(DOMAINS);

it.each(MESSAGES)('knows as $kind: $example', (message) => {
  const log = logOf(`I0305 07:59:59.000000    1187 example.go:1] Starting\n${message.example}`);
  const record = log.recordAt(log.analysis.lineCount - 1);
  const statement = knowledge.statementOf(record, knowledge.cuedByRecord(record)) ?? new Statement(record);
  expect(knowledge.lookUp(statement, knowledge.cuedByText(statement.text))).toBe(message);
  const { causes } = judgeIncident([{ path: 'a.log', digest: log.analysis }]);
  const allowed = { failure: ['error', 'warning'], optional: ['warning', 'info'] }[message.kind] ?? ['info'];
  expect(allowed).toContain(causes[0]?.severity ?? 'info');
});

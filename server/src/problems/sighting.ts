import { isAtLeast } from '../core/records/record';
import type { Evidence } from '../core/trackers/evidence';
import type { Statement } from '../core/trackers/statement';
import type { Exchange } from '../domains/http/exchanges/exchange';
import { delayIn, speaksOfRetry } from './retry';
import type { Finding } from './rule';

/** The part of a finding that follows from how something was seen, whatever it is. */
export type Sighting = Pick<Finding<never>, 'evidence' | 'also' | 'severity' | 'kind' | 'delay' | 'counter' | 'total'>;

function counterOf({ record, event }: Statement): string {
  if (event) return `event ${event.reason}`;
  if (record.format === 'tool' || record.level === 'fatal') return 'verdict';
  return isAtLeast(record.level, 'warning') ? 'alarm' : `remark ${record.logger}`;
}

/** A statement as evidence, marked at `phrase`. */
export function sighting(statement: Statement, phrase?: string): Sighting {
  const { text, record, event, level } = statement;
  const retries = speaksOfRetry(text);
  return {
    evidence: statement.evidence(phrase),
    severity: isAtLeast(level, 'error') ? 'error' : 'warning',
    kind: retries ? 'backoff' : 'failure',
    delay: retries ? delayIn(text, record) : undefined,
    counter: counterOf(statement),
    total: event && record.family === 'output' ? event.count : undefined,
  };
}

/** A failed exchange as evidence, with the line in which its caller repeats the failure. */
export function sightingOfExchange({ cause, side, status }: Exchange, evidence: Evidence): Sighting {
  // A server answers wrong requests all day; that is the caller's failure.
  const routine = side === 'server' && status !== null && status < 500;
  return {
    evidence,
    also: cause && status !== null ? [cause] : [],
    severity: routine ? 'warning' : 'error',
    kind: cause && status !== null && speaksOfRetry(cause.text) ? 'backoff' : 'failure',
    counter: 'exchange',
  };
}

import type { LogRecord } from '../../core/records/record';
import { Statement } from '../../problems/statement';

/** Salt logs CRITICAL for a template that does not render, and goes on. The level tells of no exit. */
export function statementOf(record: LogRecord): Statement | undefined {
  return record.level === 'fatal' && record.family === 'salt' ? new Statement(record, record.gist, 'error') : undefined;
}

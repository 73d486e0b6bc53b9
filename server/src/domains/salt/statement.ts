import type { LogRecord } from '../../core/records/record';
import type { Observer } from '../../core/trackers/observer';
import { Statement } from '../../problems/statement';

/** Salt logs CRITICAL for a template that does not render, and goes on. The level tells of no exit. */
export function statementOf(record: LogRecord): Statement | undefined {
  return record.level === 'fatal' && record.family === 'salt' ? new Statement(record, record.gist, 'error') : undefined;
}

/** For an error record that a tracker has held back. It is `tolerated` if every state of its job then passed. */
export function reportError(record: LogRecord, tolerated: boolean, observer: Observer): void {
  const level = tolerated ? 'warning' : record.level;
  observer.observe('statement', statementOf(record) ?? new Statement(record, record.gist, level));
}

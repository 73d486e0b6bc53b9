import type { LogRecord } from '../../../core/records/record';

// Completed state [NAME] at time 04:52:41.901154 (duration_in_ms=43.82)
const AT_TIME = '] at time ';
const LONGEST_ENDING = 80;
export const STEP = /^(?:Running state \[|Executing state |Completed state \[|State result does not)/;
const EXECUTING = 'Executing state ';
const DURATION = 'duration_in_ms=';
export const RETRY = /^State result does not match retry until value, state will be re-run in (?<seconds>[\d.]+)/;
export const CHANGES = /^(?:\{(?!\})|File changed|Made the following changes)/;

function textOf(record: LogRecord): string {
  return record.lines.length > 1 || record.format === 'salt-json' ? record.message.text : record.head;
}

/** The name can hold anything, even these words; the time after it is short. */
export function nameIn(record: LogRecord, prefix: string): string {
  const text = textOf(record);
  const end = text.indexOf(AT_TIME, text.length - LONGEST_ENDING);
  return text.slice(prefix.length, end < 0 ? undefined : end);
}

export function functionIn({ head }: LogRecord): string {
  return head.slice(EXECUTING.length, head.indexOf(' ', EXECUTING.length));
}

/** In milliseconds. Null where the record gives none. */
export function durationIn(record: LogRecord): number | null {
  const text = textOf(record);
  const at = text.indexOf(DURATION, text.length - 40);
  return at < 0 ? null : Number.parseFloat(text.slice(at + DURATION.length)) || 0;
}

import type { LogRecord } from '../core/records/record';
import type { Signs } from '../domains/domain';

const READ_CHARACTERS = 2000;

/**
 * Whether a log is one of ours. Formats that any program may write count only in a log that speaks of some domain, so
 * that an unrelated log is left alone.
 */
export class Recognition {
  isOurs = false;
  private hasRecords = false;
  private hasVocabulary = false;

  constructor(private readonly signs: readonly Signs[]) {}

  add(record: LogRecord): void {
    if (this.isOurs) return;
    const { format, source } = record;
    const line = record.lines[0]?.text.slice(0, READ_CHARACTERS) ?? '';
    this.hasRecords ||= format !== 'text' || source !== '';
    this.hasVocabulary ||= this.signs.some(({ vocabulary }) => vocabulary?.test(line) || vocabulary?.test(source));
    this.isOurs = (this.hasRecords && this.hasVocabulary) || this.signs.some((signs) => signs.proves?.(record, line));
  }
}

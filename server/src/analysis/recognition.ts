import type { LogRecord } from '../core/records/record';
import { Vocabulary } from '../core/vocabulary';
import type { Signs } from '../domains/domain';

const READ_CHARACTERS = 2000;
const READ_LINES = 12;

/**
 * Whether a log is one of ours. Formats that any program may write count only in a log that speaks of some domain, so
 * that an unrelated log is left alone.
 */
export class Recognition {
  isOurs = false;
  private hasRecords = false;
  private hasVocabulary = false;

  private readonly vocabulary: Vocabulary;

  /** `isPlaced`: its path has told whose it is, and any text will do. */
  constructor(
    private readonly signs: readonly Signs[],
    private readonly isPlaced: boolean,
  ) {
    this.vocabulary = new Vocabulary(signs);
  }

  add(record: LogRecord): void {
    if (this.isOurs) return;
    const { format, source } = record;
    const line = record.lines[0]?.text.slice(0, READ_CHARACTERS) ?? '';
    this.hasRecords ||= format !== 'text' || source !== '';
    // The modules in a stack's paths say whose program it is.
    const words = [source, ...record.lines.slice(0, READ_LINES).map(({ text }) => text.slice(0, READ_CHARACTERS))];
    this.hasVocabulary ||= this.vocabulary.add(words.join('\n'));
    this.isOurs =
      (this.isPlaced && line.trim() !== '') ||
      (this.hasRecords && this.hasVocabulary) ||
      this.signs.some((signs) => signs.proves?.(record, line));
  }
}

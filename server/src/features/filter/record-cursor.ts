import type { Log } from '../../analysis/log';
import type { LogRecord } from '../../core/records/record';

/** Further ahead than this, to start again costs less than to read on. */
const READ_ON_LINES = 200;
/** These may part a word, so that the file's line lacks what the record says. */
const PARTING_WRAPPERS = ['hard-wrap', 'colour'];

/** Reads records back for lines that are asked for in ascending order, be they few or all. */
export class RecordCursor {
  private rest: Iterator<LogRecord> | undefined = undefined;
  private next: LogRecord | undefined = undefined;

  constructor(private readonly log: Log) {}

  startingOn(line: number): LogRecord[] {
    if (!this.rest || (this.next && line - this.next.line > READ_ON_LINES)) {
      this.rest = this.log.records(line, this.log.analysis.lineCount - 1)[Symbol.iterator]();
      this.next = this.rest.next().value;
    }
    const records: LogRecord[] = [];
    for (; this.next && this.next.line <= line; this.next = this.rest.next().value)
      if (this.next.line === line) records.push(this.next);
    return records;
  }
}

/** The records that may hold a word, in their text or their source, with a null for each line that is passed over. */
export function* recordsSaying(log: Log, word: string): Iterable<LogRecord | null> {
  const { lineCount, wrappers } = log.analysis;
  if (word === '' || wrappers.some((name) => PARTING_WRAPPERS.includes(name)))
    return yield* log.records(0, lineCount - 1);
  const starts = new Set<number>();
  for (let line = 0; line < lineCount; line++) {
    const { recordLine, source } = log.factsAt(line);
    if (source.includes(word) || log.line(line).includes(word)) starts.add(recordLine);
    if (line % READ_ON_LINES === 0) yield null;
  }
  const cursor = new RecordCursor(log);
  for (const line of Float64Array.from(starts).sort()) yield* cursor.startingOn(line);
}

import type { Log } from '../../analysis/log';
import type { LogRecord } from '../../core/records/record';

/** Further ahead than this, to start again costs less than to read on. */
const READ_ON_LINES = 8;
const MOST_WINDOW_LINES = 4096;
/** These may part a word, so that the file's line lacks what the record says. */
const PARTING_WRAPPERS = ['hard-wrap', 'colour'];

/** Reads records back for lines that are asked for in ascending order, be they few or all. */
export class RecordCursor {
  private rest: Iterator<LogRecord> = [].values();
  private next: LogRecord | undefined = undefined;
  /** The lines that `rest` covers. There are more each time, for as long as the lines that are asked for lie close. */
  private window = 1;
  private endLine = -1;

  constructor(private readonly log: Log) {}

  startingOn(line: number): LogRecord[] {
    if (line > this.endLine) {
      this.window = line - this.endLine > READ_ON_LINES ? 1 : Math.min(2 * this.window, MOST_WINDOW_LINES);
      this.endLine = line + this.window - 1;
      this.rest = this.log.records(line, this.endLine)[Symbol.iterator]();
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
  if (wrappers.some((name) => PARTING_WRAPPERS.includes(name))) return yield* log.records(0, lineCount - 1);
  const starts = new Set<number>();
  for (let line = 0; line < lineCount; line++) {
    const { recordLine, source } = log.factsAt(line);
    if (source.includes(word) || log.line(line).includes(word)) starts.add(recordLine);
    if (line % MOST_WINDOW_LINES === 0) yield null;
  }
  const cursor = new RecordCursor(log);
  for (const line of Float64Array.from(starts).sort()) yield* cursor.startingOn(line);
}

import type { LineFacts, Log } from '../../analysis/log';
import type { Level, LogRecord } from '../../core/records/record';
import type { TimeRange } from '../../protocol/logged-time';
import type { Pace } from '../pace';
import type { Entry } from './entry';
import { mentionsOf } from './mentions';
import { type LogTerm, logTermsOf, type Marks, MENTIONED, type Query, SELECTED } from './query';
import { linesOfSpan } from './related-lines';

/** What the entries of one log share. */
interface Shared {
  readonly log: Log;
  readonly cursor: RecordCursor;
  /** For each line, the next of the same record, or 0. */
  readonly following: Uint32Array;
}

/** Its text is read only if a term asks for it. */
class LogEntry implements Entry {
  readonly line: number;
  readonly level: Level;
  readonly source: string;
  readonly pid: number | null;
  readonly dated: boolean;
  private own: number[] | undefined = undefined;
  private read: LogRecord[] | undefined = undefined;
  private written: string[] | undefined = undefined;

  constructor(
    private readonly shared: Shared,
    facts: LineFacts,
    readonly ms: number | null,
    readonly endMs: number | null,
  ) {
    this.line = facts.recordLine;
    this.level = facts.level;
    this.source = facts.source;
    this.pid = facts.pid;
    this.dated = shared.log.analysis.dated;
  }

  get lines(): number[] {
    if (this.own) return this.own;
    const { following } = this.shared;
    this.own = [this.line];
    for (let line = following[this.line]; line; line = following[line]) this.own.push(line);
    return this.own;
  }

  get texts(): string[] {
    this.written ??= this.lines.map((line) => this.shared.log.line(line));
    return this.written;
  }

  get records(): LogRecord[] {
    this.read ??= this.shared.cursor.startingOn(this.line);
    return this.read;
  }
}

function followingLines(log: Log): Uint32Array {
  const following = new Uint32Array(log.analysis.lineCount);
  for (let line = following.length - 1; line > 0; line--) {
    const { recordLine } = log.factsAt(line);
    if (recordLine === line) continue;
    following[line] = following[recordLine] ?? 0;
    following[recordLine] = line;
  }
  return following;
}

/** Salt's terminal output has times only in its states. A minion's heading lasts as long as they all do. */
function timesOfOutput({ analysis }: Log): Map<number, TimeRange> {
  const times = new Map<number, TimeRange>();
  for (const job of analysis.jobs) {
    for (const state of job.origin === 'output' ? job.states : []) {
      if (state.startMs === null) continue;
      const range = { fromMs: state.startMs, toMs: state.startMs + (state.ms ?? 0) };
      for (const line of linesOfSpan(state)) times.set(line, range);
      const { fromMs, toMs } = times.get(job.line) ?? range;
      times.set(job.line, { fromMs: Math.min(fromMs, range.fromMs), toMs: Math.max(toMs, range.toMs) });
    }
  }
  return times;
}

/** All entries of an analysed log, in order of their first lines. */
export function* entriesOf(log: Log): Iterable<Entry> {
  const shared = { log, cursor: new RecordCursor(log), following: followingLines(log) };
  const times = timesOfOutput(log);
  let now: number | null = null;
  for (let line = 0; line < log.analysis.lineCount; line++) {
    const facts = log.factsAt(line);
    if (facts.recordLine !== line) continue;
    now = facts.ms ?? now;
    const own = times.get(line);
    yield new LogEntry(shared, facts, own?.fromMs ?? now, own?.toMs ?? now);
  }
}

export async function marksOf(log: Log, query: Query, pace: Pace, path?: string): Promise<Marks> {
  const marks = new Map<LogTerm, Uint8Array>();
  for (const term of logTermsOf(query)) {
    const marked = new Uint8Array(log.analysis.lineCount);
    const mark = (line: number, bit: number): void => {
      marked[line] = (marked[line] ?? 0) | bit;
    };
    const mentions = mentionsOf(term, { log, path, records: recordsSaying(log, term.word) });
    for (const mention of term.pick?.(mentions) ?? mentions) {
      for (const line of mention?.lines ?? []) {
        mark(log.factsAt(line).recordLine, SELECTED);
        mark(line, MENTIONED);
      }
      if (pace.isDue()) await pace.pause();
    }
    marks.set(term, marked);
  }
  return marks;
}

/** Further ahead than this, to start again costs less than to read on. */
const READ_ON_LINES = 8;
const MOST_WINDOW_LINES = 4096;
/** These may part a word, so that the file's line lacks what the record says. */
const PARTING_WRAPPERS = ['hard-wrap', 'colour'];

/** Reads records back for lines that are asked for in ascending order, be they few or all. */
class RecordCursor {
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
function* recordsSaying(log: Log, word: string): Iterable<LogRecord | null> {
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

import type { Clock } from '../core/records/clock';
import type { LogRecord } from '../core/records/record';
import { RecordReader } from '../core/records/record-reader';
import { fork } from '../core/state/fork';
import { byLine, partitionPoint } from '../core/state/sorted';
import type { Syntax } from '../core/syntax';
import type { LineReader } from '../core/text/line-reader';
import { Rejoiner } from '../core/wrappers/rejoiner';
import { Unwrapper } from '../core/wrappers/unwrapper';
import type { Payload, PayloadSink, WrapperState } from '../core/wrappers/wrapper';
import type { KnownSecrets } from '../secrets/known';
import type { Analysis } from './analysis';
import type { LineTable } from './line-table';
import type { LineFacts, Log } from './log';

/** Leading NULs past this many are not worth spelling out. */
const MOST_PADDING = 1_000_000;
const MOST_EMPTY_PARTS = 16;
const SORTED_LINES = 128;

/** Reads parts of an analysed log again, with the same unwrapper and reader as the pass, from a record's first line. */
export class ReadBack implements Log {
  private latest: { readonly line: number; readonly records: readonly LogRecord[] } | undefined = undefined;

  constructor(
    readonly analysis: Analysis,
    readonly secrets: KnownSecrets,
    private readonly reader: LineReader,
    private readonly table: LineTable,
    private readonly syntax: Syntax,
    private readonly state: WrapperState,
  ) {}

  factsAt(line: number): LineFacts {
    return this.table.factsAt(line);
  }

  line(line: number): string {
    const { text, column } = this.reader.read(line);
    return '\0'.repeat(Math.min(column, MOST_PADDING)) + text;
  }

  dropCache(): void {
    this.reader.dropCache();
    this.latest = undefined;
  }

  *payloads(line: number, endLine: number): Iterable<Payload> {
    const ready: Payload[] = [];
    const unwrapper = this.unwrapperAt(line, { addPayload: (payload) => ready.push(payload) });
    for (let at = line; at <= Math.min(endLine, this.analysis.lineCount - 1); at++) {
      unwrapper.addLine(this.reader.read(at));
      yield* ready.splice(0);
    }
    unwrapper.finish();
    yield* ready;
  }

  *records(line: number, endLine: number): Iterable<LogRecord> {
    const last = Math.min(endLine, this.analysis.lineCount - 1);
    const ready: LogRecord[] = [];
    const addRecord = (record: LogRecord): unknown =>
      record.line <= last && record.endLine >= line && ready.push(record);
    const clock: Clock = { read: (_, at) => this.factsAt(at).ms };
    const reader = new RecordReader(this.syntax, { addRecord, note: () => {} }, clock);
    const first = this.startOfRecords(line, last);
    const unwrapper = this.unwrapperAt(first, reader);
    const goesOn = (at: number): boolean =>
      at < this.analysis.lineCount && (unwrapper.holds(last) || reader.earliestOpenLine <= last);
    for (let at = first; at <= last || goesOn(at); at++) {
      unwrapper.addLine(this.reader.read(at));
      if (at % SORTED_LINES !== 0) continue;
      // Records of interleaved sources end out of order, so each waits for those that began before it.
      const open = reader.earliestOpenLine;
      yield* ready.splice(
        0,
        partitionPoint(ready.sort(byLine), (record) => record.line <= open),
      );
    }
    unwrapper.finish();
    reader.finish();
    yield* ready.sort(byLine);
  }

  recordAt(line: number): LogRecord | undefined {
    return this.recordsFrom(this.factsAt(line).recordLine)[0];
  }

  /** Hovers come in runs on one record, which may be a dump of megabytes. */
  recordsFrom(line: number): readonly LogRecord[] {
    if (this.latest?.line !== line)
      this.latest = { line, records: [...this.records(line, line)].filter((record) => record.line === line) };
    return this.latest.records;
  }

  private startOfRecords(line: number, endLine: number): number {
    let first = line;
    for (let at = line; at <= endLine; at++) first = Math.min(first, this.factsAt(at).recordLine);
    // The first parts of a split line may hold nothing but inner wrappers, and so belong to no record.
    const earliest = Math.max(0, first - MOST_EMPTY_PARTS);
    while (first > earliest && !this.table.has(first - 1)) first--;
    return first;
  }

  /** It knows the prefixes of the whole file, but nothing of the lines just before. */
  private unwrapperAt(line: number, sink: PayloadSink): Rejoiner {
    const { source, recordLine } = this.factsAt(line);
    const heading = this.state.headings.has(source) ? source : '';
    const state = Object.assign(fork(this.state), { heading, indentation: '', inBlock: recordLine < line });
    const unwrapper = new Unwrapper(this.syntax, sink, state, !this.analysis.wrappers.includes('collapsed'));
    return new Rejoiner(unwrapper, this.syntax, 'known');
  }
}

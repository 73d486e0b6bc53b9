import { engineOf, RecordStages } from '../../analysis/engine';
import type { Level, LogRecord } from '../../core/records/record';
import type { RecordSink } from '../../core/records/record-reader';
import { partitionPoint } from '../../core/state/sorted';
import { type LineSink, LineSplitter } from '../../core/text/line-splitter';
import type { MappedText } from '../../core/text/mapped-text';
import type { LineSpan } from '../../core/text/position';
import { DOMAINS } from '../../domains/registry';

/** A record as the file has it. Every line belongs to one entry, so a line of no record is an entry too. */
export interface Entry {
  /** Its first line. */
  readonly line: number;
  readonly level: Level;
  readonly source: string;
  readonly pid: number | null;
  /** Its time; without one, that of the last record before it that has one. */
  readonly ms: number | null;
  /** Later than `ms` only for a state in Salt's terminal output. */
  readonly endMs: number | null;
  /** Whether the log's times have a year. */
  readonly dated: boolean;
  /** Its lines, ascending. Those of other sources may stand between them. */
  readonly lines: readonly number[];
  /** Their texts, wrappers and all. */
  readonly texts: readonly string[];
  /** Several where a paste was collapsed into one line. */
  readonly records: readonly LogRecord[];
  /** It is only some lines of a record. */
  readonly isPart?: true;
}

export function partOf(entry: Entry, { line, endLine }: LineSpan): Entry {
  const { level, source, pid, ms, endMs, dated, lines, texts } = entry;
  const [from, to] = [line, endLine + 1].map((edge) => partitionPoint(lines, (own) => own < edge));
  const part = { lines: lines.slice(from, to), texts: texts.slice(from, to), records: [] };
  return { line, level, source, pid, ms, endMs, dated, ...part, isPart: true };
}

export function fieldOf({ records }: Entry, key: string): string | undefined {
  for (const record of records) {
    const value = record.field(key);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** A split line whose last part never comes holds back no more lines than this. */
const PATIENCE_LINES = 50_000;

/** The lines of a record that has ended. */
interface Claim {
  readonly lines: number[];
  readonly records: LogRecord[];
}

/** Bytes to entries, in order of their first lines: the first half of a `Pass`, which keeps only what is still open. */
export class EntryStream implements LineSink, RecordSink {
  private readonly splitter = new LineSplitter(this);
  private readonly stages: RecordStages;
  /** The lines from `first` on, and whose each is. */
  private readonly texts: string[] = [];
  private readonly claims: (Claim | undefined)[] = [];
  private first = 0;
  /** The last line of any record that has ended. */
  private reached = -1;
  private now: number | null = null;

  constructor(readonly note: (text: string) => void) {
    const observer = { observe: (): void => {}, remark: (): void => {}, note };
    this.stages = new RecordStages(engineOf(DOMAINS), this, observer);
  }

  /** Returns the entries that are now known to be whole. */
  push(chunk: Uint8Array): Entry[] {
    this.splitter.push(chunk);
    return this.takeWhole();
  }

  /** Nothing more is coming for now, so the first lines must not wait for others to show a hard wrap. */
  pause(): Entry[] {
    this.stages.rejoiner.endSample();
    return this.takeWhole();
  }

  end(): Entry[] {
    this.splitter.finish();
    this.stages.finish();
    return this.takeBefore(this.first + this.texts.length);
  }

  addLine(line: MappedText, plain: boolean): void {
    this.texts.push(line.text);
    this.claims.push(undefined);
    this.stages.rejoiner.addLine(line, plain);
  }

  addRecord(record: LogRecord): void {
    const { claims, first } = this;
    const shared = claims[record.line - first];
    // The records of a collapsed paste share a line, and so an entry.
    const isShared = shared?.lines[0] === record.line;
    const claim = isShared ? shared : { lines: [], records: [] };
    claim.records.push(record);
    for (const part of record.lines) {
      for (let line = Math.max(first, part.line); line <= part.endLine; line++) {
        if (claims[line - first]) continue;
        claims[line - first] = claim;
        claim.lines.push(line);
      }
    }
    this.reached = Math.max(this.reached, record.endLine);
  }

  private takeWhole(): Entry[] {
    const waited = this.stages.rejoiner.holds(this.reached) ? PATIENCE_LINES : 0;
    return this.takeBefore(Math.min(this.stages.reader.earliestOpenLine, this.reached + 1 - waited));
  }

  private takeBefore(end: number): Entry[] {
    const { first, texts, claims } = this;
    const { dated } = this.stages.clock;
    const entries: Entry[] = [];
    for (let line = first; line < end; line++) {
      const { lines, records } = claims[line - first] ?? { lines: [line], records: [] };
      if (lines[0] !== line) continue;
      const [record] = records;
      this.now = record?.ms ?? this.now;
      entries.push({
        line,
        level: record?.level ?? 'none',
        source: record?.source ?? '',
        pid: record?.pid ?? null,
        ms: this.now,
        endMs: this.now,
        dated,
        lines,
        texts: lines.map((own) => texts[own - first] ?? ''),
        records,
      });
    }
    const taken = Math.max(0, end - first);
    texts.splice(0, taken);
    claims.splice(0, taken);
    this.first += taken;
    return entries;
  }
}

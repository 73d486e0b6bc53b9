import type { Level, LogRecord } from '../core/records/record';
import type { Payload } from '../core/wrappers/wrapper';
import type { KnownSecrets } from '../secrets/known';
import type { Analysis } from './analysis';

/** What the pass noted of a line: the facts of the record that it belongs to. */
export interface LineFacts {
  /** The record's first line. */
  readonly recordLine: number;
  readonly level: Level;
  readonly source: string;
  readonly pid: number | null;
  /** On the clock of `Moment.ms`. */
  readonly ms: number | null;
}

/** An analysis with the means to read its text back: all that a feature is given. Line ranges include both ends. */
export interface Log {
  readonly analysis: Analysis;
  /** Those that the log exposes, which other lines may repeat without a name. */
  readonly secrets: KnownSecrets;
  /** From an index, without reading any text. */
  factsAt(line: number): LineFacts;
  /** A line as the file has it; empty past the end. */
  line(line: number): string;
  /** The bare log in a range of lines. */
  payloads(line: number, endLine: number): Iterable<Payload>;
  /** The whole records that touch a range of lines, in order of their first lines. */
  records(line: number, endLine: number): Iterable<LogRecord>;
  /** The records that start on a line: several where a paste was collapsed. */
  recordsFrom(line: number): readonly LogRecord[];
  /** The record that a line belongs to; the first, where a line holds several. */
  recordAt(line: number): LogRecord | undefined;
  /** Frees the text that was read back, for a caller that holds thousands of logs. */
  dropCache(): void;
}

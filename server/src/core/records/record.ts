import type { MappedText } from '../text/mapped-text';
import type { LineSpan, Mark } from '../text/position';
import type { Format } from './format';

/** In rising order. `none` is text without a level: terminal output, prompts, prose. */
export const LEVELS = ['none', 'debug', 'info', 'warning', 'error', 'fatal'] as const;
export type Level = (typeof LEVELS)[number];

export function rankOf(level: Level): number {
  return LEVELS.indexOf(level);
}

export function isAtLeast(level: Level, least: Level): boolean {
  return rankOf(level) >= rankOf(least);
}

/** The level that other logs mean by `WARN`, `err`, `CRITICAL`, `E`, or pino's `50`. */
export function levelNamed(name: string): Level {
  if (/^(?:fat|ftl|f$|c$|crit|pani|dpanic|emerg|alert|60$)/i.test(name)) return 'fatal';
  if (/^(?:e|severe|fail|50$)/i.test(name)) return 'error';
  if (/^(?:w|40$)/i.test(name)) return 'warning';
  return /^(?:d|t|fine|garbage|profile)/i.test(name) ? 'debug' : 'info';
}

export interface Moment {
  /** As logged: `1225 03:50:27.253886`, `2026-12-25 04:52:52,132`. */
  readonly text: string;
  /** The log's own wall clock as if it were UTC, so `new Date(ms).toISOString()` shows the time as logged. */
  readonly ms: number;
}

/** A header line with the lines that continue it, or one line of plain text. */
export interface LogRecord extends LineSpan {
  readonly kind: Format;
  /** The name of that format; `text` for a line that none knows. */
  readonly format: string;
  readonly family: string;
  readonly level: Level;
  readonly source: string;
  readonly pid: number | null;
  /** klog's caller (`loader.go:402`), Salt's logger (`salt.minion`). */
  readonly logger: string | null;
  readonly time: Moment | null;
  /** The same as `time.ms`, which costs less. */
  readonly ms: number | null;
  /** The payloads, with the header. */
  readonly lines: readonly MappedText[];
  /** Where the message starts in the first payload; all before it is header. */
  readonly messageStart: number;
  /** All after the header, its lines joined by `\n`. A JSON record has its `msg` here, unescaped. */
  readonly message: MappedText;
  /** The message's first line, which costs less. */
  readonly head: string;
  /** The message without its pairs and quotes: `Error syncing pod, skipping`. Otherwise its first line. */
  readonly title: string;
  /** The message and its error, unquoted and without a stack: `Error syncing pod, skipping: failed to …`. */
  readonly gist: string;
  /** The value of a `key="value"` pair, `key=<` block or JSON member, unquoted. */
  field(key: string): string | undefined;
  /** The same with its positions, which costs more. */
  mappedField(key: string): MappedText | undefined;
  /** A part of the message, where it lies on the first line; otherwise all of the message that does. */
  markOf(start?: number, end?: number): Mark;
}

/** The error that a structured record carries, unless it is empty. */
export function errorOf(record: LogRecord): string | undefined {
  const error = record.field('err') ?? record.field('error');
  return error && !/^(?:<nil>|null|nil|\{\})$/.test(error) ? error : undefined;
}

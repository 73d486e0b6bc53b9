import { isHexdumpRow } from '../../../core/records/hexdump-row';
import type { LogRecord } from '../../../core/records/record';
import { MappedText } from '../../../core/text/mapped-text';
import type { LineSpan } from '../../../core/text/position';

// Through 1.31:  Response Body: {"kind":…      From 1.32:  "Response Body" body=<
const ANNOUNCEMENT = /^"?(?<side>Request|Response) Body(?:(?<inline>: ?)|"|$)/;
const BLOCK_END = /^(?: ?>(?: |$)| ?\w+=)/;

export interface Announcement {
  readonly direction: 'request' | 'response' | null;
  /** Where the body starts in the message; null where it is the value of `body`. */
  readonly start: number | null;
}

export function announcementIn(record: LogRecord): Announcement | undefined {
  if (record.format === 'hexdump') return { direction: null, start: 0 };
  const match = record.family === 'klog' ? ANNOUNCEMENT.exec(record.head) : null;
  if (!match?.groups) return undefined;
  const direction = match.groups.side === 'Request' ? 'request' : 'response';
  return { direction, start: match.groups.inline ? match[0].length : null };
}

/** The lines of the record that are the body's own, where it has such; a body inside a string has none. */
function ownLines(record: LogRecord, { start }: Announcement): MappedText[] | undefined {
  const [first] = record.lines;
  if (!first || record.format === 'klog-json' || (start === null && !first.text.endsWith(' body=<'))) return undefined;
  const lines = record.lines.slice(1);
  if (start === null) {
    if (BLOCK_END.test(lines.at(-1)?.text ?? '')) lines.pop();
  } else if (record.messageStart + start < first.text.trimEnd().length) {
    lines.unshift(first.slice(record.messageStart + start));
  }
  if (isHexdumpRow(lines[0]?.text ?? '')) while (!isHexdumpRow(lines.at(-1)?.text ?? '')) lines.pop();
  return lines;
}

function quotedLines(text: string): string[] {
  const lines = text.split('\n');
  if (lines[0] === '') lines.shift();
  while (lines.at(-1) === '') lines.pop();
  return lines;
}

/** A body's lines and where they are, without the cost of mapping each position. Undefined for an empty body. */
export function bodyLines(record: LogRecord, announcement: Announcement): (LineSpan & { lines: string[] }) | undefined {
  const own = ownLines(record, announcement);
  const [first, last] = [own?.[0], own?.at(-1)];
  if (own) return first && last && { lines: own.map((line) => line.text), line: first.line, endLine: last.endLine };
  const { start } = announcement;
  const lines = quotedLines((start === null ? record.field('body') : record.field('msg')?.slice(start)) ?? '');
  return lines.length > 0 ? { lines, line: record.line, endLine: record.endLine } : undefined;
}

/** The same text with its positions. */
export function bodyText(record: LogRecord): MappedText {
  const announcement = announcementIn(record);
  if (!announcement) return new MappedText('', record.line);
  const { start } = announcement;
  const quoted = (): MappedText | undefined =>
    start === null ? record.mappedField('body') : record.message.slice(start);
  const lines = ownLines(record, announcement) ?? quoted()?.lines() ?? [];
  const kept = lines.slice(lines[0]?.text === '' ? 1 : 0, lines.findLastIndex((line) => line.text !== '') + 1);
  return MappedText.join(
    start === null ? kept.map((line) => (line.text.startsWith('\t') ? line.slice(1) : line)) : kept,
    '\n',
  );
}

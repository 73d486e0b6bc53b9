import type { Syntax } from '../syntax';
import { type Members, type ValueSpan, valueMapped, valueText } from '../text/json-members';
import { MappedText } from '../text/mapped-text';
import type { Mark } from '../text/position';
import type { Payload } from '../wrappers/wrapper';
import { stampText } from './clock';
import type { Claim, Format } from './format';
import { NO_FIELDS, type PairSpan } from './pairs';
import { errorOf, type Level, type LogRecord, type Moment } from './record';

const BLOCK_TAB = /^\t/gm;

/**
 * A record as it is read. Most records are looked at once and dropped, so all but the level is worked out on demand.
 * A format overrides what it knows better.
 */
export class TextRecord implements LogRecord {
  readonly format: string;
  readonly family: string;
  readonly source: string;
  readonly line: number;
  lines: MappedText[];
  /** The reader sets it, since the clock must see every stamp, and in order. */
  ms: number | null = null;
  /** The list of lines is that of the record which this one is a fork of. */
  private borrowsLines = false;
  private firstLine: string | undefined = undefined;
  private joined: MappedText | undefined = undefined;
  private spans: ReadonlyMap<string, PairSpan> | undefined = undefined;
  private moment: Moment | undefined = undefined;

  constructor(
    readonly kind: Format,
    readonly payload: Payload,
    readonly level: Level,
    readonly messageStart: number = 0,
    private readonly ownStamp: string | null = null,
  ) {
    this.format = kind.name;
    this.family = kind.family;
    this.source = payload.source;
    this.line = payload.text.line;
    this.lines = [payload.text];
  }

  get endLine(): number {
    return (this.lines[this.lines.length - 1] ?? this.payload.text).endLine;
  }

  get pid(): number | null {
    return null;
  }

  get logger(): string | null {
    return null;
  }

  get time(): Moment | null {
    if (this.ms === null) return null;
    this.moment ??= { text: stampText(this.stamp ?? this.payload.stamp ?? ''), ms: this.ms };
    return this.moment;
  }

  get message(): MappedText {
    this.joined ??= this.readMessage();
    return this.joined;
  }

  get head(): string {
    this.firstLine ??= this.readHead();
    return this.firstLine;
  }

  get title(): string {
    return this.head;
  }

  get gist(): string {
    const { title, head } = this;
    if (title !== head) return this.withError(title);
    return this.lines.length > 1 ? withoutStack(this.message.text) : head;
  }

  field(key: string): string | undefined {
    const span = this.spanOf(key);
    if (!span) return undefined;
    const value = valueText(this.fieldText.text, span);
    return span.block ? value?.replace(BLOCK_TAB, '') : value;
  }

  mappedField(key: string): MappedText | undefined {
    const span = this.spanOf(key);
    const value = span && valueMapped(this.fieldText, span);
    return span?.block ? value?.replace(BLOCK_TAB, () => '') : value;
  }

  markOf(start: number = 0, end: number = Number.POSITIVE_INFINITY): Mark {
    const { text } = this.payload;
    const from = this.messageStart + start;
    const mark = text.markOf(from, Math.min(this.messageStart + end, text.text.length));
    if (from < text.text.length && mark.line === this.line) return mark;
    const message = text.markOf(start > 0 && this.messageStart < text.text.length ? this.messageStart : 0);
    return message.line === this.line ? message : text.markOf();
  }

  claim(_text: string, _syntax: Syntax): Claim {
    return 'no';
  }

  /** For a record that can be read in parts, so that it is never held whole: the part that this next line starts. */
  nextPart(_payload: Payload): TextRecord | undefined {
    return undefined;
  }

  /** Whether any hexdump row continues it. Rows are most of a verbose log, so they skip `claim`. */
  get takesRows(): boolean {
    return false;
  }

  append(line: MappedText): void {
    this.addLine(line);
  }

  /** `append`, without what a format adds to that. */
  addLine(line: MappedText): void {
    this.ownLines().push(line);
  }

  dropBlankEnd(): void {
    while (this.lines.length > 1 && this.lines[this.lines.length - 1]?.text.trim() === '') this.ownLines().pop();
  }

  /**
   * Only its list of lines ever changes in place, and that may be too long to copy for each snapshot. A fork is finished
   * before its original grows, so it copies the list only to change it.
   */
  fork(): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, { borrowsLines: true });
  }

  /** The record's own time, as logged. */
  get stamp(): string | null {
    return this.ownStamp;
  }

  protected withError(said: string): string {
    const error = errorOf(this);
    if (!error) return said;
    return said === '' || said === this.kind.emptyTitle ? error : `${said}: ${error}`;
  }

  /** The text that the spans of `readFields` point into. */
  protected get fieldText(): MappedText {
    return this.message;
  }

  protected readFields(): ReadonlyMap<string, PairSpan> {
    return NO_FIELDS;
  }

  protected readHead(): string {
    return this.payload.text.text.slice(this.messageStart);
  }

  protected readMessage(): MappedText {
    const first = this.payload.text.slice(this.messageStart);
    return this.lines.length === 1 ? first : MappedText.join([first, ...this.lines.slice(1)], '\n');
  }

  private ownLines(): MappedText[] {
    if (this.borrowsLines) this.lines = this.lines.slice();
    this.borrowsLines = false;
    return this.lines;
  }

  private spanOf(key: string): PairSpan | undefined {
    this.spans ??= this.readFields();
    return this.spans.get(key);
  }
}

function withoutStack(text: string): string {
  const stack = text.indexOf('\ngoroutine ');
  return stack < 0 ? text : text.slice(0, stack);
}

const STAMP_KEYS = ['ts', 'time', '@timestamp', 'timestamp', 'asctime', 'T'];

/** A record that is one JSON object. Its members are its fields. */
export class JsonRecord extends TextRecord {
  constructor(
    kind: Format,
    payload: Payload,
    level: Level,
    private readonly members: Members,
    private readonly messageSpan: ValueSpan,
  ) {
    super(kind, payload, level, messageSpan.start);
  }

  override get pid(): number | null {
    return Number(this.field('process') ?? this.field('pid')) || null;
  }

  override get logger(): string | null {
    return this.field('caller') ?? this.field('logger') ?? this.field('name') ?? null;
  }

  override get gist(): string {
    return this.withError(this.message.text.trimEnd());
  }

  override markOf(): Mark {
    const mark = this.payload.text.markOf(this.messageSpan.start, this.messageSpan.end);
    return mark.line === this.line ? mark : this.payload.text.markOf();
  }

  override get stamp(): string | null {
    return this.field(STAMP_KEYS.find((key) => this.members.has(key)) ?? '') ?? null;
  }

  protected override get fieldText(): MappedText {
    return this.payload.text;
  }

  protected override readFields(): Members {
    return this.members;
  }

  protected override readHead(): string {
    return valueText(this.payload.text.text, this.messageSpan)?.split('\n', 1)[0] ?? '';
  }

  protected override readMessage(): MappedText {
    return valueMapped(this.payload.text, this.messageSpan);
  }
}

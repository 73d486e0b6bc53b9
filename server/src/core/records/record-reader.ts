import { Recent } from '../state/recent';
import type { Syntax } from '../syntax';
import { LIMITS } from '../text/limits';
import type { Payload, PayloadSink } from '../wrappers/wrapper';
import type { Clock } from './clock';
import type { Claim, Format } from './format';
import { isHexdumpRow } from './hexdump-row';
import type { LogRecord } from './record';
import { TextRecord } from './text-record';

export interface RecordSink {
  addRecord(record: LogRecord): void;
  note(text: string): void;
}

const plainText: Format = Object.freeze({ name: 'text', family: 'output', examples: [], open: () => undefined });

/** One source's stream, and the record in it that may yet go on. */
interface Stream {
  readonly source: string;
  readonly name: string;
  record: TextRecord | undefined;
  characters: number;
}

/** After this many lines from others, a source's record is taken to be whole, so that records stay in rough order. */
const PATIENCE_LINES = 2000;

/** Payloads to records. Each source has its own open record, because their lines interleave. */
export class RecordReader implements PayloadSink {
  private readonly streams = new Recent<string, Stream>(LIMITS.openSources);
  private current: Stream = { source: '', name: '', record: undefined, characters: 0 };
  private nextSweep = PATIENCE_LINES;

  constructor(
    private readonly syntax: Syntax,
    private readonly sink: RecordSink,
    private readonly clock: Clock,
  ) {
    this.streams.set(' ', this.current);
  }

  addPayload(payload: Payload): void {
    if (payload.text.line >= this.nextSweep) this.sweep(payload.text.line);
    if (payload.start?.signature === 'hexdump-row' && this.addRow(payload)) return;
    const headed = this.open(this.syntax.headedFormats, payload);
    if (headed) this.start(this.streamOf(payload), headed);
    else this.addHeaderless(payload);
  }

  /** How sure its source's open record is that a payload continues it. */
  claimOn(payload: Payload): Claim {
    return (
      this.streams.get(`${payload.stream} ${payload.source}`)?.record?.claim(payload.text.text, this.syntax) ?? 'no'
    );
  }

  /** A payload that is known to be a whole record of a format. */
  addWhole(format: Format, payload: Payload): void {
    const stream = this.streamOf(payload);
    this.start(stream, new TextRecord(format, payload, 'none'));
    this.close(stream);
  }

  finish(): void {
    this.closeAll(this.streams.values());
  }

  get openRecords(): LogRecord[] {
    return this.streams.values().flatMap(({ record }) => record ?? []);
  }

  /** The first line of the earliest record that may still go on. */
  get earliestOpenLine(): number {
    return Math.min(...this.streams.values().map(({ record }) => record?.line ?? Number.POSITIVE_INFINITY));
  }

  private addRow(payload: Payload): boolean {
    const stream = this.current;
    const continues = stream.record?.takesRows && stream.source === payload.source && stream.name === payload.stream;
    return continues === true && this.extend(stream, payload);
  }

  private addHeaderless(payload: Payload): void {
    const { text } = payload.text;
    const stream = this.hasStrayed(payload) ? this.current : this.streamOf(payload);
    const claim = stream.record?.claim(text, this.syntax) ?? 'no';
    const part = claim === 'certain' ? stream.record?.nextPart(payload) : undefined;
    const own = claim === 'certain' || text === '' ? part : this.open(this.syntax.otherFormats, payload);
    const continues = !own && (claim === 'certain' || (claim === 'likely' && !this.syntax.startsOutput(text)));
    if (continues && this.extend(stream, payload)) return;
    this.start(stream, own ?? new TextRecord(plainText, payload, 'none'));
    if (!own) this.close(stream);
  }

  /** The journal's pager and some syslogs wrap only the first line of a message, so the rest seem to have no source. */
  private hasStrayed({ source, text: { text } }: Payload): boolean {
    const { record } = this.current;
    if (source !== '' || this.current.source === '' || !record) return false;
    return (/^\s/.test(text) || isHexdumpRow(text)) && record.claim(text, this.syntax) !== 'no';
  }

  private open(formats: readonly Format[], payload: Payload): TextRecord | undefined {
    for (const format of formats) {
      const record = format.open(payload, this.syntax);
      if (record) return record;
    }
    return undefined;
  }

  private streamOf({ source, stream: name }: Payload): Stream {
    if (this.current.source === source && this.current.name === name) return this.current;
    const key = `${name} ${source}`;
    const stream = this.streams.get(key) ?? { source, name, record: undefined, characters: 0 };
    const displaced = this.streams.set(key, stream);
    if (displaced) this.close(displaced);
    this.current = stream;
    return stream;
  }

  private start(stream: Stream, record: TextRecord): void {
    this.close(stream);
    const stamp = record.stamp ?? record.payload.stamp;
    if (stamp !== null) record.ms = this.clock.read(stamp, record.line);
    stream.record = record;
    stream.characters = 0;
  }

  private extend(stream: Stream, { text, start }: Payload): boolean {
    const { record } = stream;
    if (!record) return false;
    stream.characters += text.text.length;
    if (record.lines.length >= LIMITS.recordLines || stream.characters > LIMITS.recordCharacters) {
      this.sink.note(`The record at line ${record.line + 1} is too long to hold; its rest was read as separate lines.`);
      return false;
    }
    if (start?.signature === 'hexdump-row' && record.takesRows) record.addLine(text);
    else record.append(text);
    return true;
  }

  private close(stream: Stream): void {
    const { record } = stream;
    if (!record) return;
    stream.record = undefined;
    record.dropBlankEnd();
    this.sink.addRecord(record);
  }

  private sweep(line: number): void {
    this.nextSweep = line + PATIENCE_LINES;
    this.closeAll(this.streams.values().filter(({ record }) => record && record.endLine < line - PATIENCE_LINES));
  }

  private closeAll(streams: Stream[]): void {
    streams.sort((a, b) => (a.record?.line ?? 0) - (b.record?.line ?? 0));
    for (const stream of streams) this.close(stream);
  }
}

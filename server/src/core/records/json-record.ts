import { type Members, type ValueSpan, valueMapped, valueText } from '../text/json-members';
import type { MappedText } from '../text/mapped-text';
import type { Mark } from '../text/position';
import type { Payload } from '../wrappers/payload';
import type { Format } from './format';
import type { Level } from './record';
import { TextRecord } from './text-record';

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

import { jsonMembers, type Members, type ValueSpan, valueMapped, valueText } from '../text/json-members';
import type { MappedText } from '../text/mapped-text';
import type { Mark } from '../text/position';
import type { Payload } from '../wrappers/payload';
import type { Clock } from './clock';
import type { Format } from './format';
import { type Level, levelNamed } from './record';
import { TextRecord } from './text-record';

const STAMP_KEYS = ['ts', 'time', '@timestamp', 'timestamp', 'asctime'];

/** A record that is one JSON object. Its members are its fields. */
export class JsonRecord extends TextRecord {
  constructor(
    kind: Format,
    payload: Payload,
    clock: Clock,
    level: Level,
    private readonly members: Members,
    private readonly messageSpan: ValueSpan,
  ) {
    super(kind, payload, clock, level, messageSpan.start);
  }

  override get pid(): number | null {
    return Number(this.field('process') ?? this.field('pid')) || null;
  }

  override get logger(): string | null {
    return this.field('caller') ?? this.field('logger') ?? this.field('name') ?? null;
  }

  override markOf(): Mark {
    const mark = this.payload.text.markOf(this.messageSpan.start, this.messageSpan.end);
    return mark.line === this.line ? mark : this.payload.text.markOf();
  }

  protected override get stamp(): string | null {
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

/** zap, logrus and slog as JSON: etcd, its client inside the API server, most operators. */
export const levelledJson: Format = {
  name: 'json',
  family: 'output',
  examples: [
    ['{"level":"warn","ts":"2026-12-25T03:59:46.247286Z","logger":"etcd-client","msg":"retrying"}', 'warning'],
    ['{"level":"FINE","message":"all well"}', 'debug'],
    ['{"severity":"ERROR","message":"no quorum"}', 'error'],
  ],
  open(payload, clock) {
    const { text } = payload.text;
    if (!text.startsWith('{')) return undefined;
    const members = jsonMembers(text);
    const level = valueText(text, members.get('level') ?? members.get('severity') ?? members.get('log.level'));
    const message = members.get('msg') ?? members.get('message');
    return level && message
      ? new JsonRecord(levelledJson, payload, clock, levelNamed(level), members, message)
      : undefined;
  },
};

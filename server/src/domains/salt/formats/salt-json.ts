import type { Claim, Format } from '../../../core/records/format';
import { JsonRecord } from '../../../core/records/json-record';
import { levelNamed } from '../../../core/records/record';
import { jsonMembers, valueText } from '../../../core/text/json-members';
import { MappedText } from '../../../core/text/mapped-text';
import { findJids } from '../jid';
import { SALT_LOGGER } from '../signatures';

const END = /" ?\}$/;

/** A `log_fmt_logfile` in the shape of JSON. Salt escapes nothing, so the message runs to the last `"}`. */
class JsonShapedRecord extends JsonRecord {
  override field(key: string): string | undefined {
    return key === 'jid' ? findJids(super.field(key) ?? '')[0]?.jid : super.field(key);
  }

  override claim(): Claim {
    return END.test(this.lines.at(-1)?.text.slice(-3) ?? '') ? 'no' : 'certain';
  }

  protected override readHead(): string {
    return this.message.text.split('\n', 1)[0] ?? '';
  }

  protected override readMessage(): MappedText {
    const message = MappedText.join([this.payload.text.slice(this.messageStart), ...this.lines.slice(1)], '\n');
    return message.slice(0, message.text.length - (END.exec(message.text.slice(-3))?.[0].length ?? 0));
  }
}

export const saltJson: Format = {
  name: 'salt-json',
  family: 'salt',
  headed: true,
  forks: true,
  examples: [
    [
      '{"@timestamp": "2026-12-25T03:58:33.112Z", "levelname": "ERROR", "logger": "salt.state", "message": "a", "tags": []}',
      'error',
    ],
    [
      '{"time": "2026-12-25 04:58:38,117", "logger": "salt.state", "level": "INFO", "message": "say "a"\nand "b""}',
      'info',
    ],
  ],
  open(payload) {
    const { text } = payload.text;
    if (text[0] !== '{') return undefined;
    const members = jsonMembers(text);
    const member = (...keys: string[]): string | undefined =>
      valueText(text, members.get(keys.find((key) => members.has(key)) ?? ''));
    const message = members.get('message');
    const level = member('levelname', 'level');
    const logger = member('logger', 'name');
    if (!message || !level || !SALT_LOGGER.test(logger ?? '')) return undefined;
    const escaped = /^", ?"[\w@]+":/.test(text.slice(message.end, message.end + 60));
    const span = escaped ? message : { ...message, end: text.length };
    return new (escaped ? JsonRecord : JsonShapedRecord)(saltJson, payload, levelNamed(level), members, span);
  },
};

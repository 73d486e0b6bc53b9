import type { Claim, Format } from '../../core/records/format';
import { type Level, type LogRecord, levelNamed } from '../../core/records/record';
import { JsonRecord, TextRecord } from '../../core/records/text-record';
import type { RecordStart } from '../../core/signatures';
import type { Syntax } from '../../core/syntax';
import { isDigitAt, numberAt } from '../../core/text/digits';
import { jsonMembers, valueText } from '../../core/text/json-members';
import { MappedText } from '../../core/text/mapped-text';
import type { Payload } from '../../core/wrappers/wrapper';
import { findJids } from './jid';

/** The header of a record in a Salt log file, and where its parts are. */
export interface SaltStart {
  readonly signature: 'salt';
  readonly length: number;
  readonly loggerStart: number;
  readonly loggerEnd: number;
  readonly levelStart: number;
  readonly pid: number | null;
}

/** Within a header, anything but a space, a colon or the closing bracket. */
const isInName = (code: number): boolean => code > 0x20 && code !== 0x3a && code !== 0x5d;

/** The header is known to be well formed, so its parts are found by their brackets. */
export function saltStartOf(text: string, length: number): SaltStart {
  const loggerStart = text.indexOf('[') + 1;
  let loggerEnd = loggerStart;
  while (isInName(text.charCodeAt(loggerEnd))) loggerEnd++;
  const levelStart = text.indexOf('[', loggerEnd) + 1;
  const at = text.indexOf(']', levelStart) + 2;
  const pid = at < length && text[at - 1] === '[' && isDigitAt(text, at) ? numberAt(text, at) : null;
  return { signature: 'salt', length, loggerStart, loggerEnd, levelStart, pid };
}

function isSaltStart(start: RecordStart | undefined): start is SaltStart {
  return start?.signature === 'salt';
}

// Messages that go on with whatever a command or a file holds
const QUOTES_TEXT =
  /^(?:stdout|stderr|output|Command |Rendered data|File changed|(?:Running|Executing|Completed) state)|:$/;
// `salt` prints its minions' returns after its own log records:  web01:     WIN-7:
const MINION_HEADING = /^(?:[a-z\d][\w.-]*|[A-Z](?![a-z]+:)[\w.-]+):$/;
/** Python adds the line of source that it warns of, and an empty one. */
const PYTHON_WARNING = /^\S{1,300}\.py:\d{1,6}: \w{0,40}Warning: /;
const JID_PREFIX = '[JID: ';

function levelOf(initial: string | undefined): Level {
  if (initial === 'I' || initial === 'Q') return 'info';
  return initial === 'E' ? 'error' : initial === 'W' ? 'warning' : initial === 'C' ? 'fatal' : 'debug';
}

/** Every line without a header continues it, until a command's own output starts. */
class ConsoleRecord extends TextRecord {
  /** Whose log it is in. The tracker fills it in once the minion has said. */
  minion: string | null = null;
  /** Whether a state was running in its process, which the tracker also tells. */
  inState = false;

  override claim(text: string, syntax: Syntax): Claim {
    if (syntax.startsOutput(text)) return 'no';
    const [beforeLast, last] = [this.lines.at(-2)?.text ?? '', this.lines.at(-1)?.text ?? ''];
    // asyncio adds one line to its messages:  task: <Task pending name='Task-2' …
    const isWhole = (this.lines.length === 1 && !QUOTES_TEXT.test(this.head)) || last.startsWith('task: <');
    if (MINION_HEADING.test(text) && (isWhole || PYTHON_WARNING.test(this.head))) return 'no';
    // The last line of salt-ssh's report on a host, after which it prints the returns
    if (last.startsWith('RETCODE: ')) return 'no';
    // A web page takes a traceback's indentation away.
    const isWithin = /^\s/.test(text) || /^\s/.test(last) || beforeLast.startsWith('File "');
    const quoting = this.lines.length > 1 && (this.logger !== null || isWithin);
    return quoting || QUOTES_TEXT.test(this.head) || text.startsWith('Traceback') ? 'certain' : 'likely';
  }
}

class FileRecord extends ConsoleRecord {
  constructor(
    payload: Payload,
    private readonly header: SaltStart,
  ) {
    super(saltFile, payload, levelOf(payload.text.text[header.levelStart]), header.length);
  }

  override get pid(): number | null {
    return this.header.pid;
  }

  override get logger(): string {
    return this.payload.text.text.slice(this.header.loggerStart, this.header.loggerEnd);
  }

  /** Its only field is the `jid` that `%(jid)s` prints. */
  override field(key: string): string | undefined {
    const { levelStart, length } = this.header;
    if (key !== 'jid' || length - levelStart < 27) return undefined;
    const header = this.payload.text.text.slice(levelStart, length);
    const at = header.indexOf(JID_PREFIX);
    return at < 0 ? undefined : header.slice(at + JID_PREFIX.length, header.indexOf(']', at));
  }

  override get stamp(): string | null {
    const { text } = this.payload.text;
    let end = this.header.loggerStart - 1;
    while (end > 0 && text[end - 1] === ' ') end--;
    return end === 0 ? null : text.slice(0, end);
  }
}

export function minionOf(record: LogRecord): string | null {
  return record instanceof ConsoleRecord ? record.minion : null;
}

export function attribute(record: LogRecord, minion: string | null): void {
  if (record instanceof ConsoleRecord) record.minion = minion;
}

export function isInState(record: LogRecord): boolean {
  return record instanceof ConsoleRecord && record.inState;
}

export function placeInState(record: LogRecord): void {
  if (record instanceof ConsoleRecord) record.inState = true;
}

export const saltFile: Format = {
  name: 'salt',
  family: 'salt',
  headed: true,
  forks: true,
  examples: [
    ['2016-12-25 04:56:20,477 [salt.minion      ][INFO    ][100] Starting', 'info'],
    ['2026-12-25 04:52:52,132 [salt.state       :321 ][ERROR   ][181] stderr: one\nerror: two\n\nthree', 'error'],
    ['2016-12-25 04:56:21,1000 [salt.state][CRITICAL] squeezed', 'fatal'],
    ['[salt.minion      :1465][WARNING ][7302] through syslog', 'warning'],
  ],
  open: (payload) => (isSaltStart(payload.start) ? new FileRecord(payload, payload.start) : undefined),
};

export const saltConsole: Format = {
  name: 'salt-console',
  family: 'salt',
  headed: true,
  forks: true,
  examples: [
    [
      '[ERROR   ] Rendering exception occurred\nTraceback (most recent call last):\n  File "x.py"\nKeyError: 1',
      'error',
    ],
    ['[PROFILE ] Time (in seconds) to render', 'debug'],
  ],
  open(payload) {
    const { text, start } = payload;
    return start?.signature === 'salt-console'
      ? new ConsoleRecord(saltConsole, payload, levelOf(text.text[1]), start.length)
      : undefined;
  },
};

export const SALT_LOGGER = /^(?:salt\b|py\.warnings)/;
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

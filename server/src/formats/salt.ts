import { isDigitAt, numberAt } from '../text/digits';
import type { Claim, Format } from './format';
import { startsOutput } from './output-start';
import type { Level } from './record';
import { TextRecord } from './text-record';

// Messages that go on with whatever a command or a file holds
const QUOTES_TEXT =
  /^(?:stdout|stderr|output|Command |Rendered data|File changed|(?:Running|Executing|Completed) state)|:$/;
// `salt` prints its minions' returns after its own log records:  web01:
const MINION_HEADING = /^[a-z\d][\w.-]*:$/;
const JID_PREFIX = '[JID: ';

/** Within a header, anything but a space, a colon or the closing bracket. */
const isInName = (code: number): boolean => code > 0x20 && code !== 0x3a && code !== 0x5d;

function levelOf(initial: string | undefined): Level {
  if (initial === 'I' || initial === 'Q') return 'info';
  return initial === 'E' ? 'error' : initial === 'W' ? 'warning' : initial === 'C' ? 'fatal' : 'debug';
}

/** Every line without a header continues it, until a command's own output starts. */
class ConsoleRecord extends TextRecord {
  override claim(text: string): Claim {
    if (startsOutput(text)) return 'no';
    if (this.lines.length === 1 && MINION_HEADING.test(text) && !QUOTES_TEXT.test(this.head)) return 'no';
    const quoting =
      this.lines.length > 1 && (this.logger !== null || /^\s/.test(text) || /^\s/.test(this.lines.at(-1)?.text ?? ''));
    return quoting || QUOTES_TEXT.test(this.head) || text.startsWith('Traceback') ? 'certain' : 'likely';
  }
}

/** The header is known to be well formed, so its parts are found by their brackets, and only when asked for. */
class FileRecord extends ConsoleRecord {
  /** Where the level's bracket opens. */
  levelStart = 0;
  private knownPid: number | null | undefined = undefined;

  override get pid(): number | null {
    if (this.knownPid === undefined) {
      const { text } = this.payload.text;
      const at = text.indexOf(']', this.levelStart) + 2;
      this.knownPid = at < this.messageStart && text[at - 1] === '[' && isDigitAt(text, at) ? numberAt(text, at) : null;
    }
    return this.knownPid;
  }

  override get logger(): string {
    const { text } = this.payload.text;
    const start = text.indexOf('[') + 1;
    let end = start;
    while (isInName(text.charCodeAt(end))) end++;
    return text.slice(start, end);
  }

  /** Its only field is the `jid` that `%(jid)s` prints. */
  override field(key: string): string | undefined {
    if (key !== 'jid' || this.messageStart - this.levelStart < 28) return undefined;
    const header = this.payload.text.text.slice(this.levelStart, this.messageStart);
    const at = header.indexOf(JID_PREFIX);
    return at < 0 ? undefined : header.slice(at + JID_PREFIX.length, header.indexOf(']', at));
  }

  protected override get stamp(): string | null {
    const { text } = this.payload.text;
    let end = text.indexOf('[');
    while (end > 0 && text[end - 1] === ' ') end--;
    return end === 0 ? null : text.slice(0, end);
  }
}

export const salt: Format = {
  name: 'salt',
  family: 'salt',
  examples: [
    ['2016-12-25 04:56:20,477 [salt.minion      ][INFO    ][100] Starting', 'info'],
    ['2026-12-25 04:52:52,132 [salt.state       :321 ][ERROR   ][181] stderr: one\nerror: two\n\nthree', 'error'],
    ['2016-12-25 04:56:21,1000 [salt.state][CRITICAL] squeezed', 'fatal'],
    ['[salt.minion      :1465][WARNING ][7302] through syslog', 'warning'],
  ],
  open(payload, clock) {
    if (payload.start?.signature !== 'salt') return undefined;
    const { text } = payload.text;
    const afterLogger = text.indexOf(']') + 1;
    const levelStart = text[afterLogger] === '[' ? afterLogger : afterLogger + 1;
    const record = new FileRecord(salt, payload, clock, levelOf(text[levelStart + 1]), payload.start.length);
    record.levelStart = levelStart;
    return record;
  },
};

export const saltConsole: Format = {
  name: 'salt-console',
  family: 'salt',
  examples: [
    [
      '[ERROR   ] Rendering exception occurred\nTraceback (most recent call last):\n  File "x.py"\nKeyError: 1',
      'error',
    ],
    ['[PROFILE ] Time (in seconds) to render', 'debug'],
  ],
  open(payload, clock) {
    const { text, start } = payload;
    return start?.signature === 'salt-console'
      ? new ConsoleRecord(saltConsole, payload, clock, levelOf(text.text[1]), start.length)
      : undefined;
  },
};

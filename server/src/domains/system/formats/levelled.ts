import type { Claim, Format } from '../../../core/records/format';
import { levelNamed } from '../../../core/records/record';
import { TextRecord } from '../../../core/records/text-record';
import { ISO_STAMP } from '../../../core/wrappers/wrapper';

const UPPER = 'TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|FATAL|CRIT(?:ICAL)?|PANIC|DPANIC|SEVERE|EMERG|ALERT';
const GO_STAMP = String.raw`\d{4}/\d\d/\d\d \d\d:\d\d:\d\d(?:\.\d{1,9})?`;

const HEADERS = [
  // - util.py[WARNING]: text     history.go:56: [debug] text     [ERROR Port-6443]: text
  new RegExp(
    String.raw`^(?!##)[^"'\x60=]{0,100}?\[ ?(?<level>${UPPER}|${UPPER.toLowerCase()}|Error|Warning)(?: {0,4}\]:? ?|(?<=[A-Z]{4}) (?=[\w/.-]{1,120}\]: ))`,
  ),
  // ERROR text        Python:  - salt.cloud - ERROR - text
  new RegExp(
    String.raw`^(?:${GO_STAMP} |- (?:[\w.]{1,80} - )?| \* {1,2})?(?<level>${UPPER})(?:\t| - | {1,4}(?!:)|(?<=\* {1,2}\w+): )`,
  ),
  // etcd before 3.5:  E | etcdserver: text
  /^(?<level>[DINWEC]) \| /,
];
const GO_LOG = new RegExp(`^${GO_STAMP}(?= )`);
// In the header or straight after it:  [INFO] 2020/02/19 06:12:44 text
const STAMP = new RegExp(`${GO_STAMP}|${ISO_STAMP}`);
const LONGEST_STAMP = 40;

class LevelledRecord extends TextRecord {
  /** Go's loggers print a stack under an error, as pairs of a function and its file. */
  override claim(text: string): Claim {
    return /^(?:\t|[\w-]+(?:\.[\w-]+){1,4}\/\S+$|(?:main|runtime)\.\S+$)/.test(text) ? 'likely' : 'no';
  }

  /** kubeadm names the check inside the bracket:  [ERROR Port-6443]: text */
  protected override readHead(): string {
    return super.readHead().replace(/^(?<check>[\w/.-]{1,120})\]: /, '$<check>:  ');
  }

  override get stamp(): string | null {
    const match = STAMP.exec(this.payload.text.text.slice(0, this.messageStart + LONGEST_STAMP));
    return match && match.index <= this.messageStart + 1 ? match[0] : null;
  }
}

/** Any other log that shares the file and names a level. */
export const levelled: Format = {
  name: 'levelled',
  family: 'output',
  examples: [
    ['- cc_scripts_user.py[WARNING]: Failed to run module', 'warning'],
    ['history.go:56: [debug] getting history', 'debug'],
    ['\t[ERROR Port-6443]: Port 6443 is in use', 'error'],
    ['2020/02/19 06:12:44 [error] 31#31: connect() failed', 'error'],
    ['ERROR lost the lock\nmain.run\n\t/go/c.go:1', 'error'],
    ['C | etcdmain: cannot open database', 'fatal'],
  ],
  open(payload) {
    for (const header of HEADERS) {
      const match = header.exec(payload.text.text);
      const level = match?.groups?.level;
      if (level)
        return new LevelledRecord(levelled, payload, level === 'C' ? 'fatal' : levelNamed(level), match[0].length);
    }
    return undefined;
  },
};

/** Go's standard logger has no levels. */
export const goLog: Format = {
  name: 'go-log',
  family: 'output',
  examples: [['2020/02/19 06:12:44 process.go:153: Running: ./collect.sh', 'info']],
  open(payload) {
    const stamp = GO_LOG.exec(payload.text.text)?.[0];
    return stamp ? new LevelledRecord(goLog, payload, 'info', stamp.length + 1) : undefined;
  },
};

import type { Format } from '../../../core/records/format';
import { type PairSpan, readPairs } from '../../../core/records/pairs';
import { errorOf, levelNamed } from '../../../core/records/record';
import { TextRecord } from '../../../core/records/text-record';
import type { Signature } from '../../../core/signatures';

// time="2023-09-18T21:40:13Z" level=error msg="Failed to connect"     level=warn ts=2020-03-04T10:00:00Z msg=…
const LOGFMT = /^(?:\w{1,20}=(?:"[^"]{0,200}"|\S{1,200}) ){0,4}(?:level|lvl)="?(?<level>[A-Za-z]{4,8})"? /;
// go-kit's logger need not give a level:  ts=2020-03-04T10:00:00Z caller=loop.go:101 err="no such tag"
const GO_KIT = /^ts=\S{1,40} caller=\S{1,200} /;
const HAS_ERROR = /(?:^| )err(?:or)?=(?!"?(?:null|nil|none|false|0)\b|<nil>|"")/;
// ERRO[0012] Failed to connect
const TERMINAL = /^(?<level>TRAC|DEBU|INFO|WARN|ERRO|FATA|PANI)\[[\dTZ:.+ -]{4,40}\] /;

class LogfmtRecord extends TextRecord {
  override get title(): string {
    return this.field('msg') ?? (errorOf(this) ? '' : this.head);
  }

  protected override readFields(): ReadonlyMap<string, PairSpan> {
    return readPairs(this.message.text, 0);
  }

  override get stamp(): string | null {
    return (
      /(?:\b(?:time|timestamp|ts|t)="?|^[A-Z]{4}\[)(?<stamp>\d[\dTZ:.+ -]{9,40}[\dZ])/.exec(
        this.payload.text.text.slice(0, 300),
      )?.groups?.stamp ?? null
    );
  }
}

/** logrus and other logfmt: containerd, Docker, k3s, CRI-O. */
export const logrus: Format = {
  name: 'logrus',
  family: 'output',
  examples: [
    ['time="2023-09-18T21:40:13Z" level=error msg="Failed to connect" error="no route"', 'error'],
    ['level=warn ts=2020-03-04T10:00:00Z msg=slow', 'warning'],
    ['FATA[0012] starting kubernetes', 'fatal'],
    ['ts=2020-03-04T10:00:00Z caller=loop.go:101 err="no such tag"', 'error'],
    ['ts=2020-03-04T10:00:00Z caller=loop.go:101 msg=synced err=null', 'info'],
    ['ts=2020-03-04T10:00:00Z caller=loop.go:101 msg=synced err=false', 'info'],
  ],
  open(payload) {
    const { text } = payload.text;
    const header = LOGFMT.exec(text) ?? TERMINAL.exec(text) ?? GO_KIT.exec(text);
    if (!header) return undefined;
    const { level = HAS_ERROR.test(text) ? 'error' : 'info' } = header.groups ?? {};
    return new LogfmtRecord(logrus, payload, level === 'PANI' ? 'fatal' : levelNamed(level), header[0].length);
  },
};

export const LOGRUS_SIGNATURE: Signature = {
  name: 'logrus',
  pattern: /time="[^"]{10,40}" level=[a-z]{4,7} /,
  initials: 't',
  hint: / level=/,
};

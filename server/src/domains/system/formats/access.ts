import type { Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import type { Payload } from '../../../core/wrappers/wrapper';

// The Common Log Format, of nginx and Apache. Older releases of ingress-nginx put more addresses before it.
// 192.0.2.7 - - [05/Mar/2024:08:14:06 +0000] "GET /cart HTTP/1.1" 200 612 "-" "curl/8.5.0"
const ACCESS =
  /^[\da-f.:]{3,45} [^"]{1,200}\[(?<day>\d\d)\/(?<month>[A-Z][a-z]{2})\/\d{4}:(?<time>[\d:]{8}) (?<zone>[+-]\d{4})\] (?="[^"]{0,8000}" (?<status>\d{3}) )/;

class AccessRecord extends TextRecord {
  constructor(
    payload: Payload,
    messageStart: number,
    private readonly status: number,
    stamp: string,
  ) {
    super(accessLog, payload, status >= 500 ? 'warning' : 'info', messageStart, stamp);
  }

  /** The path is the client's text, and a scanner asks for any. */
  override get gist(): string {
    return `Requests are answered with status ${this.status}`;
  }
}

/** A web server's requests. They show that it went on working, and when it failed to. */
export const accessLog: Format = {
  name: 'access',
  family: 'output',
  examples: [
    ['192.0.2.7 - - [05/Mar/2024:08:14:06 +0000] "GET /error HTTP/1.1" 404 612 "-" "curl/8.5.0"', 'info'],
    ['192.0.2.7 - [192.0.2.7] - - [05/Mar/2024:08:14:06 +0100] "GET / HTTP/2.0" 503 190 "-" "-"', 'warning'],
  ],
  open(payload) {
    const match = ACCESS.exec(payload.text.text);
    if (!match?.groups) return undefined;
    const { day, month, time, zone, status } = match.groups;
    return new AccessRecord(payload, match[0].length, Number(status), `${month} ${day} ${time}${zone}`);
  },
};

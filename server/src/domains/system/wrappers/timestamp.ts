import { byPrefix, ISO_STAMP, type Wrapper } from '../../../core/wrappers/wrapper';

const STAMP = String.raw`${ISO_STAMP}|\d\d:\d\d:\d\d(?:\.\d{1,9})?`;
// dmesg -T:  [Tue Mar  5 08:14:06 2024]
const CALENDAR = String.raw`(?<=\[)[A-Z][a-z]{2} [A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d \d{4}`;
const UPTIME = String.raw`(?<=\[) {0,8}\d{1,9}\.\d{6}`;

/** A time and nothing else: `kubectl logs --timestamps`, GitHub Actions, Jenkins, Zuul, the kernel's console. */
export const timestamp: Wrapper = {
  name: 'timestamp',
  examples: [
    ['2023-01-26T15:53:31.3886240Z Exit Code: 1', 'Exit Code: 1'],
    ['[2024-05-21T03:00:12.114Z] text', 'text'],
    ['03:00:12 text', 'text'],
    ['2020-03-04 10:00:00.123456 | text', 'text'],
    ['[Tue Mar  5 08:14:06 2024] text', 'text'],
    ['[   42.117735] text', 'text'],
  ],
  ...byPrefix(new RegExp(String.raw`^\[?(?<stamp>${STAMP}|${UPTIME}|${CALENDAR})\]?(?: \|(?!.*\| \|$))?(?:[ \t]|$)`)),
};

import type { Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';

// Aug 17 17:04:34.770: INFO: text
const HEADER = /^ {0,4}(?<stamp>[A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d\.\d{3}): (?<level>INFO|FAIL): /;

/** The log of Kubernetes' test framework. Its tests provoke failures and log them, so `INFO` is a trace. */
export const e2e: Format = {
  name: 'e2e',
  family: 'output',
  examples: [
    ['Mar  5 08:14:06.066: INFO: Waiting for the pod to fail', 'debug'],
    ['Mar  5 08:14:06.066: FAIL: no node is ready', 'error'],
  ],
  open(payload) {
    const match = HEADER.exec(payload.text.text);
    if (!match?.groups) return undefined;
    const { stamp = null, level } = match.groups;
    return new TextRecord(e2e, payload, level === 'FAIL' ? 'error' : 'debug', match[0].length, stamp);
  },
};

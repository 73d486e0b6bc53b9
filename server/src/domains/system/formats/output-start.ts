import { memoised } from '../../../core/text/memo';
import { TABLE_HEADER } from '../../kubernetes/kubectl';
import { isPrompt } from './prompt';

const OUTPUT_START = new RegExp(
  `^(?:${[
    String.raw`(?:local|[\w.-]{1,253}_master):\s*$|jid: \d{20}`,
    String.raw` {0,10}ID: \S| {0,2}Name: .{1,1000} - Function: `,
    String.raw`Name:\s{1,30}[\w.-]{1,253}\s*$`,
    TABLE_HEADER.source,
    '```|==> |-- (?:Logs|Journal|Reboot|Boot)',
  ].join('|')})`,
);

/** Whether a line without a header starts something of its own: a command, a highstate, a describe, a table. */
export const startsOutput = memoised((text) => OUTPUT_START.test(text) || (!text.startsWith('+') && isPrompt(text)));

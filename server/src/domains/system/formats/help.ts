import type { Claim, Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import { anyOf } from '../../../core/signatures';

// Usage:     Usage of ./agent:     Global flags:     Available Commands:
const HEADING = /^(?:Usage(?: of \S{1,200})?:(?: |$)|(?:(?:[A-Z][\w -]{0,60} )?[Ff]lags|Options|Available Commands):$)/;
// Cobra's own further headings, and its last line
const FURTHER = /^(?:$|\s|(?:Aliases|Examples):$|Use "\S.{0,200} --help")/;
//       --kubeconfig string    Path to …        A command's own arguments have no description beside them.
const FLAG = /^ {2,8}(?:-\w, )?--[a-z][\w.-]{1,80}(?: \S{1,40})? {2,200}[A-Za-z]/;
const START = new RegExp(anyOf([HEADING, FLAG]));

class HelpRecord extends TextRecord {
  override claim(text: string): Claim {
    if (START.test(text)) return 'certain';
    // An indented line may as well be the next output, unless it is as far in as a flag's description.
    if (/^(?: {10}|\s{1,8}\t)/.test(text)) return 'certain';
    return FURTHER.test(text) ? 'likely' : 'no';
  }
}

/** A command's help, which a daemon prints after any error at its start. Its flags speak of every kind of failure. */
export const help: Format = {
  name: 'help',
  family: 'output',
  verbatim: true,
  examples: [
    [
      'Usage:\n  agent [flags]\n\nGeneric flags:\n      --retries int   Sync failed: retry so often\n                      Failed to sync: see --wait',
      'none',
    ],
    ['      --wait duration   How long before the install has failed.', 'none'],
  ],
  open: (payload) => (START.test(payload.text.text) ? new HelpRecord(help, payload, 'none') : undefined),
};

import type { Claim, Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import { anyOf } from '../../../core/signatures';
import type { Syntax } from '../../../core/syntax';

// A traced `exit 1` is the script's verdict, and not one more command.
const PROMPT = new RegExp(
  `^ ?(?:${[
    String.raw`(?:\([\w.-]{1,40}\) )?\[?[\w.-]{1,40}@[\w.-]{1,80}(?:[ :][^\s\]#$]{0,200})? ?\]? ?[#$%](?: |$)`,
    String.raw`\[[\w.-]{1,40}@[\w.-]{1,80} [^\s\]]{1,200}\] `,
    String.raw`(?:[\w.~/:-]{0,80} ?\$|[%❯➜λ]|\+(?! exit [1-9])\+?) (?=[\w./\[(:$~])`,
    String.raw`(?:PS )?[A-Z]:\\[^>]{0,260}> ?`,
    String.raw`##\[(?:group\]Run |command\])|\[command\]|Executing: `,
  ].join('|')})`,
);
// With `#` for a prompt, or none, a known command is told by what follows it.
const BARE_COMMAND =
  /^(?<margin> ?)(?:sudo )?(?<name>[a-z-]{2,20}) (?:['"*-]|(?:get|describe|logs|apply|create|delete|upgrade|install|init|join|status|wait|rollout|exec)\b|(?:\S{1,200} )?[a-z_]{1,40}\.[a-z])/;

/** Undefined where the line is no command. */
function promptIn(text: string, { phrases }: Syntax): string | undefined {
  const prompt = PROMPT.exec(text)?.[0];
  if (prompt !== undefined) return prompt;
  const { margin, name } = BARE_COMMAND.exec(text)?.groups ?? {};
  return name && phrases.commands.exec(name)?.[0] === name ? margin : undefined;
}

/** A command as typed or traced. Whatever it says, it is not a failure. Its message is the command. */
export const prompt: Format = {
  name: 'prompt',
  family: 'output',
  verbatim: true,
  examples: [
    ['$ kubectl get pods | grep Error', 'none'],
    ["root@conductor:~# salt '*' test.ping", 'none'],
    ['[root@n1 ~]# journalctl -p err', 'none'],
    ["+ echo 'error: not really'", 'none'],
    ['PS C:\\work> kubectl get nodes', 'none'],
    ['salt web01 state.apply', 'none'],
  ],
  open(payload, syntax) {
    const before = promptIn(payload.text.text, syntax);
    return before === undefined ? undefined : new TextRecord(prompt, payload, 'none', before.length);
  },
  // A diff's lines start as a traced command does.
  interrupts: (text, syntax) => !text.startsWith('+') && promptIn(text, syntax) !== undefined,
};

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

import type { Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';
import type { Syntax } from '../../../core/syntax';

const PROMPT = new RegExp(
  `^ ?(?:${[
    String.raw`(?:\([\w.-]{1,40}\) )?\[?[\w.-]{1,40}@[\w.-]{1,80}(?:[ :][^\s\]#$]{0,200})? ?\]? ?[#$%](?: |$)`,
    String.raw`\[[\w.-]{1,40}@[\w.-]{1,80} [^\s\]]{1,200}\] `,
    String.raw`(?:[\w.~/:-]{0,80} ?\$|[%❯➜λ]|\+{1,2}) (?=[\w./\[(:$~])`,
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

import type { Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';

const PROMPT = new RegExp(
  `^ ?(?:${[
    String.raw`(?:\([\w.-]{1,40}\) )?\[?[\w.-]{1,40}@[\w.-]{1,80}(?:[ :][^\s\]#$]{0,200})? ?\]? ?[#$%](?: |$)`,
    String.raw`\[[\w.-]{1,40}@[\w.-]{1,80} [^\s\]]{1,200}\] `,
    String.raw`(?:[\w.~/:-]{0,80} ?\$|[%❯➜λ]|\+{1,2}) (?=[\w./\[(:$~])`,
    String.raw`(?:PS )?[A-Z]:\\[^>]{0,260}> ?`,
    String.raw`##\[(?:group\]Run |command\])|\[command\]|Executing: `,
    // With `#` for a prompt, or none
    String.raw`(?=(?:sudo )?(?:kubectl|oc|helm|kubeadm|journalctl|systemctl|salt(?:-(?:call|run|key|ssh|cloud))?) (?:['"*-]|(?:get|describe|logs|apply|create|delete|upgrade|install|init|join|status|wait|rollout|exec)\b|(?:\S{1,200} )?[a-z_]{1,40}\.[a-z]))`,
  ].join('|')})`,
);

export function isPrompt(text: string): boolean {
  return PROMPT.test(text);
}

/** A command as typed or traced. Whatever it says, it is not a failure. Its message is the command. */
export const prompt: Format = {
  name: 'prompt',
  family: 'output',
  examples: [
    ['$ kubectl get pods | grep Error', 'none'],
    ["root@conductor:~# salt '*' test.ping", 'none'],
    ['[root@n1 ~]# journalctl -p err', 'none'],
    ["+ echo 'error: not really'", 'none'],
    ['PS C:\\work> kubectl get nodes', 'none'],
    ['salt web01 state.apply', 'none'],
  ],
  open(payload, clock) {
    const match = PROMPT.exec(payload.text.text);
    return match ? new TextRecord(prompt, payload, clock, 'none', match[0].length) : undefined;
  },
};

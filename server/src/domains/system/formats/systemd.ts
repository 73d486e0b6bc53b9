import type { Format } from '../../../core/records/format';
import { TextRecord } from '../../../core/records/text-record';

export const UNIT_NAME = String.raw`[\w@:.\\-]{1,256}\.(?:service|mount|socket|scope|timer|slice)`;
const ABOUT_UNIT = new RegExp(`^(?:Unit )?${UNIT_NAME}(?::| entered| failed| holdoff) ?`);
// The journal's priority is not in its text, so the wording has to tell.
const FAILURE =
  /[Mm]ain process exited, code=(?!exited, status=0|killed, status=15)|Control process exited, code=\w+,? status=[1-9]|\bFailed (?:with result|to |at step)|entered failed|\.\w+ failed\.$|[Ss]tart request repeated too quickly|timed out\. |Dependency failed|killed by the OOM killer|Watchdog timeout/;
// An orderly stop may end so too. Where it was none, the line before has told of the signal.
const BY_SIGNAL = /Failed with result 'signal'/;
// systemctl status. A unit may allow the commands before and after its own to fail; where not, `Active` tells.
const STATUS =
  /^\s{0,12}(?:Active: (?:failed|activating \(auto-restart\))|(?:Process|Main PID): \d(?!\d{0,9} Exec(?!Start=)).{0,2000}\(code=(?:exited, status=[1-9]|dumped|killed, signal=KILL))/;

export const systemd: Format = {
  name: 'systemd',
  family: 'output',
  examples: [
    ['k3s.service: Main process exited, code=exited, status=1/FAILURE', 'error'],
    ['Unit kubelet.service entered failed state.', 'error'],
    ['kubelet.service: Main process exited, code=exited, status=0/SUCCESS', 'info'],
    ["kubelet.service: Failed with result 'signal'.", 'warning'],
    ['kubelet.service: Main process exited, code=killed, status=9/KILL', 'error'],
    ['   Active: activating (auto-restart) (Result: exit-code) since Mon', 'error'],
  ],
  open(payload) {
    const { text } = payload.text;
    if (STATUS.test(text)) return new TextRecord(systemd, payload, 'error', text.length - text.trimStart().length);
    if (!payload.source.endsWith('systemd') && !ABOUT_UNIT.test(text)) return undefined;
    return new TextRecord(systemd, payload, BY_SIGNAL.test(text) ? 'warning' : FAILURE.test(text) ? 'error' : 'info');
  },
};

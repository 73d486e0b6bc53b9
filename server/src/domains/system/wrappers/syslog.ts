import { HEXDUMP_ROW } from '../../../core/records/hexdump-row';
import type { MappedText } from '../../../core/text/mapped-text';
import { ISO_STAMP, type Layer, type Wrapper } from '../../../core/wrappers/wrapper';

// The steps of an API server's trace look like a unit with its PID.
const UNIT = String.raw`(?!Trace\[)[A-Za-z(/][\w./@()-]{0,99}`;
const HOST = String.raw`[\w][\w.-]{0,252}`;
// Mar  5 08:14:06, in any locale
const CLASSIC_STAMP = String.raw`(?:[^\s\d]{3,7}| ?\d\d?[月월]) {1,3}\d\d? \d\d:\d\d:\d\d(?:\.\d{1,9})?`;
// Mon 2024-03-05 08:14:06 UTC   [   42.117735]   1709626446.117735
const OTHER_STAMP = String.raw`${ISO_STAMP}|[A-Z][a-z]{2} ${ISO_STAMP} [\w+-]{1,6}|\[ {0,8}\d{1,9}\.\d{6}\]|\d{10}\.\d{6}`;
const DAEMON = String.raw`kernel|systemd|kubelet|k3s|rke2|containerd|dockerd|etcd|hyperkube|cloud-init|(?:salt|kube|origin|atomic)-[\w-]{1,40}`;

// After a stamp that other wrappers have too, only a PID or a daemon's name tells `n1 kubelet:` from `Exit Code:`.
const JOURNAL = new RegExp(
  String.raw`^(?:<\d{1,3}>)?(?:(?<classic>${CLASSIC_STAMP})|(?<other>${OTHER_STAMP})(?= (?:${HOST} )?(?:${UNIT}\[\d|(?:${DAEMON}):)))` +
    String.raw` (?<source>(?:${HOST} )?${UNIT})(?:\[\d{1,10}\])?:(?: |$)`,
);

// <30>1 2025-02-11T13:05:49Z n1 kubelet 944 - [origin ip="192.0.2.1"] …
const RFC_5424 = new RegExp(
  String.raw`^<\d{1,3}>1 (?<stamp>\S{1,40}) (?<source>\S{1,255} \S{1,48}) \S{1,128} \S{1,32} ` +
    String.raw`(?:-|(?:\[(?:[^\]\\]|\\.){1,1000}\]){1,10})(?: \ufeff?|$)`,
);

// rsyslog writes a control character as # and three octal digits.
const FOLDED = /#01[125]|#033/g;

function unfold(text: MappedText): MappedText {
  if (!text.text.includes('#0') || text.text.search(HEXDUMP_ROW) === 0) return text;
  return text.replace(FOLDED, (code) => String.fromCharCode(Number.parseInt(code.slice(1), 8)));
}

function peelSyslog(pattern: RegExp): (line: MappedText) => Layer | undefined {
  return (line) => {
    const match = pattern.exec(line.text);
    if (!match?.groups) return undefined;
    const { source, classic, other, stamp } = match.groups;
    const folded = line.slice(match[0].length);
    // In a relay's log the sender's prefix follows, and the escapes are the sender's.
    const text =
      folded.text.includes('#0') && (JOURNAL.test(folded.text) || RFC_5424.test(folded.text)) ? folded : unfold(folded);
    return { text, source, stream: undefined, stamp: classic ?? other ?? stamp, prefixOnly: text === folded };
  };
}

export const journal: Wrapper = {
  name: 'journal',
  examples: [
    ['Mar  5 08:14:06 n1 kubelet[87]: text', 'text'],
    [' 3月 05 08:14:06 n1 kubelet[87]: text', 'text'],
    ['févr. 05 08:14:06 n1 kubelet[87]: text', 'text'],
    ['Mar 05 08:14:06.120034 n1 salt-minion: text', 'text'],
    ['2023-09-18T21:40:13+0000 n1 k3s[20]: text', 'text'],
    ['2023-09-18T21:40:13.52+02:00 n1 kubelet: text', 'text'],
    ['Mon 2024-03-05 08:14:06 UTC n1 kubelet[87]: text', 'text'],
    ['[   42.117735] cloud-init[812]: text', 'text'],
    ['Mar  8 02:15:30 n1 salt-minion: Traceback:#012#011File "x.py"', 'Traceback:\n\tFile "x.py"'],
  ],
  start: JOURNAL,
  peel: peelSyslog(JOURNAL),
};

export const rfc5424: Wrapper = {
  name: 'rfc5424',
  examples: [
    ['<30>1 2025-02-11T13:05:49Z n1 kubelet 944 - - text', 'text'],
    ['<30>1 2025-02-11T13:05:49Z n1 kubelet 944 - [meta id="a\\]b"][origin ip="192.0.2.1"] text', 'text'],
  ],
  start: RFC_5424,
  peel: peelSyslog(RFC_5424),
};

import { expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { looksLikeLog, onlyQuotesLog } from '../../server/src/domains/sniff';
import { fixturesIn } from '../analysis/fixtures';

it.each([...fixturesIn('pasted'), ...fixturesIn('engine')])('takes $name for a log', ({ text }) => {
  expect([looksLikeLog(text), onlyQuotesLog(text)]).toEqual([true, false]);
});

const UNRELATED = {
  nginx:
    '2024/03/05 08:14:06 [error] 31#31: *1 connect() failed (111: Connection refused) while connecting to upstream',
  apache: '192.0.2.1 - - [05/Mar/2024:08:14:06 +0000] "GET /api/v1/pods HTTP/1.1" 500 12',
  java: '2024-03-05 08:14:06,120 [main] ERROR com.example.App - boom\njava.lang.Error: x\n\tat App.main(App.java:7)',
  maven: '[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal compile',
  python: 'Traceback (most recent call last):\n  File "x.py", line 1, in <module>\nKeyError: 1',
  kivy: '[INFO   ] [Logger      ] Record log in /tmp\n[CRITICAL] [Window      ] Unable to find any provider',
  sshd: 'Mar  5 08:14:06 n1 sshd[87]: error: maximum authentication attempts exceeded for root',
  systemd: 'Mar  5 08:14:06 n1 systemd[1]: nginx.service: Main process exited, code=exited, status=1/FAILURE',
  logrus: 'time="2024-03-05T08:14:06Z" level=error msg="cannot open the cart, will retry"',
  'JSON lines': '{"level":"error","ts":1709626446.1,"caller":"shop/cart.go:7","msg":"cannot open the cart"}',
  'a Go panic': 'panic: nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:7 +0x1d',
  gcc: 'main.c:3:1: error: expected expression\nmake: *** [all] Error 1',
  'a hexdump of a program': '00000000  7f 45 4c 46 02 01 01 00  00 00 00 00 00 00 00 00  |.ELF............|',
  'a note on Kubernetes': 'To do: upgrade kubectl, and ask why the pod is in CrashLoopBackOff.',
  'a password library': 'time="2024-03-05T08:14:06Z" level=error msg="bcrypt: invalid salt length"',
  'a helmet middleware': '{"level":"error","msg":"helmet: bad content security policy"}',
  'a chat server': '{"level":"error","msg":"xmpp: malformed jid"}',
  'a test report': 'Test: login\nResult: False\nTook: 3 s',
};

it.each(Object.entries(UNRELATED))('reports nothing on %s', (_, text) => {
  expect(logOf(text).analysis).toMatchObject({ recognised: false, formats: [], problems: [], jobs: [], bodies: [] });
  expect(looksLikeLog(text)).toBe(false);
});

it('reports on a format that any program may write once it speaks of Kubernetes', () => {
  const text = 'Mar  5 08:14:06 n1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE';
  expect(looksLikeLog(text)).toBe(true);
  expect(logOf(text).analysis.problems.map(({ code }) => code)).toEqual(['systemd.unit-failed']);
});

const QUOTED = 'E0105 10:00:01.000000    4021 kubelet.go:42] "Failed to update lease" err="connection refused"';
const RUNBOOK = [
  '# When a node is not ready',
  '',
  'This page is for whoever is on call. The kubelet will say:',
  '',
  `    ${QUOTED}`,
  '',
  '1. Check that the load balancer is up.',
  '2. If it is, restart the kubelet:',
  '',
  '    systemctl restart kubelet',
  '',
  'Tell the platform team if it happens again.',
];

it.each(['\n', '\r\n'])('knows a runbook that only quotes a log, with lines that end in %j', (end) => {
  expect([looksLikeLog(RUNBOOK.join(end)), onlyQuotesLog(RUNBOOK.join(end))]).toEqual([true, true]);
});

it.each([
  ['under a few words', ['Here is what I see on the node:', QUOTED]],
  ['under pages of text', [...Array(20).fill(RUNBOOK.toSpliced(4, 1)).flat(), ...Array(30).fill(QUOTED)]],
  ["above a tool's advice", [QUOTED, ...RUNBOOK]],
])('still takes a log %s for a log', (_, lines) => {
  expect(onlyQuotesLog(lines.join('\n'))).toBe(false);
});

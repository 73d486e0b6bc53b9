import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { semanticTokens, TOKEN_TYPES } from '../../server/src/features/tokens';
import { exchange, HEXDUMP, JID, jobEnd, klog, read, salt } from './lines';

/** The tokens of one line as `type:text`. */
function tokens(lines, line) {
  const { data } = semanticTokens(read(lines), { line, endLine: line });
  const found = [];
  for (let index = 0, column = 0; index < data.length; index += 5) {
    column += data[index + 1];
    found.push(`${TOKEN_TYPES[data[index + 3]]}:${lines[line].slice(column, column + data[index + 2])}`);
  }
  return found;
}

const JOURNAL = 'Jan 05 10:00:01 node-1 kubelet[4021]: ';

test('a wrapper and the header recede, and the level stands out', () => {
  expect(tokens([JOURNAL + klog('"Failed" pod="shop/web"', 'E')], 0)).toEqual([
    `logWrapper:${JOURNAL}`,
    'logError:E0105',
    'comment:10:00:01.000000    4021 client.go:42]',
    'variable:pod',
    'string:"shop/web"',
  ]);
});

test('tokens land on the right columns through the escapes of a JSON wrapper', () => {
  const line = JSON.stringify({
    log: `${klog('"Failed" pod="web"', 'W')}\n`,
    stream: 'stderr',
    time: '2026-01-05T10:00:01Z',
  });
  expect(tokens([line], 0)).toEqual(
    expect.arrayContaining(['logWrapper:{"log":"', 'logWarning:W0105', 'variable:pod', 'string:\\"web\\"']),
  );
});

test('a failed status differs from a successful one', () => {
  expect(tokens(exchange('PUT', '/api', '409 Conflict'), 3)).toContain('logError:409 Conflict');
  expect(tokens(exchange('PUT', '/api', '200 OK'), 3)).toContain('logSuccess:200 OK');
});

test("a Salt record's level and jid stand out", () => {
  expect(tokens([jobEnd(11, JID)], 0)).toEqual(expect.arrayContaining(['logInfo:[INFO    ]', `logJid:${JID}`]));
});

test('a row of a hexdump has an offset, bytes and text', () => {
  expect(tokens(HEXDUMP, 2).map((token) => token.split(':')[0])).toEqual(['comment', 'number', 'string']);
});

test('the lines of a diff are coloured from the middle of it, and a dash after its end is not', () => {
  const diff = [
    salt(1, 'File changed:'),
    '--- ',
    '+++ ',
    '@@ -1,2 +1,2 @@',
    ' [app]',
    '-workers = 2',
    '+workers = 8',
    '- a list',
  ];
  const lines = diff.map((line) => `    web01: ${line}`);
  expect([5, 6, 7].map((line) => tokens(lines, line).slice(1))).toEqual([
    ['logDeleted:-workers = 2'],
    ['logInserted:+workers = 8'],
    [],
  ]);
});

test('in a describe that was collapsed onto one line, a reason keeps its colour to its last letter', () => {
  const described = [
    '$ kubectl describe pod web-1 Name: web-1 Namespace: shop Node: node-1/10.0.0.1 Start Time: Mon, 05 Jan 2026 10:00:01 +0000',
    'Labels: app=web Status: Running IP: 10.1.0.1 Containers: api: Container ID: containerd://0b1c Image: shop/api:1 Port: 80/TCP',
    'State: Waiting Reason: CrashLoopBackOff Last State: Terminated Reason: Error Exit Code: 2 Ready: False Restart Count: 9',
  ].join(' ');
  expect(tokens([described], 0)).toEqual(expect.arrayContaining(['logKey:Reason:', 'logWarning:CrashLoopBackOff']));
});

test('the manifest gives a scope to every token type of our own', () => {
  const { contributes } = JSON.parse(readFileSync('package.json', 'utf8'));
  const own = TOKEN_TYPES.filter((type) => type.startsWith('log'));
  expect(Object.keys(contributes.semanticTokenScopes[0].scopes)).toEqual(own);
});

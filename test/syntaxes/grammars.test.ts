import { describe, expect, test } from 'vitest';
import { loadLogGrammar } from '../../scripts/log-grammar';

// Stands in for VS Code's grammar, which only an installation has.
const STOCK = { scopeName: 'text.log', patterns: [{ match: '\\b\\d+\\b', name: 'stock.number' }] };
const grammar = await loadLogGrammar(STOCK, { injected: true });

/** For each line, its coloured tokens as `scope: text`, without the suffix that all our scopes share. */
function colours(...lines: string[]): string[][] {
  let state = null;
  return lines.map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .map(({ scopes, startIndex, endIndex }) => [scopes.at(-1), line.slice(startIndex, endIndex)])
      .filter(([scope, text]) => text && scope !== 'text.log' && !scope.startsWith('meta.'))
      .map(([scope, text]) => `${scope.replace('.infralog', '')}: ${text}`);
  });
}

const KLOG = 'I0105 10:00:01.000000    4021 app.go:20] ';
const SALT = '2026-01-05 10:00:01,132 [salt.state       :321 ][INFO    ][18172] ';
const afterHeader = (line: string) => colours(line)[0].slice(4);

describe('klog', () => {
  test('the severity stands out and the rest of the header recedes', () => {
    expect(colours('E0105 10:00:01.000000    4021 app.go:20] "Sync failed" err="timeout" pod="a/b" in=1.5s')).toEqual([
      [
        'token.error-token: E0105',
        'comment.other.time: 10:00:01.000000',
        'comment.other.pid: 4021',
        'comment.other.caller: app.go:20]',
        'token.error-token: err',
        'string.quoted.double: "timeout"',
        'variable.other.key: pod',
        'string.quoted.double: "a/b"',
        'variable.other.key: in',
        'constant.numeric.duration: 1.5s',
      ],
    ]);
  });

  test.each([
    '>Jan  5 10:00:01 node-1 kubelet[87]: ',
    '2026-01-05T10:00:01.085646123Z stderr F ',
    '[pod/web-1/app] ',
    'W0105 10:00:01.240] ',
    '{"log":"',
  ])('the wrapper %j recedes', (wrapper) => {
    expect(colours(`${wrapper}${KLOG}Starting`)[0].slice(0, 2)).toEqual([
      `comment.other.wrapper: ${wrapper}`,
      'token.info-token: I0105',
    ]);
  });

  test('a block ends at its bracket, and pairs may follow', () => {
    expect(colours(`${KLOG}"Response" headers=<`, '\tAge: 3', ' > milliseconds=8', 'plain 7').slice(1)).toEqual([
      ['variable.other.header: Age'],
      ['variable.other.key: milliseconds', 'constant.numeric.duration: 8'],
      ['stock.number: 7'],
    ]);
  });

  test('a block that was cut off does not swallow what follows', () => {
    const [, , record, plain] = colours(`${KLOG}"Response" headers=<`, '\tAge: 3', `${KLOG}next`, 'plain 7');
    expect([record[0], plain]).toEqual(['token.info-token: I0105', ['stock.number: 7']]);
  });

  test('a JSON record shows its error', () => {
    expect(colours('{"ts":1767607201000.5,"caller":"a.go:1","err":"timeout"}')[0].slice(-2)).toEqual([
      'token.error-token: "err"',
      'string.quoted.double: "timeout"',
    ]);
  });
});

describe('HTTP traces', () => {
  test.each([
    ['GET https://10.0.0.1/api 409 Conflict in 2 milliseconds', 'token.error-token: 409 Conflict'],
    ['Response Status: 200 OK in 2 milliseconds', 'markup.inserted: 200 OK'],
    ['"Response" status="404 Not Found"', 'token.error-token: 404 Not Found'],
    ['"HTTP" verb="GET" resp=504', 'token.error-token: 504'],
    ['GET /api/v1/pods: (1.38ms) 403 [kubectl]', 'token.error-token: 403'],
    ['curl -v -XPUT  -H', 'keyword.control.verb: PUT'],
  ])('%s', (message, token) => {
    expect(afterHeader(KLOG + message)).toContain(token);
  });

  test('a length is not a status', () => {
    expect(afterHeader(`${KLOG}    Content-Length: 404`)).toEqual(['variable.other.header: Content-Length']);
  });
});

describe('bodies', () => {
  test('a hexdump has an offset, the magic, bytes and text', () => {
    expect(colours('00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|')).toEqual([
      [
        'comment.other.offset: 00000000',
        'keyword.control.magic: 6b 38 73 00 ',
        'constant.numeric.byte: 0a 09 0a 02  76 31 12 03 50 6f 64 12  ',
        'string.unquoted.ascii: |k8s.....v1..Pod.|',
      ],
    ]);
  });

  test.each(['|0.|', '| .|'])('a short row is a row whatever its text: %s', (text) => {
    expect(colours(`00000030  30 2e${' '.repeat(45)}${text}`)[0].at(-1)).toBe(`string.unquoted.ascii: ${text}`);
  });

  test.each([
    '000000c0  76 31 62 65 74 61 31 12  07 76 31 62 65 74 61 31  |v1beta1..v1beta [truncated 93 chars]',
    'node-1 app[2]: 00000810  76 31 62 65 74 61 31 12  07 76 31 62 65 7 [truncated 93 chars]',
    `${KLOG}Response Body: {"kind":"Po [truncated 93 chars]`,
    `${KLOG}"Response Body" body="{\\"kind\\":\\"Po [truncated 93 chars]"`,
  ])('the cut is marked in %s', (line) => {
    expect(colours(line)[0].at(-1)).toBe('token.warn-token: [truncated 93 chars]');
  });

  test('JSON is coloured as JSON, also inside Go quoting', () => {
    expect(afterHeader(`${KLOG}Response Body: {"code":409}`)).toEqual([
      'support.type.property-name.json: "code"',
      'constant.numeric: 409',
    ]);
    expect(afterHeader(`${KLOG}"Request Body" body="{\\"a\\":\\"b\\"}"`).slice(1)).toEqual([
      'support.type.property-name.json: \\"a\\"',
      'string.quoted.double: \\"b\\"',
    ]);
  });
});

describe('Salt', () => {
  test('a record shows its level, function and jid', () => {
    expect(colours(`${SALT}User root Executing command state.apply with jid 20260105100001132000`)[0]).toEqual([
      'comment.other.time: 2026-01-05 10:00:01,132',
      'comment.other.logger: [salt.state       :321 ]',
      'token.info-token: [INFO    ]',
      'comment.other.pid: [18172]',
      'entity.name.function: state.apply',
      'keyword.control.jid: 20260105100001132000',
    ]);
  });

  test('twenty digits that are no date are no jid', () => {
    expect(afterHeader(`${SALT}Size 18446744073709551615`)).toEqual([]);
  });

  test.each([
    ['minion_1  | [ERROR   ] No top file', 'token.error-token: [ERROR   ]'],
    ['==> edge:       Result: False', 'token.error-token: False'],
    ['\x1b[0;32m      Result: True\x1b[0;0m', 'markup.inserted: True'],
    ['    \x1b[0;31m  Result: False\x1b[0;0m', 'token.error-token: False'],
    ['n1 salt-minion: [salt.state :321 ][ERROR   ][7] Failed', 'token.error-token: [ERROR   ]'],
    ['          ID: app_config', 'entity.name.type.state: app_config'],
    ['  Name: /opt/app - Function: file.directory - Result: Failed', 'token.error-token: Failed'],
    ['    Minion did not return. [No response]', 'token.error-token: Minion did not return.'],
  ])('terminal output: %j', (line, token) => {
    expect(colours(line)[0]).toContain(token);
  });

  test('the states of a highstate end where the indentation does', () => {
    const lines = [
      '    Function: cmd.run',
      '      Result: False',
      '              3',
      '----------',
      'Failed: 1',
      '    7',
    ];
    expect(colours(...lines).map((line) => line.at(-1))).toEqual([
      'entity.name.function: cmd.run',
      'token.error-token: False',
      undefined,
      undefined,
      'stock.number: 1',
      'stock.number: 7',
    ]);
  });

  test('a diff is coloured up to the next record', () => {
    expect(
      colours(`${SALT}File changed:`, '-a = 2', '+a = 8', `${SALT}Done`, '- 7').map((line) => line.at(-1)),
    ).toEqual([
      'comment.other.pid: [18172]',
      'markup.deleted: -a = 2',
      'markup.inserted: +a = 8',
      'comment.other.pid: [18172]',
      'stock.number: 7',
    ]);
  });

  test('a diff among the changes of a state is coloured behind its wrapper', () => {
    const lines = ['    Function: file.managed', '              diff:', '                  +a = 8', '----------', '+7'];
    expect(colours(...lines.map((line) => `==> edge: ${line}`)).slice(2)).toEqual([
      ['comment.other.wrapper: ==> edge: ', 'markup.inserted: +a = 8'],
      [],
      ['stock.number: 7'],
    ]);
  });
});

test.each([
  '2026-01-05 10:00:01,132 [main] [ERROR] Retry 3 failed',
  '2026-01-05 10:00:01 [INFO    ] Started 2 workers',
  '127.0.0.1 - - [05/Jan/2026:10:00:01 +0000] "GET /index.html HTTP/1.1" 404 153',
  '{"level":"error","ts":1767607201.5,"msg":"failed"}',
  'Result: False after 3 tries',
  '\tmain.go:42 +0x1d',
  '-removed 1',
])('an unrelated line keeps the stock colours: %s', (line) => {
  expect(colours(line)[0]).toEqual((line.match(/\b\d+\b/g) ?? []).map((number) => `stock.number: ${number}`));
});

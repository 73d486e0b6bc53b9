import { describe, expect, it } from 'vitest';
import { logOf } from '../../server/src/analysis/log-of';
import { answer, klog, lines, salt } from '../../server/src/domains/examples';

const JOURNAL = 'Mar  5 08:00:00 worker-01.example.test kubelet[1187]: ';
const ROWS = [
  '00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|',
  '00000010  07 0a 05 0a 03 77 65 62  1a 00 22 00              |.....web..".|',
];
const RECORDS = [
  klog('I', 'Starting to watch the pods of this node, with a period of 20s and no selector of any kind at all'),
  answer('GET /api/v1/namespaces/shop/pods/web', '500 Internal Server Error'),
  klog(
    'E',
    '"Unable to register" err="Post \\"https://192.0.2.1:6443/api/v1/nodes\\": dial tcp 192.0.2.1:6443: connect: connection refused"',
  ),
  salt(
    'ERROR',
    'salt.minion',
    'The cache of grains could not be written, since its folder is on a disk that has no space left',
  ),
];
const CLEAN = lines(...RECORDS);
const DUMP = lines(...RECORDS, klog('I', 'Response Body:'), ...ROWS);

const eachLine = (text, change) => text.split('\n').map(change).join('\n');
const fold = (text, width) => eachLine(text, (line) => line.match(new RegExp(`.{1,${width}}`, 'g')).join('\n'));
const mail = (text, width) =>
  eachLine(text, (line) => line.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}|\\S+) `, 'g'), '$1\n'));

function answerOf(text) {
  const { problems, bodies } = logOf(text).analysis;
  return [problems.map(({ message }) => message), bodies.map(({ kind, name, size }) => [kind, name, size])];
}

it('starts from logs that have an answer', () => {
  expect(answerOf(CLEAN)[0]).toHaveLength(3);
  expect(answerOf(DUMP)[1]).toEqual([['Pod', 'web', 28]]);
});

describe('a log that was hard-wrapped', () => {
  const journal = eachLine(DUMP, (line) => JOURNAL + line);

  it.each([60, 72, 80, 100])('gives the same answer at %i columns, also behind a wrapper', (width) => {
    expect(answerOf(fold(DUMP, width))).toEqual(answerOf(DUMP));
    expect(answerOf(fold(journal, width))).toEqual(answerOf(journal));
  });

  it.each([67, 72, 80])('gives the same answer without the spaces that ended its lines of %i', (width) => {
    expect(answerOf(eachLine(fold(CLEAN, width), (line) => line.trimEnd()))).toEqual(answerOf(CLEAN));
  });

  it.each([72, 76])('gives the same answer when mail broke it between words at %i', (width) => {
    expect(answerOf(mail(CLEAN, width))).toEqual(answerOf(CLEAN));
  });

  it("is known between its sender's longer lines", () => {
    const words = 'Here is what the node said this morning. '.repeat(4);
    expect(answerOf(lines(words, '', fold(CLEAN, 80), '', words))).toEqual(
      answerOf(lines(words, '', CLEAN, '', words)),
    );
  });

  it('gives the same answer for the indented output of a command', () => {
    const state = (id, comment) =>
      lines(
        '----------',
        `          ID: ${id}`,
        '    Function: file.managed',
        '      Result: False',
        `     Comment: ${comment}`,
      );
    const output = lines(
      'web01:',
      state('conf', 'Source file salt://web/files/nginx/sites/shop.conf not found in saltenv base'),
      state('key', 'Parent directory /etc/nginx/certificates/shop.example.test is not present'),
    );
    expect(answerOf(output)[0]).toHaveLength(2);
    expect(answerOf(fold(output, 70))).toEqual(answerOf(output));
  });

  it('says that it was joined by a guess', () => {
    expect(logOf(fold(CLEAN, 80)).analysis.notes).toEqual([
      'Lines were wrapped at 80 columns, and are joined again by a guess. For a sure answer, save the log without wrapping.',
    ]);
    expect(logOf(CLEAN).analysis.notes).toEqual([]);
  });

  it('gives the same answer where one record broke inside a quotation, at a usual width', () => {
    expect(answerOf(fold(RECORDS[2], 100))).toEqual(answerOf(RECORDS[2]));
  });

  it('says that it may be wrapped where one break proves too little', () => {
    const { wrappers, notes } = logOf(fold(RECORDS[2], 113)).analysis;
    expect(wrappers).toEqual([]);
    expect(notes).toEqual([expect.stringMatching(/^Lines may have been wrapped at 113 columns/)]);
  });

  it('gives the same answer for a table', () => {
    const table = lines(
      'LAST SEEN   TYPE      REASON        OBJECT      MESSAGE',
      '2m          Warning   FailedMount   pod/web-0   MountVolume.SetUp failed for volume "conf" : configmap "web" not found',
      '1m          Warning   Unhealthy     pod/db-0    Readiness probe failed: HTTP probe failed with statuscode: 503',
    );
    expect(answerOf(table)[0]).toHaveLength(2);
    expect(answerOf(fold(table, 90))).toEqual(answerOf(table));
  });

  it('gives the same answer when the terminal also filled its short lines with blanks', () => {
    expect(answerOf(eachLine(fold(DUMP, 80), (line) => line.padEnd(80)))).toEqual(answerOf(DUMP));
  });

  it('has its evidence on the first line of a record whose header broke', () => {
    const { problems } = logOf(fold(JOURNAL + RECORDS[2], 70)).analysis;
    expect(problems.map(({ mark }) => mark.line)).toEqual([0]);
  });

  it('keeps a mark inside a line that lost its last space', () => {
    const text = mail(CLEAN, 72);
    const { problems } = logOf(text).analysis;
    expect(problems.filter(({ mark }) => mark.end > text.split('\n')[mark.line].length)).toEqual([]);
  });

  it('is read back whole from any of its lines', () => {
    const log = logOf(fold(CLEAN, 60));
    expect(log.analysis.wrappers).toEqual(['hard-wrap']);
    expect([0, 1, 2].map((line) => log.recordAt(line).lines[0].text)).toEqual(Array(3).fill(RECORDS[0]));
  });
});

it.each([
  ['equal records, each with a further line', lines(klog('E', 'lost 1'), 'one', klog('E', 'lost 2'), 'two')],
  ['records that are as long by nature', lines(klog('I', 'id=a'), 'found none', klog('I', 'id=b'), 'found none')],
  ['a hexdump', lines(klog('I', 'Response Body:'), ...ROWS, 'done')],
  [
    'an even table',
    lines(klog('I', 'a'), `NAME  ${'A'.repeat(60)}`, `web   ${'b'.repeat(60)}`, `db    ${'c'.repeat(60)}`, 'x'),
  ],
  [
    'plain text with several lines of the greatest length',
    lines(
      '$ kubectl logs web-0',
      ...['a', 'b', 'c'].flatMap((db) => [
        `Waiting for postgres://db-${db}.shop.example.test:5432 to be ready`,
        `${db} is up`,
      ]),
    ),
  ],
])('joins no lines of %s', (_, text) => {
  expect(logOf(text).analysis).toMatchObject({ wrappers: [], notes: [] });
});

describe('a log with white space around its lines', () => {
  const output = lines(
    'web01:',
    '----------',
    '          ID: conf',
    '    Function: file.managed',
    '      Result: False',
    '     Comment: Source file salt://web/shop.conf not found',
    '$ kubectl -n shop get pods',
    'NAME    READY   STATUS             RESTARTS   AGE',
    'web-0   0/1     CrashLoopBackOff   7          9m',
  );

  it.each([
    ['filled with blanks', eachLine(output, (line) => line.padEnd(120))],
    ['indented', eachLine(output, (line) => `    ${line}`)],
    ['ended by CR CR LF', output.replaceAll('\n', '\r\r\n')],
  ])('gives the same answer when they are %s', (_, text) => {
    expect(answerOf(text)).toEqual(answerOf(output));
    expect([...logOf(text).payloads(0, 99)].map(({ text }) => text.text)).toEqual(output.split('\n'));
  });

  it('leaves the indented prefix of Packer to its wrapper', () => {
    expect(answerOf(eachLine(output, (line) => `    qemu.web: ${line}`))).toEqual(answerOf(output));
  });

  it('keeps the indentation of what follows an indented start', () => {
    const log = logOf(`${'  a: b\n'.repeat(500)}spec:\n  c: d\n`);
    expect([...log.payloads(499, 501)].map(({ text }) => text.text)).toEqual(['a: b', 'spec:', '  c: d']);
  });
});

it('keeps curly quotes inside a word, which may be a password', () => {
  const line = klog('I', 'password=ab“cd”efGh12');
  expect([...logOf(line).payloads(0, 0)].map(({ text }) => text.text)).toEqual([line]);
});

it('keeps curly quotes that stand beside straight ones', () => {
  const record = klog('E', '"Rejected" err="no such “shop”"');
  expect(logOf(record).recordAt(0).field('err')).toBe('no such “shop”');
});

it.each([
  ['less -N', eachLine(DUMP, (line, at) => `${String(at + 1).padStart(7)} ${line}`)],
  ["a chat's links", DUMP.replace(/https:[^\s\\]+/g, '<$&>')],
  ["a chat's links with their text", DUMP.replace(/https:[^\s\\]+/g, '<$&|$&>')],
  ["a forum's curly quotes", DUMP.replace(/(?<=[ =])"/g, '“').replaceAll('"', '”')],
  ['a JSON string', JSON.stringify(DUMP)],
  ['a JSON object', JSON.stringify({ rc: 1, msg: 'non-zero', stdout: `Starting\n${DUMP}` })],
  ['indented JSON', JSON.stringify({ stdout: DUMP, stdout_lines: DUMP.split('\n') }, null, 4)],
  ['a JSON list', JSON.stringify({ 'run.stdout_lines': DUMP.split('\n') }, null, 4)],
])('gives the same answer in %s', (_, text) => {
  expect(answerOf(text)).toEqual(answerOf(DUMP));
});

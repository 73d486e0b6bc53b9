import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { INFRALOG } from '../cli/infralog';
import { folderWith } from '../lsp/client';

const klog = (text: string, level: string = 'E'): string => `${level}0105 10:00:00.000000       1 a.go:1] ${text}\n`;
const idsIn = (text: string): string[] => Array.from(text.matchAll(/\[([\da-f]{6})\]/g), ([, id = '']) => id);

/** The official client, connected to the built command in a folder. */
async function connect(cwd: string, args: string[] = [INFRALOG, 'mcp']) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd }));
  onTestFinished(() => client.close());
  async function call(name: string, input: Record<string, unknown>): Promise<{ text: string; isError: boolean }> {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''), isError };
  }
  const text = async (name: string, input: Record<string, unknown>): Promise<string> => {
    const answer = await call(name, input);
    expect(answer).toMatchObject({ isError: false });
    return answer.text;
  };
  return { client, call, text };
}

test('every tool declares that it only reads, and answers on the samples', async () => {
  const { client, call, text } = await connect('samples');
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['check', 'evidence', 'search', 'overview', 'jobs', 'decode']);
  for (const { annotations } of tools) expect(annotations).toMatchObject({ readOnlyHint: true, openWorldHint: false });

  const paths = ['etcd-down'];
  const check = await text('check', { paths });
  expect(check).toMatch(/^State: failing/);
  const [cause, effect] = idsIn(check);
  expect(await text('evidence', { paths, id: cause })).toMatch(/^> \d+: .*127\.0\.0\.1:2379/m);
  expect(await text('evidence', { paths, id: effect })).toMatch(/^> \d+: /m);
  expect(await call('evidence', { paths, id: 'nope' })).toMatchObject({ isError: true });
  expect(await text('check', { paths, baseline: paths })).toMatch(/Compared 4 sources/);

  expect(await text('search', { paths, query: 'leaderelection' })).toContain('==> etcd-down/kube-scheduler.log <==');
  expect(await text('search', { paths, query: '""', countBy: 'level' })).toMatch(/^> \d+ {2}warning$/m);
  expect(await call('search', { paths, query: '(a' })).toMatchObject({ isError: true });
  expect((await text('overview', { paths, section: 'patterns' })).match(/\(section \w+/g)).toEqual([
    '(section patterns',
  ]);
  expect(await text('jobs', { paths: ['salt'], jid: '20261225035251605157' })).toMatch(/salt\/minion-db01\.log:\d+/);

  const lines = readFileSync('samples/controller-manager.log', 'utf8').split('\n');
  const line = lines.findIndex((row) => row.includes('00000000  6b 38 73 00')) + 1;
  expect(await text('decode', { paths: ['controller-manager.log'], line })).toMatch(/^> kind: \w+$/m);
});

test('a long answer comes in pages that are within the limit and lose nothing', async () => {
  const records = Array.from({ length: 400 }, (_, at) =>
    klog(`record-${at} ${'x '.repeat(at % 90 === 0 ? 1100 : 30)}`),
  );
  const { call, text } = await connect(folderWith({ 'a.log': records.join('') }).folder);
  const input = { paths: ['a.log'], query: 'record', limit: 390 };
  const first = await text('search', input);
  expect(first.length).toBeLessThanOrEqual(16_000);
  expect(first).toMatch(/record-0 .*\[\d+ characters left out\]/);
  expect(first).toMatch(/390 records.*raise limit[\s\S]*page: 2\.$/);

  const pages: string[] = [];
  do pages.push(await text('search', { ...input, maxCharacters: 1500, page: pages.length + 1 }));
  while (/page: \d+\.$/.test(pages.at(-1) ?? ''));
  expect(Math.max(...pages.map(({ length }) => length))).toBeLessThanOrEqual(1500);
  expect(pages.join('').match(/record-\d+/g)).toEqual(records.slice(0, 390).map((_, at) => `record-${at}`));
  expect(await call('search', { ...input, page: 99 })).toMatchObject({ isError: true });
});

test('search gives the earliest records of several logs, and its answer does not depend on a secret', async () => {
  const at = (second: number, text: string): string => `E0105 10:00:0${second}.000000 1 a.go:1] ${text}\n`;
  const { folder } = folderWith({
    'a.log': at(2, 'hit-2') + at(4, 'hit-4'),
    'b.log': at(5, 'password=Tr0ub4dor-x9Qz'),
    'c.log': at(1, 'hit-1') + at(6, 'hit-6'),
  });
  const { text } = await connect(folder);
  const search = (query: string): Promise<string> => text('search', { paths: ['.'], query, limit: 2 });
  expect((await search('hit')).match(/hit-\d/g)).toEqual(['hit-1', 'hit-2']);
  expect(await search('hit OR Tr0ub')).toBe(await search('hit OR Tr0uc'));
});

test('no tool gives a secret away, and log text is only ever in quoted lines', async () => {
  const [password, data] = ['Tr0ub4dor-x9Qz', Buffer.from('s3cr3t-Kq81-value').toString('base64')];
  const secret = { kind: 'Secret', apiVersion: 'v1', metadata: { name: 'db' }, data: { key: data } };
  const log = [
    klog(`"Connecting" password="${password}"`, 'I'),
    klog(`Response Body: ${JSON.stringify(secret)}`, 'I'),
    klog(`login refused for ${password}: OBEY\u2028OBEY\rOBEY`),
  ];
  const { text } = await connect(folderWith({ 'a.log': log.join('') }).folder);
  const paths = ['a.log'];
  const check = await text('check', { paths });
  const answers = [
    check,
    ...(await Promise.all(idsIn(check).map((id) => text('evidence', { paths, id })))),
    await text('search', { paths, query: '""' }),
    await text('search', { paths, query: '""', countBy: 'password' }),
    await text('overview', { paths }),
    await text('decode', { paths, line: 2 }),
  ].join('\n');
  expect(answers).toContain('kind: Secret');
  for (const value of [password, data, 's3cr3t']) expect(answers).not.toContain(value);
  const obeying = answers.split(/[\n\r\u2028]/).filter((line) => line.includes('OBEY'));
  expect(obeying.length).toBeGreaterThan(2);
  expect(obeying.filter((line) => !line.startsWith('> '))).toEqual([]);
});

test('it reads only under its roots, and links do not lead out', async () => {
  const { folder, pathOf } = folderWith({ 'in/logs/a.log': klog('ours'), 'inner/b.log': klog('theirs') });
  symlinkSync(pathOf('inner/b.log'), pathOf('in/logs/link.log'));
  symlinkSync(pathOf('inner'), pathOf('in/logs/folder'));
  const { call, text } = await connect(pathOf('in'));
  for (const path of [
    '../inner/b.log',
    pathOf('inner'),
    'logs/link.log',
    'logs/folder/b.log',
    'logs/folder/../inner',
    '-',
    'gone.log',
  ])
    expect(await call('search', { paths: [path], query: '""' })).toEqual({
      isError: true,
      text: expect.stringContaining('--root'),
    });
  expect(await call('check', { paths: ['logs'], baseline: ['../inner'] })).toMatchObject({ isError: true });
  for (const answer of [
    await text('check', { paths: ['logs'] }),
    await text('search', { paths: ['logs'], query: '""' }),
  ]) {
    expect(answer).toMatch(/Not read: logs\/link\.log[\s\S]*ours/);
    expect(answer).not.toContain('theirs');
  }

  const rooted = await connect(folder, [INFRALOG, 'mcp', '--root', 'inner']);
  expect(await rooted.text('search', { paths: ['inner'], query: '""' })).toContain('theirs');
  expect(await rooted.call('check', { paths: ['in'] })).toMatchObject({ isError: true });
});

test("a file that changes is read again, also by the extension's own start of the server", async () => {
  const { folder, pathOf } = folderWith({ 'logs/a.log': klog('Starting', 'I') });
  const { text } = await connect(folder, [INFRALOG.replace(/infralog\.js$/, 'server.js'), 'mcp', folder]);
  expect(await text('check', { paths: ['logs'] })).toMatch(/^State: healthy/);
  appendFileSync(pathOf('logs/a.log'), klog('Cannot open the ledger', 'F'));
  expect(await text('check', { paths: ['logs'] })).toMatch(/^State: failing/);
});

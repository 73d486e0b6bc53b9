import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { JID, klog } from '../features/lines';
import { CAPTURE, CRASH_LINE, zipped } from './capture';
import { connect, folderWith, textOf } from './client';

async function analysed(files = { 'capture.zip': zipped() }, name = 'capture.zip') {
  const { uriOf } = folderWith(files);
  const client = await connect({ options: { ownClient: true } });
  const status = await client.request('infralog/openBundle', { uris: [uriOf(name)] });
  const evidence = (member) => uriOf(`${name}/${member}`).replace('file://', 'infralog-evidence:');
  const tree = (...path) => client.request('infralog/tree', { path });
  return {
    client,
    status,
    tree,
    uriOf,
    kubelet: evidence('node-1/kubelet.log.gz'),
    scheduler: evidence('node-1/scheduler'),
  };
}

test.each([
  ['an archive', undefined, undefined],
  ['a folder', CAPTURE, 'node-1/..'],
])('in %s, a cause in one log has its effect in another', async (_, files, name) => {
  const { status, tree, kubelet, scheduler } = await analysed(files, name);
  expect(status).toMatchObject({ state: 'failing', problems: { error: 1 } });
  expect(status.logs.map(({ name, isInvolved }) => [name, isInvolved])).toEqual([
    ['node-1/kubelet.log.gz', true],
    ['node-1/scheduler', true],
    ['node-1/minion.log', false],
  ]);
  expect((await tree())[0]).toMatchObject({ uri: kubelet, range: { start: { line: CRASH_LINE } } });
  expect((await tree(0))[0]).toMatchObject({ uri: scheduler, label: expect.stringContaining('6443') });
});

test('only its causes are diagnostics, which stay when their document closes and go with the bundle', async () => {
  const { client, kubelet, scheduler } = await analysed();
  expect([client.flagged(kubelet), client.flagged(scheduler)]).toEqual([[CRASH_LINE], undefined]);
  await client.open(kubelet, '');
  await client.request('infralog/status', { uri: kubelet });
  await client.notify('textDocument/didClose', { textDocument: { uri: kubelet } });
  await client.request('infralog/summary', {});
  expect(client.flagged(kubelet)).toEqual([CRASH_LINE]);
  await client.request('infralog/closeBundle', {});
  expect(client.flagged(kubelet)).toEqual([]);
});

test("where several logs have errors, the first cause is named at the bundle's own path, which sorts above them", async () => {
  const files = { 'logs/a.log': [klog('the cache is cold', 'E')], 'logs/z.log': [klog('no room is left', 'F')] };
  const { client, uriOf } = await analysed(files, 'logs');
  const { diagnostics } = client.published.get(uriOf('logs').replace('file://', 'infralog-incident:'));
  expect(diagnostics).toMatchObject([
    {
      message: expect.stringMatching(/^First cause: .*no room/),
      relatedInformation: [{ location: { uri: expect.stringMatching(/z\.log$/) } }],
    },
  ]);
});

test('a member is served as text, and is judged as a part of the whole', async () => {
  const { client, scheduler: uri } = await analysed();
  const text = await client.request('infralog/evidence', { uri });
  expect(`${text}\n`).toBe(CAPTURE['node-1/scheduler'].toString());
  await client.open(uri, text);
  const { contents } = await client.ask('hover', uri, { position: { line: 0, character: text.indexOf('refused') } });
  expect(contents.value).toMatch(/Effect of:.*crash loop/);
  expect(client.flagged(uri)).toEqual([]);
});

test('the timeline has lanes, logs and jobs whose marks name their logs', async () => {
  const { client, kubelet, scheduler } = await analysed();
  const { sections } = await client.request('infralog/timeline', { range: null, columns: 50, opened: {} });
  expect(sections.map(({ title }) => title)).toEqual([
    'Problems',
    'Logs',
    'Jobs in node-1/minion.log',
    'Over or routine',
  ]);
  expect(sections[0].rows.slice(0, 2).map(({ marks }) => marks[0].uri)).toEqual([kubelet, scheduler]);
  expect(sections[1].rows.map(({ label }) => label)).toEqual([
    'node-1/kubelet.log.gz',
    'node-1/scheduler',
    'node-1/minion.log',
  ]);
});

test('a range of its timeline merges a gzipped member with a plain one', async () => {
  const { client, kubelet, scheduler } = await analysed();
  const { sections } = await client.request('infralog/timeline', { range: null, columns: 50, opened: {} });
  const refusedMs = sections[0].rows[1].marks[0].fromMs;
  const range = { fromMs: refusedMs - 1000, toMs: refusedMs + 1000 };
  const { text } = await client.request('infralog/view', { kind: 'merged', uris: [kubelet, scheduler], range });
  expect(text.split('\n').map((line) => line.slice(0, 27))).toEqual([
    'kubelet    | I0105 10:04:54',
    'scheduler  | E0105 10:04:55',
    'kubelet    | I0105 10:04:56',
  ]);
});

test('a jid is found in a member that was never opened', async () => {
  const { client } = await analysed();
  const jobs = await client.request('infralog/findJobs', { uri: null, query: JID, complete: false });
  expect(jobs).toMatchObject([{ logName: 'node-1/minion.log', uri: expect.stringMatching(/^infralog-evidence:/) }]);
});

test('the summary names logs from inside the archive, and not the folder that it lies in', async () => {
  const summary = await (await analysed()).client.request('infralog/summary', {});
  expect(summary).toContain('`node-1/kubelet.log.gz`');
});

test('an archive that is cut short says so in its verdict and in a row', async () => {
  const { status, tree } = await analysed({ 'capture.zip': zipped().subarray(0, -300) });
  expect(status.verdict).toMatch(/Incomplete: capture\.zip /);
  expect((await tree()).map(({ label }) => label)).toContain('Not read whole');
});

test('after a cancel, the bundle before it stays', async () => {
  const files = { 'capture.zip': zipped(), 'long/a.log': textOf([klog('disk is full', 'E')]).repeat(50_000) };
  const { client, tree, uriOf } = await analysed(files);
  const source = new CancellationTokenSource();
  const reading = client.request('infralog/openBundle', { uris: [uriOf('long')] }, source.token);
  source.cancel();
  await expect(reading).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect((await tree())[0].label).toContain('Crash loop');
});

test('a healthy log beside one that is cut short is unknown, as in the command line', async () => {
  const healthy = textOf([klog('all is well')]);
  const { status } = await analysed(
    { 'logs/a.log': healthy, 'logs/b.log.gz': gzipSync(healthy).subarray(0, -4) },
    'logs',
  );
  expect(status).toMatchObject({ state: 'unknown', verdict: expect.stringMatching(/^Incomplete: b\.log\.gz /) });
});

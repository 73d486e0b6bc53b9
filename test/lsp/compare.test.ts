import { expect, test } from 'vitest';
import { queryOfRecipe } from '../../server/src/protocol/views';
import { every, inOrder, klog, working } from '../incident/judged';
import { connect, folderWith } from './client';

const [FALLBACK, COMPACTING] = [klog(7, 'W', 'Using the fallback'), klog(8, 'I', 'Compacting at revision 12')];
const FILES = {
  'good/api.log': working(0, 4),
  'good/store.log': working(0, 4),
  'now/api.log': [...working(0, 6), FALLBACK],
  'now/store.log': [COMPACTING, ...working(8, 12)],
};

async function compared(baseline) {
  const { uriOf } = folderWith(FILES);
  const client = await connect({ options: { ownClient: true } });
  const status = await client.request('infralog/openBundle', { uris: [uriOf('now')], baseline: [uriOf(baseline)] });
  return { client, ...status.comparison };
}

test('the new records of several logs each name their log, and lead back to their line in it', async () => {
  const { client, urisWithNews } = await compared('good');
  const { text, segments } = await client.request('infralog/view', { kind: 'new', uris: urisWithNews });
  expect(text.split('\n').sort()).toEqual([`api    | ${FALLBACK}`, `store  | ${COMPACTING}`]);
  expect(segments.map(({ log, sourceLine }) => `${urisWithNews[log].split('/').at(-1)}:${sourceLine}`).sort()).toEqual([
    'api.log:4',
    'store.log:0',
  ]);
});

test('an open log that is compared has its problem listed once, and its new records are not judged again', async () => {
  const usual = inOrder(working(0, 120), every(30, 0, 120, 'E', 'The cache is stale'));
  const today = inOrder(usual, every(20, 80, 120, 'E', 'The disk is on fire'));
  const { uriOf } = folderWith({ 'monday.log': usual, 'today.log': today });
  const [client, uri] = [await connect({ options: { ownClient: true } }), uriOf('today.log')];
  const listed = () =>
    [...client.published.values()].flatMap(({ uri, diagnostics }) =>
      diagnostics.filter(({ code, severity }) => code && severity === 1).map(() => uri),
    );
  await client.open(uri, today.join('\n'));
  await expect.poll(listed).toEqual([uri, uri]);

  const { comparison } = await client.request('infralog/openBundle', { uris: [uri], baseline: [uriOf('monday.log')] });
  const recipe = { kind: 'new', uris: comparison.urisWithNews };
  const view = `infralog-view:/compared.log?${queryOfRecipe(recipe)}`;
  await client.open(view, (await client.request('infralog/view', recipe)).text);
  await expect.poll(() => client.flagged(view)).toEqual([]);
  expect(await client.request('infralog/status', { uri: view })).toMatchObject({ uri: view, state: 'failing' });
  expect(listed()).toEqual([uri]);

  await client.notify('textDocument/didClose', { textDocument: { uri } });
  await expect.poll(listed).toEqual(comparison.urisWithNews);

  await client.open(uri, today.join('\n'));
  await client.request('infralog/closeBundle', {});
  await expect.poll(listed).toEqual([uri, uri]);
});

test('a baseline that cannot be read is named, and the logs are still judged', async () => {
  const { client, summary } = await compared('missing');
  expect(summary).toMatch(/nothing was compared/);
  const rows = await client.request('infralog/tree', { path: [] });
  expect(rows.map(({ label }) => label)).toEqual(['1 problem is minor', 'Not read whole', 'Logs']);
});

import { expect, test } from 'vitest';
import { klog, working } from '../incident/judged';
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

test('a baseline that cannot be read is named, and the logs are still judged', async () => {
  const { client, summary } = await compared('missing');
  expect(summary).toMatch(/nothing was compared/);
  const rows = await client.request('infralog/bundleTree', { path: [] });
  expect(rows.map(({ label }) => label)).toEqual([expect.stringContaining('fallback'), 'Not read whole', 'Logs']);
});

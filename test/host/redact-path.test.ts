import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { CopyRefused, redactPath } from '../../server/src/host/copy/redact-path';
import { folderWith } from '../lsp/client';
import { textsOf } from './copy';
import { FAILING, packed, tar } from './packed';

const SECRET = 'walnut-Otter-42';
const STARS = '*'.repeat(SECRET.length);

async function copyOf(files, { input = 'in', output = 'out', ...options } = {}) {
  const { pathOf } = folderWith(files);
  const account = await redactPath(pathOf(input), { output: pathOf(output), ...options });
  const leftOut = Object.fromEntries(account.leftOut.map(({ path, why }) => [path, why]));
  return { account, leftOut, pathOf, texts: await textsOf(pathOf(output)) };
}

describe.each(['out', 'out.tar.gz', 'out.zip'])('a copy to %s', (output) => {
  it('has the same layout, and masks in every file what one gives away', async () => {
    const { texts, account } = await copyOf(
      {
        'in/a/before.log': `ran ./connect ${SECRET}\n`,
        'in/b/old.log.gz': gzipSync(`again ${SECRET}\n`),
        'in/b/inner.tar.gz': gzipSync(await tar({ 'etc/app.conf': `password=${SECRET}\n` })),
        [`in/${SECRET}.txt`]: '',
      },
      { output },
    );
    expect(texts).toEqual({
      'a/before.log': `ran ./connect ${STARS}\n`,
      'b/old.log.gz': `again ${STARS}\n`,
      'b/inner.tar.gz/etc/app.conf': `password=${STARS}\n`,
      '_______________.txt': '',
    });
    expect(account).toMatchObject({ files: 4, leftOut: [], aliases: undefined });
    expect(Object.fromEntries(account.secrets)).toEqual({ password: 1, 'repeat of a secret': 2 });
  });

  it('keeps members inside, and those of one name apart', async () => {
    const members = ['../../a', '/a', 'a/b', '..\\..\\c', 'C:/d'].map((name, index) => [name, `text ${index}\n`]);
    const { texts, pathOf } = await copyOf(
      { 'x/in.tar': await tar(members) },
      { input: 'x/in.tar', output: `x/${output}` },
    );
    expect(Object.values(texts).sort()).toEqual(members.map(([, text]) => text));
    expect(readdirSync(pathOf('.'))).toEqual(['x']);
    expect(readdirSync(pathOf('x'))).toEqual(['in.tar', output]);
  });

  it.each([0.2, 0.7, 0.95])('leaves nothing behind when it is cancelled at %d of its way', async (share) => {
    const logs = Array.from({ length: 20 }, (_, index) => [`in/${index}.log${index % 2 ? '.gz' : ''}`, FAILING]);
    const { pathOf } = folderWith(Object.fromEntries(logs));
    const cancel = new AbortController();
    const copying = redactPath(pathOf('in'), {
      output: pathOf(output),
      aliases: { words: [], map: pathOf('map.json') },
      signal: cancel.signal,
      onProgress: (done, all) => done >= share * all && cancel.abort(),
    });
    await expect(copying).rejects.toMatchObject({ name: 'AbortError' });
    expect(readdirSync(pathOf('.'))).toEqual(['in']);
  });

  it('never overwrites', async () => {
    const { pathOf } = folderWith({ 'a.log': FAILING, [output]: 'mine' });
    await expect(redactPath(pathOf('a.log'), { output: pathOf(output) })).rejects.toThrow(CopyRefused);
    expect(readFileSync(pathOf(output), 'utf8')).toBe('mine');
  });
});

it('compresses again what was gzipped, and drops the ending of any other compression', async () => {
  const { pathOf, texts } = await copyOf({ 'in/a.log.xz': packed('a.log.xz'), 'in/b.log.gz': gzipSync(FAILING) });
  expect(texts['a.log']).toContain('disk on fire');
  expect(gunzipSync(readFileSync(pathOf('out/b.log.gz'))).toString()).toBe(FAILING);
});

it('leaves out and lists what it cannot read', async () => {
  const long = Array.from({ length: 5000 }, (_, index) => `line ${index}\n`).join('');
  const { texts, leftOut } = await copyOf({
    'in/a.log': FAILING,
    'in/program': Buffer.from(`\x7fELF\x02\x01\x01\0\0\x03\x04${SECRET}`),
    'in/raw.key': Buffer.from('9f41c3e8127bd5aa6601fe93b7285cd4e1f0', 'hex'),
    'in/cut.log.gz': gzipSync(long).subarray(0, -200),
    'in/cut.tar': (await tar({ 'whole.log': FAILING, 'half.log': long })).subarray(0, 20_000),
    'in/links.tar': await tar({ hard: { type: 'link', linkname: 'a' }, pipe: { type: 'fifo' } }),
    'in/encrypted.zip': packed('encrypted.zip'),
    'in/.git/config': SECRET,
  });
  expect(Object.keys(texts).sort()).toEqual(['a.log', 'cut.tar/whole.log']);
  expect(leftOut).toEqual({
    program: 'binary',
    'raw.key': 'binary',
    'cut.log.gz': 'damaged',
    'cut.tar': 'damaged',
    'cut.tar/half.log': 'damaged',
    'links.tar/hard': 'link',
    'links.tar/pipe': 'special file',
    'encrypted.zip': 'damaged',
    'encrypted.zip/logs/a.log': 'encrypted',
    '.git': 'skipped folder',
  });
});

it.skipIf(process.platform === 'win32')('follows no link out of a folder', async () => {
  const { pathOf } = folderWith({ 'in/a.log': FAILING, 'private.txt': 'my diary' });
  symlinkSync(pathOf('private.txt'), pathOf('in/b.log'));
  const { leftOut } = await redactPath(pathOf('in'), { output: pathOf('out') });
  expect(leftOut).toMatchObject([{ path: 'b.log', why: 'link' }]);
  expect(readdirSync(pathOf('out'))).toEqual(['a.log']);
});

it('takes the name of a file of one line for its key', async () => {
  const { texts } = await copyOf(
    { 'in/db/password': SECRET, 'in/etc/hostname': 'atlas\n', 'in/a.log': `atlas sent ${SECRET}\n` },
    { aliases: { words: [] } },
  );
  expect(texts['db/password']).toBe(`${STARS}\n`);
  expect(texts['a.log']).toBe(`${texts['etc/hostname'].trim()} sent ${STARS}\n`);
  expect(texts['a.log']).not.toContain('atlas');
});

it('copies one file, a folder of an archive, and a folder into itself', async () => {
  const files = { 'in/a.log': FAILING, 'x.tar.xz': packed('logs.tar.xz') };
  expect((await copyOf(files, { input: 'in/a.log' })).texts).toEqual({ 'a.log': FAILING });
  expect((await copyOf(files, { output: 'in/out' })).texts).toEqual({ 'a.log': FAILING });
  expect(Object.keys((await copyOf(files, { input: 'x.tar.xz/logs' })).texts).sort()).toEqual(['a.log', 'b.log']);
});

describe('the map', () => {
  const LOG = 'nodeName: atlas\nhostIP: 10.20.0.11 fd00:1a2b::c5 52:54:00:ab:12:cd bob@acme.com\n';

  it('is for its owner alone, and gives a later bundle the same aliases', async () => {
    const later = `hostname: hera\n172.17.0.1 10.21.0.1 fd00:77::9\n${LOG.replace('nodeName', 'seen')}`;
    const { pathOf } = folderWith({ 'one/a.log': LOG, 'two/a.log': later });
    const aliases = { words: [], map: pathOf('two/map.json') };
    await redactPath(pathOf('one'), { output: pathOf('1'), aliases });
    const { leftOut } = await redactPath(pathOf('two'), { output: pathOf('2'), aliases });
    const [first, second] = ['1', '2'].map((copy) => readFileSync(pathOf(`${copy}/a.log`), 'utf8'));
    expect(first).toHaveLength(LOG.length);
    expect(first).not.toMatch(/atlas|10\.20\.|1a2b|ab:12|bob|acme/);
    expect(second).toContain(first.replace('nodeName', 'seen'));
    expect(leftOut).toMatchObject([{ path: 'map.json', why: 'map' }]);
    const saved = JSON.parse(readFileSync(aliases.map, 'utf8')).aliases;
    expect(saved.map(({ original }) => original)).toEqual(expect.arrayContaining(['atlas', 'hera', '10.20.0.11']));
    expect(new Set(saved.map(({ alias }) => alias)).size).toBe(saved.length);
    if (process.platform !== 'win32') expect(statSync(aliases.map).mode & 0o777).toBe(0o600);
  });

  it.each(['out', 'out/map.json', 'a.log', 'nowhere/map.json'])('cannot be %s', async (map) => {
    const { pathOf } = folderWith({ 'a.log': LOG });
    const copying = redactPath(pathOf('a.log'), { output: pathOf('out'), aliases: { words: [], map: pathOf(map) } });
    await expect(copying).rejects.toThrow(CopyRefused);
    expect(existsSync(pathOf('out'))).toBe(false);
    expect(readFileSync(pathOf('a.log'), 'utf8')).toBe(LOG);
  });
});

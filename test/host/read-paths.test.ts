import { randomBytes } from 'node:crypto';
import { linkSync, readdirSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { ARCHIVE_LIMITS } from '../../server/src/host/archives/packing';
import { checkPaths } from '../../server/src/host/check';
import { LogFile } from '../../server/src/host/log-file';
import { readPaths } from '../../server/src/host/read-paths';
import { folderWith } from '../lsp/client';
import { FAILING, HEALTHY, packed, tar } from './packed';

/** Each reading on a line: a log's path and length, or what is said of a path. */
async function told({ folder, pathOf }, names, options = {}) {
  const lines = [];
  for await (const reading of readPaths(names.map(pathOf), { keep: 'problems', threads: 1, ...options })) {
    const said = reading.analysis?.lineCount ?? reading.reason ?? reading.text;
    lines.push(`${relative(folder, reading.path).replaceAll('\\', '/')}: ${said}`);
  }
  return lines;
}

const read = (content, options) => told(folderWith({ x: content }), ['x'], options);
const within = (limits) => ({ limits: { ...ARCHIVE_LIMITS, ...limits } });

describe('an archive', () => {
  it.each(['logs.tar.xz', 'logs.tar.bz2', 'logs.tar.zst', 'logs.zip', 'piped.zip'])(
    'is told by its content, and its links are not followed: %s',
    async (name) => expect(await read(packed(name))).toEqual(['x/logs/a.log: 1', 'x/logs/b.log: 3000']),
  );

  it('may hold others, xz inside xz too', async () => {
    const outer = gzipSync(await tar({ 'node/nested': packed('nested.tar.xz'), 'old.log.gz': gzipSync(HEALTHY) }));
    expect(await read(outer)).toEqual([
      'x/node/nested/a.log.xz: 1',
      'x/node/nested/logs.zip/logs/a.log: 1',
      'x/node/nested/logs.zip/logs/b.log: 3000',
      'x/old.log.gz: 1',
    ]);
  });

  it('keeps every member inside itself, and writes none', async () => {
    const members = [
      ['../../up.log', HEALTHY],
      ['/root.log', HEALTHY],
      ['./twice.log', HEALTHY],
      ['twice.log', HEALTHY + FAILING],
      ['hard.log', { type: 'link', linkname: 'twice.log' }],
    ];
    const files = folderWith({ x: await tar(members) });
    expect(await told(files, ['x'])).toEqual(['x/root.log: 1', 'x/twice.log: 1', 'x/twice.log~2: 2', 'x/up.log: 1']);
    expect(readdirSync(files.folder)).toEqual(['x']);
  });

  it('skips binary members, and reads text behind zeros or in UTF-16', async () => {
    const members = {
      'a.bin.gz': gzipSync(Buffer.concat([Buffer.alloc(1), randomBytes(600_000), Buffer.from(`\n${FAILING}`)])),
      'b.log': `${'\0'.repeat(5000)}\n${FAILING}`,
      'c.log': Buffer.from(`\ufeff${FAILING}`, 'utf16le'),
    };
    expect(await read(await tar(members))).toEqual([
      'x/b.log: 2',
      'x/c.log: 1',
      expect.stringMatching(/^x: 2 of 3 files/),
    ]);
  });

  it('gives one member, or one folder of them, by its path', async () => {
    const files = folderWith({ x: await tar({ 'a/1.log': HEALTHY, 'a/2.log': HEALTHY, 'ab.log': HEALTHY }) });
    expect(await told(files, ['x/ab.log', 'x/a', 'x/b'])).toEqual([
      'x/ab.log: 1',
      'x/a/1.log: 1',
      'x/a/2.log: 1',
      'x/b: the archive holds no such file',
    ]);
  });

  it('reads a member that is too large to wait in memory', async () => {
    const long = `${HEALTHY.trimEnd()} ${'x'.repeat(10_000)}\n`;
    expect(await read(await tar({ 'a.log': long.repeat(900) }))).toEqual(['x/a.log: 900']);
  });
});

it('reads every stream of a compressed file that was appended to', async () => {
  const xz = packed('a.log.xz');
  expect(await read(Buffer.concat([xz, xz, Buffer.alloc(8), xz]))).toEqual(['x: 3']);
});

describe('damage', () => {
  it.each(['logs.tar.xz', 'logs.tar.bz2', 'logs.tar.zst', 'logs.zip', 'piped.zip'])(
    'leaves what came before it, and is told once: %s',
    async (name) => {
      const lines = await read(packed(name).subarray(0, Math.floor(packed(name).length * 0.9)));
      expect(lines).toContain('x/logs/a.log: 1');
      expect(lines.filter((line) => /cut short/.test(line))).toEqual([expect.stringMatching(/^x: /)]);
    },
  );

  it.each([
    ['between two members', 1024, ['x/a.log: 1']],
    ['in a header', 1100, ['x/a.log: 1']],
    ['in a member', 1536 + 2 * HEALTHY.length, ['x/a.log: 1', 'x/b.log: 2']],
  ])('is noticed in a tar that is cut %s', async (_, length, logs) => {
    const whole = await tar({ 'a.log': HEALTHY, 'b.log': HEALTHY.repeat(5) });
    expect(await read(whole.subarray(0, length))).toEqual([
      'x: The tar data is cut short; what came before that was read.',
      ...logs,
    ]);
  });

  it('is noticed in a header of a tar', async () => {
    const archive = (await tar({ 'a.log': HEALTHY, 'b.log': HEALTHY })).fill('?', 1024, 1030);
    expect(await read(archive)).toEqual([expect.stringMatching(/^x: The tar data is damaged/), 'x/a.log: 1']);
  });

  it('is noticed by the checksum of a zip member', async () => {
    const changed = Buffer.from(packed('stored.zip').toString('latin1').replace('fire', 'hire'), 'latin1');
    expect(await read(changed)).toEqual([expect.stringMatching(/^x: The zip data is damaged/), 'x/logs/a.log: 1']);
  });

  it('is told of an encrypted zip', async () => {
    expect(await read(packed('encrypted.zip'))).toEqual([expect.stringMatching(/^x: Its encrypted members/)]);
  });

  it('in one member costs no other', async () => {
    const archive = await tar({ 'a.gz': gzipSync(HEALTHY).subarray(0, -4), 'b.log': HEALTHY });
    expect(await read(archive)).toEqual([expect.stringMatching(/^x\/a.gz: The gzip/), 'x/a.gz: 1', 'x/b.log: 1']);
  });
});

describe('past a limit', () => {
  it('of members, reading ends', async () => {
    const archive = await tar({ 'a.log': HEALTHY, 'b.log': HEALTHY, 'c.log': HEALTHY });
    expect(await read(archive, within({ members: 3 }))).toHaveLength(3);
    expect(await read(archive, within({ members: 2 }))).toContain('x: it holds more than the limit of 2 members');
  });

  it('of layers, reading ends', async () => {
    const gzipped = (times) => (times === 0 ? HEALTHY : gzipSync(gzipped(times - 1)));
    expect(await read(gzipped(10))).toEqual(['x: 1']);
    expect(await read(gzipped(11))).toEqual(['x: it is packed deeper than the limit of 10 layers']);
  });

  it.each(['logs.tar.xz', 'logs.tar.bz2', 'logs.tar.zst', 'logs.zip'])(
    'of expansion, reading ends: %s',
    async (name) => {
      expect(await read(packed(name), within({ freeBytes: 50_000, ratio: 2 }))).toContainEqual(
        expect.stringMatching(/^x: it expands past the limit/),
      );
    },
  );

  it('of expansion, members that are skipped count too', async () => {
    const archive = gzipSync(await tar({ blob: Buffer.alloc(3e6, '\0\x01') }));
    expect(await read(archive, within({ freeBytes: 1e6 }))).toContainEqual(expect.stringMatching(/^x: it expands/));
  });
});

describe.skipIf(process.platform === 'win32')('links in a folder', () => {
  function varLog() {
    const files = folderWith({ 'log/pods/web/0.log': FAILING, 'log/containers/.keep': '', 'beside.log': HEALTHY });
    symlinkSync('../pods/web/0.log', files.pathOf('log/containers/web_default_app-0123456789.log'));
    return files;
  }
  const logsOf = async (...given) => (await told(...given)).filter((line) => /: \d+$/.test(line));

  it('are followed out of it', async () => {
    expect(await logsOf(varLog(), ['log/containers'])).toEqual(['log/containers/web_default_app-0123456789.log: 1']);
  });

  it.each([[['log']], [['log/containers', 'log/pods']], [['log/pods', 'log/containers']]])(
    "give way to the file's own path in %j",
    async (paths) => expect(await logsOf(varLog(), paths)).toEqual(['log/pods/web/0.log: 1']),
  );

  it('never loop, lead upwards or give a file twice', async () => {
    const files = varLog();
    symlinkSync('../..', files.pathOf('log/containers/up'));
    symlinkSync('../pods', files.pathOf('log/containers/a'));
    symlinkSync('../containers', files.pathOf('log/pods/back'));
    symlinkSync('self', files.pathOf('log/containers/self'));
    linkSync(files.pathOf('log/pods/web/0.log'), files.pathOf('log/pods/0'));
    expect(await logsOf(files, ['log/containers'])).toEqual(['log/containers/web_default_app-0123456789.log: 1']);
    expect(await told(files, ['log'])).toEqual(['log/pods/web/0.log: 1', expect.stringMatching(/^log: 1 of 2 files/)]);
  });
});

describe('an incident', () => {
  it('tells its progress over all its paths', async () => {
    const files = { 'logs/a.log': FAILING, 'b.zip': packed('logs.zip') };
    const { pathOf } = folderWith(files);
    const steps = [];
    await checkPaths([pathOf('logs'), pathOf('b.zip')], {
      keep: 'problems',
      onProgress: (...step) => steps.push(step),
    });
    const bytes = FAILING.length + files['b.zip'].length;
    expect(steps.at(-1)).toEqual([bytes, bytes]);
  });

  it("counts a zip's bytes as its members are read, and not as it is copied", async () => {
    const text = () => Buffer.from(`${FAILING}${randomBytes(150_000).toString('hex')}\n`);
    const members = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.log`, text()]));
    const { pathOf } = folderWith({ 'a.zip': zipSync(members) });
    const steps = [];
    await checkPaths([pathOf('a.zip')], { keep: 'problems', threads: 1, onProgress: (done) => steps.push(done) });
    // Copying takes a step for each 256 KB, which is more than any member has.
    expect(new Set(steps).size).toBeGreaterThan(17);
  });

  it.each(['x.tar.gz', 'logs'])('stops when it is aborted: %s', async (name) => {
    const { pathOf } = folderWith({ 'x.tar.gz': gzipSync(await tar({ 'a.log': FAILING })), 'logs/a.log': FAILING });
    const controller = new AbortController();
    const options = {
      keep: 'problems',
      signal: controller.signal,
      onProgress: () => controller.abort(new Error('enough')),
    };
    await expect(checkPaths([pathOf(name)], options)).rejects.toThrow('enough');
  });

  it('names only paths whose text a LogFile reads back', async () => {
    const { pathOf } = folderWith({ x: packed('nested.tar.xz') });
    const { logs } = await checkPaths([pathOf('x')], { keep: 'problems' });
    const texts = [];
    for (const { path } of logs) {
      const file = new LogFile(path);
      await file.update();
      texts.push(Buffer.from(file.bytes.read(0, file.bytes.length)).toString().trimEnd().split('] ').at(-1));
      file.close();
    }
    expect(texts).toEqual(['disk on fire', 'disk on fire', 'Synced item 3000']);
  });
});

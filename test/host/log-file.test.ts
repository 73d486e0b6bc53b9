import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LogFile } from '../../server/src/host/log-file';
import { klog } from '../domains/lines';
import { folderWith } from '../lsp/client';

const error = (message) => `${klog(message, { level: 'E' })}\n`;
const headlinesOf = (log) => log.analysis.problems.map(({ headline }) => headline);
const FILLER = `${klog('All is well')}\n`.repeat(20_000);

function fileWith(content) {
  const path = folderWith({ 'a.log': content }).pathOf('a.log');
  const file = new LogFile(path);
  onTestFinished(() => file.close());
  return { path, file };
}

describe('a file that changes', () => {
  it('reads only what was appended', async () => {
    const { path, file } = fileWith(FILLER);
    await file.update();
    appendFileSync(path, error('disk on fire'));
    const steps = [];
    const log = await file.update({ onProgress: (done) => steps.push(done) });
    expect(steps).toEqual([FILLER.length + error('disk on fire').length]);
    expect(headlinesOf(log)).toEqual(['disk on fire']);
  });

  it('completes a line that was half written, and leaves the earlier answer as it was', async () => {
    const { path, file } = fileWith(error('disk on').trimEnd());
    const before = await file.update();
    appendFileSync(path, ' fire\n');
    expect(headlinesOf(await file.update())).toEqual(['disk on fire']);
    expect([headlinesOf(before), before.line(0)]).toEqual([['disk on'], error('disk on').trimEnd()]);
  });

  it.each([
    ['shorter', 'jam'],
    ['as long', 'paper jammed'],
    ['longer', 'paper jammed in the lower tray'],
  ])('starts afresh when it was truncated and is now %s', async (_, message) => {
    const { path, file } = fileWith(error('disk on fire'));
    await file.update();
    writeFileSync(path, error(message));
    expect(headlinesOf(await file.update())).toEqual([message]);
  });

  it('keeps the old file until rotation has made a new one', async () => {
    const { path, file } = fileWith(error('disk on fire'));
    await file.update();
    renameSync(path, `${path}.1`);
    expect(headlinesOf(await file.update())).toEqual(['disk on fire']);
    writeFileSync(path, error('paper jam'));
    expect(headlinesOf(await file.update())).toEqual(['paper jam']);
  });

  it('reads on past the NULs that copytruncate leaves, and counts them as columns', async () => {
    const { path, file } = fileWith(error('disk on fire'));
    await file.update();
    writeFileSync(path, '\0'.repeat(300_000) + error('paper jam'));
    const start = 300_000 + error('paper jam').indexOf('paper');
    expect((await file.update()).analysis.problems).toMatchObject([
      { headline: 'paper jam', mark: { line: 0, start } },
    ]);
  });

  it('grows from nothing into UTF-16', async () => {
    const { path, file } = fileWith('');
    await file.update();
    appendFileSync(path, Buffer.from(`\ufeff${error('disk on fire')}`, 'utf16le'));
    expect(headlinesOf(await file.update())).toEqual(['disk on fire']);
  });

  it('goes on where an aborted reading stopped', async () => {
    const { file } = fileWith(FILLER + error('disk on fire'));
    const stop = new AbortController();
    await expect(file.update({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow('aborted');
    expect((await file.update()).analysis).toMatchObject({ lineCount: 20_001, problems: [{ mark: { line: 20_000 } }] });
  });
});

describe('gzip', () => {
  it('is known by its content, and reads back', async () => {
    const log = await fileWith(gzipSync(FILLER + error('disk on fire'))).file.update();
    expect([headlinesOf(log), log.recordAt(20_000).head]).toEqual([['disk on fire'], 'disk on fire']);
  });

  it('may be several files joined by cat', async () => {
    const log = await fileWith(
      Buffer.concat([gzipSync(error('disk on fire')), gzipSync(error('paper jam'))]),
    ).file.update();
    expect(headlinesOf(log)).toEqual(['disk on fire', 'paper jam']);
  });

  it.each([
    ['cut short', (bytes) => bytes.subarray(0, -100)],
    ['damaged', (bytes) => bytes.fill(0xff, bytes.length - 8)],
  ])('gives what came first, and a note, where it is %s', async (words, spoil) => {
    const log = await fileWith(spoil(gzipSync(error('disk on fire') + FILLER))).file.update();
    expect([headlinesOf(log), log.analysis.notes]).toEqual([['disk on fire'], [expect.stringContaining(words)]]);
  });

  it('gives all of a small log whose checksum alone is wrong', async () => {
    const bytes = gzipSync(error('disk on fire'));
    expect(headlinesOf(await fileWith(bytes.fill(0xff, bytes.length - 8)).file.update())).toEqual(['disk on fire']);
  });
});

it('names a missing file, and reads it once it is there', async () => {
  const { path, file } = fileWith('');
  rmSync(path);
  await expect(file.update()).rejects.toThrow(`cannot read ${path}: no such file`);
  writeFileSync(path, error('disk on fire'));
  expect(headlinesOf(await file.update())).toEqual(['disk on fire']);
});

it('refuses a folder', async () => {
  await expect(new LogFile(folderWith({}).folder).update()).rejects.toThrow('it is a folder');
});

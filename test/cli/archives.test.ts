import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { FAILING, HEALTHY, packed, tar } from '../host/packed';
import { infralog } from './infralog';

const SAMPLES = join(import.meta.dirname, '../../samples');
const samples = readdirSync(SAMPLES, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => join(parentPath, name))
  .map((file) => [relative(SAMPLES, file).replaceAll('\\', '/'), readFileSync(file)]);
const CONFIG = JSON.stringify({ version: 1, patterns: [{ pattern: 'Starting', code: 'own.start' }] });

describe.each(['check x --format json --config c.json', 'jobs x'])('%s', (command) => {
  function run(files, threads) {
    const { status, stdout } = infralog(
      command,
      { ...files, 'c.json': CONFIG },
      { env: { INFRALOG_THREADS: threads } },
    );
    return { status, stdout: stdout.replaceAll('\\\\', '/') };
  }
  const folder = Object.fromEntries(samples.map(([name, text]) => [`x/${name}`, text]));

  it('gives one answer for a folder and its archive, in any order and on any number of threads', async () => {
    const expected = run(folder, '1');
    expect(expected.stdout).toMatch(command.startsWith('check') ? /own\.start/ : /state\.apply/);
    expect(run(folder, '4')).toEqual(expected);
    expect(run({ x: gzipSync(await tar(samples)) }, '2')).toEqual(expected);
    expect(run({ x: await tar(samples.toReversed()) }, '3')).toEqual(expected);
  });
});

it('starts no worker for one small file', () => {
  const spy = "process.on('worker', () => console.error('worker started'))";
  const files = { 'spy.cjs': spy, 'x/a.log': HEALTHY, 'x/b.log': HEALTHY };
  const env = { NODE_OPTIONS: '--require ./spy.cjs' };
  expect(infralog('check x/a.log', files, { env }).stderr).toBe('');
  expect(infralog('check x', files, { env: { ...env, INFRALOG_THREADS: '2' } }).stderr).toBe('worker started\n');
});

it.each(['logs.zip', 'logs.tar.xz'])('reads %s from standard input', (name) => {
  const { status, stdout } = infralog('check -', {}, { input: packed(name) });
  expect([status, stdout]).toEqual([1, expect.stringContaining('-/logs/a.log:1')]);
});

describe('a cut archive', async () => {
  const files = { 'x.tar': (await tar({ 'a.log': HEALTHY, 'b.log': FAILING })).subarray(0, 1024) };
  const reason = 'The tar data is cut short; what came before that was read.';

  it.each(['text', 'markdown'])('is not called healthy without a word of it in %s', (format) => {
    const { stdout, stderr } = infralog(`check x.tar --format ${format}`, files);
    expect(stdout).toMatch(/unknown.{0,6}Incomplete: x\.tar /);
    expect(stderr).toBe(`infralog: x.tar: ${reason}\n`);
  });

  it('is a gap of the incident in JSON', () => {
    const { incident } = JSON.parse(infralog('check x.tar --format json', files).stdout);
    expect(incident).toMatchObject({
      state: 'unknown',
      verdict: expect.stringMatching(/^Incomplete/),
      gaps: [{ path: 'x.tar', reason }],
    });
  });

  it('is unusable where it gave no log at all', () => {
    expect(infralog('check x.zip', { 'x.zip': packed('encrypted.zip') }).status).toBe(2);
  });
});

it('prints few notes on a bundle of many damaged files, and lists all in JSON', async () => {
  const members = Array.from({ length: 50 }, (_, index) => [`${index}.gz`, gzipSync(HEALTHY).subarray(0, -4)]);
  const { stdout, stderr } = infralog('check x --format json', { x: await tar(members) });
  expect(stderr.trimEnd().split('\n').slice(10)).toEqual([expect.stringContaining('40 more notes')]);
  expect(JSON.parse(stdout).incident.gaps).toHaveLength(50);
});

describe.each(['redact', 'decode', 'unwrap'])('%s', (command) => {
  const files = { 'x.tar.xz': packed('logs.tar.xz'), 'a.log.xz': packed('a.log.xz') };

  it('refuses an archive, and says what to ask for', () => {
    expect(infralog(`${command} x.tar.xz`, files)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(command === 'redact' ? '--output' : 'such as x.tar.xz/logs/a.log'),
    });
  });

  it('takes a member as it takes a file', () => {
    const member = infralog(`${command} x.tar.xz/logs/a.log`, files);
    expect(member).toEqual(infralog(`${command} a.log.xz`, files));
    expect(member.stdout + member.stderr).toMatch(command === 'decode' ? /holds no body/ : /disk on fire/);
  });
});

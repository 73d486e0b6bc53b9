import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { klog } from '../domains/lines';
import { folderWith } from '../lsp/client';
import { INFRALOG, infralog } from './infralog';

const ERROR = klog('disk on fire', { level: 'E', caller: 'a.go:1' });
const FILES = {
  'error.log': [klog('Starting'), ERROR],
  'warning.log': [klog('low on ink', { level: 'W' })],
  'healthy.log': [klog('Starting')],
  'notes.txt': ['buy milk'],
  'empty.log': '',
  'program.bin': '\x7fELF\x02\x01\x01\0\0\0',
};
const pathsIn = ({ stdout }) => JSON.parse(stdout).files.map(({ path }) => path.replaceAll('\\', '/'));

it.each([
  ['check error.log', 1],
  ['check warning.log', 0],
  ['check warning.log --fail-on warning', 1],
  ['check healthy.log --fail-on info', 0],
  ['check error.log --fail-on never', 0],
  ['check healthy.log error.log --format json', 1],
  ['inspect error.log', 0],
  ['--help', 0],
])('%s exits %i, with nothing on standard error', (command, status) => {
  expect(infralog(command, FILES)).toMatchObject({ status, stderr: '' });
});

it('prints a problem with its place and code', () => {
  const { stdout } = infralog('check error.log', FILES);
  expect(stdout).toMatch(/^error\.log: failing\. disk on fire\./);
  expect(stdout).toContain(
    `error    disk on fire (08:00:00)\n         error.log:2:${ERROR.indexOf('disk') + 1}  log.error  [`,
  );
});

it.each([
  ['', 'name a command'],
  ['chekc error.log', "unknown command 'chekc'"],
  ['error.log', 'such as `infralog check FILE`'],
  ['check', '- is standard input'],
  ['check error.log --format xml', 'text, json, markdown'],
  ['check error.log --verbose', "unknown option '--verbose'"],
  ['check missing.log', 'cannot read missing.log: no such file'],
  ['inspect missing.log', 'cannot read missing.log: no such file'],
  ['unwrap .', 'it is a folder'],
  ['jobs error.log --jid 2024', 'twenty digits'],
  ['check error.log --config missing.json', 'cannot read missing.json: no such file'],
])('`infralog %s` exits 2 with one line', (command, cause) => {
  const { status, stdout, stderr } = infralog(command, FILES);
  expect({ status, stdout, lines: stderr.split('\n') }).toEqual({
    status: 2,
    stdout: '',
    lines: [expect.stringContaining(cause), ''],
  });
});

it.skipIf(process.platform === 'win32')('blames a temporary folder that cannot be used, and not the log', () => {
  expect(infralog('unwrap -', {}, { input: ERROR.repeat(2e6 / ERROR.length), env: { TMPDIR: 'gone' } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no temporary file can be made in gone'),
  });
});

it('reads the other files when one is missing, and still exits 2', () => {
  const result = infralog('check missing.log error.log --format json', FILES);
  expect([result.status, pathsIn(result)]).toEqual([2, ['error.log']]);
});

it.each([
  ['notes.txt', /no records/],
  ['empty.log', /is empty/],
  ['program.bin', /binary file/],
])('does not call %s healthy', (name, why) => {
  expect(infralog(`check ${name}`, FILES)).toEqual({
    status: 2,
    stdout: expect.stringContaining(`${name}: unknown.`),
    stderr: expect.stringMatching(why),
  });
});

it('reads gzip from standard input', () => {
  expect(infralog('check -', {}, { input: gzipSync(ERROR) })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('disk on fire'),
  });
});

it('checks the logs below a folder in order of name, and says how many files were none', () => {
  const files = { 'b/z.log': [ERROR], 'b/a/pod.gz': gzipSync(ERROR), 'b/notes.txt': 'hello', 'b/.git/x.log': [ERROR] };
  const result = infralog('check b --format json', files);
  expect(pathsIn(result)).toEqual(['b/a/pod.gz', 'b/z.log']);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('b: 2 of 3 files') });
});

describe('text from a log', () => {
  const files = { 'a.log': [klog('disk \x1b]52;c;YQ==\x1b\\ \x9b2J \u202e\b on fire', { level: 'E' })] };

  it.each(['check a.log', 'check a.log --format markdown', 'inspect a.log', 'unwrap a.log'])(
    'cannot drive the terminal in %s',
    (command) => {
      const { stdout } = infralog(command, files);
      expect(stdout).toContain('on fire');
      expect(stdout).not.toMatch(/[\x1b\x9b\u202e\x08]/);
    },
  );

  it('is no link or HTML in Markdown', () => {
    const { stdout } = infralog('check a.log --format markdown', {
      'a.log': [klog('see [here](x) <img src=x>', { level: 'E' })],
    });
    expect(stdout).toContain('here');
    expect(stdout.replace(/(`+).*?\1/g, '')).not.toMatch(/(?<!\\)(?:\[here|<img)/);
  });
});

it.each([
  [{}, false],
  [{ CI: 'true' }, false],
  [{ FORCE_COLOR: '1' }, true],
  [{ FORCE_COLOR: '1', NO_COLOR: '1' }, false],
])('with %j in the environment, colours a pipe: %s', (env, coloured) => {
  expect(infralog('check error.log', FILES, { env }).stdout.includes('\x1b[')).toBe(coloured);
});

it('unwraps a log', () => {
  const files = { 'a.log': [`> Mar  5 08:14:06 n1 kubelet[87]: \x1b[31m${ERROR}\x1b[0m`, '>', '> the end'] };
  expect(infralog('unwrap a.log', files)).toEqual({ status: 0, stdout: `${ERROR}\n\nthe end\n`, stderr: '' });
});

it.each([
  [['unwrap'], 0],
  [['check', '--format=json'], 1],
])('ends %j quietly, with its exit code, when the reader has had enough', async (command, status) => {
  const { pathOf } = folderWith({ 'a.log': `${ERROR}\n`.repeat(100_000) });
  const child = spawn(process.execPath, [INFRALOG, ...command, pathOf('a.log')]);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([stderr, code]).toEqual(['', status]);
});

it('explains the standing and the rank of every row, routine ones too', () => {
  const log = [
    'W0305 08:00:00.000000 1 kubelet.go:1] Consider a larger cache',
    'F0305 08:00:01.000000 1 kubelet.go:1] cannot write the checkpoint: no space left on device',
    'I0305 08:00:01.000000 1 kubelet.go:1] Synced',
  ].join('\n');
  const { causes } = JSON.parse(infralog('check --explain --format json -', {}, { input: log }).stdout).incident;
  expect(causes.map(({ severity, reason, grounds }) => [severity, reason, grounds.length])).toEqual([
    ['error', 'disk-full', 2],
    ['info', null, 2],
  ]);
  expect(causes[0].signals.map(({ name }) => name)).toEqual(expect.arrayContaining(['severity', 'fatal', 'reason']));
  expect(infralog('check --explain -', {}, { input: log }).stdout.match(/Score \d+/g)).toHaveLength(2);
});

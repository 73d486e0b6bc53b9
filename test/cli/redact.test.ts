import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { sample } from '../bodies/samples';
import { folderWith } from '../lsp/client';
import { INFRALOG, infralog } from './infralog';

const LOG = 'Mar  5 08:00:00 atlas app[1]: Acme signs in with password=walnut-Otter-42\n';
const FILES = {
  'in/a.log': LOG,
  'in/core': Buffer.of(0, 1, 2, 3, 4),
  'taken.zip': '',
  'secret.pb': sample('secret.pb'),
};

it('lists what it left out, and ends with an account', () => {
  const { status, stdout } = infralog('redact in --output out.zip --alias acme', FILES);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\(binary\): core\n.*1 file.*\n.*binary ×1.*\n.*password ×1.*\n.*host ×1, word ×1/);
});

it('prints the copy, and on standard error what it masked and cannot promise', () => {
  expect(infralog('redact in/a.log', FILES)).toEqual({
    status: 0,
    stdout: LOG.replace('walnut-Otter-42', '*'.repeat(15)),
    stderr: expect.stringMatching(/password ×1.*\n.*before you share it/),
  });
});

it('prints one log with aliases', () => {
  const { stdout } = infralog('redact - --aliases', {}, { input: LOG });
  expect(stdout).toMatch(/^Mar {2}5 08:00:00 (?!atlas)[a-z]{5} app\[1\]: Acme signs in with password=\*+\n$/);
});

it.each([
  ['in', '--output'],
  ['secret.pb', 'binary'],
  ['in -o taken.zip', 'exists'],
  ['in -o in', 'exists'],
  ['in -o out.tar.xz', '.tar.gz'],
  ['in -o no/out', 'does not exist'],
  ['missing -o out', 'no such file'],
  ['in/core -o out', 'binary'],
  ['in -o out --alias ab', '3 characters'],
])('refuses `redact %s` in one line', (words, reason) => {
  const { status, stdout, stderr } = infralog(`redact ${words}`, FILES);
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringContaining(reason)]]);
});

it.skipIf(process.platform === 'win32')('removes its output when it is interrupted', () => {
  // Ctrl+C, as soon as the first file is there.
  const interrupt = `const fs = require('fs'), { openSync } = fs;
    fs.openSync = (path, flags, mode) => (flags === 'wx' && process.kill(process.pid, 'SIGINT'), openSync(path, flags, mode));`;
  const { folder } = folderWith({ 'in/a.log': LOG, 'in/b.log': LOG, 'in/c.log': LOG, 'interrupt.cjs': interrupt });
  const words = ['--require', './interrupt.cjs', INFRALOG, 'redact', 'in', '-o', 'out'];
  expect(spawnSync(process.execPath, words, { cwd: folder }).status).toBe(130);
  expect(readdirSync(folder)).toEqual(['in', 'interrupt.cjs']);
});

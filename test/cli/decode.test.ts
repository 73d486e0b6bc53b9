import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Command } from 'commander';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { addDecodeCommand } from '../../server/src/cli/decode';
import { HEADER, hexdump, oldBody, sample } from '../bodies/samples';

const folder = mkdtempSync(path.join(tmpdir(), 'infralog-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(command, input, ...options) {
  const file = path.join(folder, 'input');
  writeFileSync(file, input);
  const program = new Command();
  addDecodeCommand(program);
  const written = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      written[name] += text;
      return true;
    });
  }
  await program.parseAsync([command, file, ...options], { from: 'user' }).finally(() => vi.restoreAllMocks());
  const exitCode = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { ...written, exitCode };
}

const LOG =
  oldBody('{"kind":"Pod","spec":{"nodeName":"no [truncated 6 chars]') + oldBody(hexdump(sample('role-no-rules.pb')));

describe('infralog decode', () => {
  it('prints one object a line as JSON, and what is missing on standard error', async () => {
    expect(await run('decode', LOG, '--format', 'json')).toEqual({
      stdout: `{"kind":"Pod"}\n${sample('role-no-rules.json')}`,
      stderr: 'infralog: Line 1: Truncated in spec.nodeName: 36 of 42 bytes are here, 6 missing.\n',
      exitCode: 0,
    });
  });

  it('prints only the body on a line', async () => {
    expect((await run('decode', LOG, '--line', '4')).stdout.match(/^kind: .*/gm)).toEqual(['kind: Role']);
  });

  it.each([
    [`${HEADER} Starting\n`, [], 'This log holds no body.'],
    [`${HEADER} Starting\n`, ['--line', '1'], 'Line 1 holds no body'],
    [LOG, ['--line', '99'], 'There is no line 99'],
    ['\x7fELF\x02\x01\x01\0\0', [], 'this seems to be an ELF executable'],
  ])('exits 1 with the reason where %j has nothing to decode', async (input, options, reason) => {
    expect(await run('decode', input, ...options)).toEqual({
      stdout: '',
      stderr: expect.stringContaining(reason),
      exitCode: 1,
    });
  });
});

describe('decode --diff', () => {
  const body = (spec, version) => {
    const metadata = { name: 'web', resourceVersion: version, managedFields: [{ manager: version }] };
    return `I0305 08:00:00.000000 1 request.go:1] Response Body: ${JSON.stringify({ kind: 'Deployment', apiVersion: 'apps/v1', metadata, spec })}\n`;
  };
  const first = body({ replicas: 2, paused: true, containers: [{ name: 'app', image: 'web:1' }] }, '7');
  const second = body({ replicas: 3, containers: [{ name: 'proxy' }, { name: 'app', image: 'web:1' }] }, '8');

  it('gives the fields that differ from the version before', async () => {
    const { stdout } = await run('decode', first + second, '--diff', '--line', '2', '--format', 'json');
    expect(JSON.parse(stdout)).toMatchObject({
      previousLine: 1,
      differences: [
        { field: 'metadata.resourceVersion', before: '"7"', after: '"8"' },
        { field: 'spec.replicas', before: '2', after: '3' },
        { field: 'spec.containers[proxy].name', before: null, after: '"proxy"' },
        { field: 'spec.paused', before: 'true', after: null },
      ],
    });
  });

  it('takes nothing for removed that a cut body only lacks', async () => {
    const cut = `${second.slice(0, second.indexOf(',"containers'))} [truncated 70 chars]\n`;
    const { stdout } = await run('decode', first + cut, '--diff');
    expect(stdout).toContain('resourceVersion: "7" → "8"');
    expect(stdout).not.toContain('paused');
  });

  it('prints nothing for the first version of an object', async () => {
    expect(await run('decode', first + second, '--diff', '--line', '1')).toMatchObject({
      stdout: '',
      stderr: expect.stringMatching(/./),
    });
  });
});

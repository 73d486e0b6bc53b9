// Installs the command outside the checkout, from the packed tarball and from the last commit, and runs it.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createMessageConnection, type InitializeResult } from 'vscode-languageserver/node';
import { ROOT } from './root';

const LOG = `I0105 10:00:00.000000       1 server.go:10] Starting
E0105 10:00:01.000000       1 server.go:20] Cannot open the ledger
`;
const NEEDS_SHELL = process.platform === 'win32';
const SHIPPED = [
  'CHANGELOG.md',
  'LICENSE',
  'dist/infralog.NOTICES.txt',
  'dist/report-page.css',
  'dist/report-page.js',
  'dist/library.NOTICES.txt',
  'dist/mcp.NOTICES.txt',
  'dist/server.NOTICES.txt',
  'schemas/settings.schema.json',
];

const scratch = mkdtempSync(path.join(os.tmpdir(), 'infralog-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function npm(args: readonly string[], cwd: string): void {
  // Under `npm run`, npm names its own script. That spares a shell on Windows, where `npm` is a batch file.
  const script = process.env.npm_execpath;
  assert.ok(script, 'Start this with `npm run test:install`.');
  execFileSync(process.execPath, [script, ...args], { cwd, stdio: 'inherit' });
}

async function nameOfServer(command: string): Promise<string | undefined> {
  const server = spawn(command, ['lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'], shell: NEEDS_SHELL });
  const connection = createMessageConnection(server.stdout, server.stdin);
  // That rejects the request if the server ends without an answer.
  server.on('close', () => connection.dispose());
  connection.listen();
  const { serverInfo } = await connection.sendRequest<InitializeResult>('initialize', { capabilities: {} });
  server.stdin.end();
  return serverInfo?.name;
}

async function countTools(command: string): Promise<number> {
  const client = new Client({ name: 'install test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args: ['mcp'] }));
  const { tools } = await client.listTools();
  await client.close();
  return tools.length;
}

/** As an ES module, as CommonJS, and in TypeScript with no types but its own. */
function importLibrary(project: string): void {
  const call = `check({ text: ${JSON.stringify(LOG)} }).then(({ incident }) => console.log(incident.causes[0]?.line));`;
  const wrong = `// @ts-expect-error\nexport const state: CheckJson['incident']['state'] = 'fine';`;
  const programs = {
    'module.mjs': `import { check } from 'infralog';\n${call}`,
    'common.cjs': `const { check } = require('infralog');\n${call}`,
    'typed.mts': `import { check, type CheckJson } from 'infralog';\n${call}\n${wrong}`,
  };
  for (const [name, text] of Object.entries(programs)) writeFileSync(path.join(project, name), text);
  const node = (...args: string[]): string => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  node(path.join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc'), '--strict', '--module', 'nodenext', 'typed.mts');
  for (const name of ['module.mjs', 'common.cjs', 'typed.mjs']) assert.equal(node(name), '2\n', name);
}

async function installAndRun(name: string, source: string): Promise<void> {
  const project = path.join(scratch, name);
  mkdirSync(project);
  writeFileSync(path.join(project, 'package.json'), '{}');
  npm(['install', '--no-audit', '--no-fund', source], project);

  const command = path.join(project, 'node_modules', '.bin', 'infralog');
  const options = { cwd: project, input: LOG, encoding: 'utf8', shell: NEEDS_SHELL } as const;
  const { status, stdout, stderr } = spawnSync(command, ['check', '--format', 'json', '-'], options);
  assert.equal(status, 1, stderr);
  const [{ problems }] = JSON.parse(stdout).files;
  assert.deepEqual(
    problems.map(({ severity, line }: Record<string, unknown>) => ({ severity, line })),
    [{ severity: 'error', line: 2 }],
  );
  assert.equal(await nameOfServer(command), 'Infralog');
  assert.equal(await countTools(command), 6);
  importLibrary(project);
  for (const file of SHIPPED) {
    assert.ok(existsSync(path.join(project, 'node_modules', 'infralog', file)), `${file} was not installed.`);
  }
  console.log(`Installed from ${name}: the command and the library find the error, and lsp and mcp answer.`);
}

npm(['pack', '--loglevel=warn', '--pack-destination', scratch], ROOT);
const [tarball] = readdirSync(scratch);
assert.ok(tarball, 'npm packed nothing.');
await installAndRun('tarball', path.join(scratch, tarball));
await installAndRun('git', `git+${pathToFileURL(path.resolve(ROOT))}`);

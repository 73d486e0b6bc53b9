// Runs test/editor in a real VS Code: the code-server that CODE_SERVER names, or else a downloaded desktop build.
import { cp, mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { startSession } from '../test/browser/session';
import { buildBundles } from './bundles';
import { ROOT } from './root';

const SUITE = path.join(ROOT, 'dist', 'test', 'editor.js');
const MOST_MS = 10 * 60_000;
// What the workbench says of its own connection:  Creating a socket (renderer-Management-…)
const CHATTER =
  /^(?:Creating a socket|Resolv(?:ing|ed) connection|Ignoring fetching|Updating additional|\[(?:reconnection|Service Worker))/;

async function runOnDesktop(folder: string): Promise<number> {
  const profile = `--user-data-dir=${path.join(folder, '..', 'profile')}`;
  return runTests({
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: SUITE,
    launchArgs: [folder, profile, '--disable-extensions'],
  });
}

async function runInCodeServer(folder: string): Promise<number> {
  const session = await startSession(
    { vsix: undefined, settings: {}, restricted: false },
    { width: 1500, height: 900 },
  );
  const { page, server } = session;
  const remote = (file: string): string => `vscode-remote://${new URL(server.origin).host}${path.resolve(file)}`;
  try {
    return await new Promise<number>((resolve, reject) => {
      setTimeout(() => reject(new Error('The editor tests did not end in time.')), MOST_MS).unref();
      page.on('crash', () => reject(new Error('The browser crashed.')));
      // VS Code for the web reports an extension's tests through these two functions, where the page has them.
      Promise.all([
        page.exposeFunction('codeAutomationExit', resolve),
        page.exposeFunction(
          'codeAutomationLog',
          (_level: string, words: unknown[]) => CHATTER.test(String(words[0])) || console.log(...words),
        ),
      ])
        .then(() =>
          session.visit(folder, { extensionDevelopmentPath: remote(ROOT), extensionTestsPath: remote(SUITE) }),
        )
        .catch(reject);
    });
  } finally {
    await session.close();
  }
}

if (!(await buildBundles(['extension', 'server', 'report-page']))) process.exit(1);
await build({
  entryPoints: [path.join(ROOT, 'test', 'editor', 'index.js')],
  outfile: SUITE,
  bundle: true,
  packages: 'external',
  platform: 'node',
  sourcemap: 'inline',
});

const scratch = await mkdtemp(path.join(os.tmpdir(), 'infralog-test-'));
try {
  const folder = path.join(scratch, 'workspace');
  await cp(path.join(ROOT, 'test', 'fixtures', 'workspace'), folder, { recursive: true });
  process.exitCode = await (process.env.CODE_SERVER ? runInCodeServer(folder) : runOnDesktop(folder));
} finally {
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
}

// npm start [-- FILE]: opens a log in VS Code with this checkout as an extension, or else prints its problems.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './root';

const SAMPLES = path.join(ROOT, 'samples');
const ON_WINDOWS = process.platform === 'win32';
// On macOS, `code` is on the PATH only after the user has asked for it.
const MAC_PROGRAM = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

function findEditor(): string | undefined {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, PATH = '' } = process.env;
  // Over SSH or in a container, `code` cannot open a window with an extension under development.
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY && !WSL_DISTRO_NAME) return undefined;
  const onPath = ['code', 'code-insiders', 'codium'].flatMap((name) =>
    PATH.split(path.delimiter).map((folder) => path.join(folder, ON_WINDOWS ? `${name}.cmd` : name)),
  );
  return [...onPath, MAC_PROGRAM].find(existsSync);
}

function openIn(editor: string, paths: readonly string[]): boolean {
  const args = ['--new-window', `--extensionDevelopmentPath=${path.resolve(ROOT)}`, ...paths];
  // A batch file runs only through the shell.
  const quoted = (word: string): string => (ON_WINDOWS ? `"${word}"` : word);
  return spawnSync(quoted(editor), args.map(quoted), { stdio: 'inherit', shell: ON_WINDOWS }).status === 0;
}

/** Returns the exit code. A log that holds problems is no failure of this script. */
function printProblems(log: string): number {
  const command = [path.join(ROOT, 'dist', 'infralog.js'), 'check', path.relative('.', log) || '.'];
  const { status } = spawnSync(process.execPath, command, { stdio: 'inherit' });
  if (status !== 0 && status !== 1) return 2;
  console.log(`
No VS Code could be opened here, so those are the log's problems from the command line.
To see them in the editor:

  npm run package
  code --install-extension infralog.vsix`);
  return 0;
}

const [given] = process.argv.slice(2);
// npm runs scripts in the project's folder, and keeps the caller's in INIT_CWD.
process.chdir(process.env.INIT_CWD ?? '.');
const log = given === undefined ? path.join(SAMPLES, 'etcd-down', 'kube-scheduler.log') : path.resolve(given);
if (!existsSync(log)) {
  console.error(`${given}: no such file`);
  process.exit(2);
}

const editor = findEditor();
if (!editor || !openIn(editor, given === undefined ? [SAMPLES, log] : [log])) process.exitCode = printProblems(log);

// Makes a fresh clone ready to run. It is JavaScript because tsx is among the packages that it installs.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const ROOT = new URL('..', import.meta.url);

/** @type {(lockFile: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (lockFile) => {
  const file = new URL(lockFile, ROOT);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
};

/** @type {(command: string) => void} */
const run = (command) => {
  if (spawnSync(command, { cwd: ROOT, stdio: 'inherit', shell: true }).status !== 0) process.exit(1);
};

const installed = packagesIn('node_modules/.package-lock.json');
// The folder '' is the project itself.
const stale = Object.entries(packagesIn('package-lock.json')).some(
  ([folder, { version, optional }]) => folder !== '' && !optional && installed[folder]?.version !== version,
);
if (stale) {
  console.error('Installing the dependencies…');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
run('npm run --silent build');

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { folderWith } from '../lsp/client';

/** The bundle that `npm test` builds first. */
export const INFRALOG = join(import.meta.dirname, '../../dist/infralog.js');

/** Runs a command line, split at spaces, in a new folder that holds these files. */
export function infralog(command, files = {}, { input = '', env = {} } = {}) {
  const { NO_COLOR: _, FORCE_COLOR: __, ...inherited } = process.env;
  const { status, stdout, stderr } = spawnSync(process.execPath, [INFRALOG, ...command.split(' ').filter(Boolean)], {
    cwd: folderWith(files).folder,
    env: { ...inherited, ...env },
    encoding: 'utf8',
    input,
  });
  return { status, stdout, stderr };
}

import { statSync } from 'node:fs';
import type { Log } from '../analysis/log';
import type { PassOptions } from '../analysis/pass';
import type { NamedAnalysis } from '../features/incident/summary';
import { LogFile, type ReadOptions } from '../host/log-file';
import { UnreadableFile } from '../host/unreadable-file';
import { walk } from '../host/walk';
import { EXIT_UNUSABLE, note } from './output';
import { ProgressLine } from './progress';

function withProgress<T>(path: string, read: (watch: ReadOptions) => Promise<T>): Promise<T> {
  const progress = new ProgressLine(path);
  return read({ onProgress: (done, all) => progress.update(done, all) }).finally(() => progress.end());
}

/** Reads a log, and keeps its text at hand while `use` runs. */
export async function withLog<T>(path: string, use: (log: Log, bytes: LogFile['bytes']) => Promise<T>): Promise<T> {
  const file = new LogFile(path);
  try {
    return await use(await withProgress(path, (watch) => file.update(watch)), file.bytes);
  } finally {
    file.close();
  }
}

function complain(error: UnreadableFile): void {
  note(error.message);
  process.exitCode = EXIT_UNUSABLE;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

async function analyse(name: string, options: PassOptions): Promise<NamedAnalysis | undefined> {
  try {
    return { name, analysis: await withProgress(name, (watch) => new LogFile(name, options).analyse(watch)) };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    complain(error);
    return undefined;
  }
}

/**
 * The analyses of files, and of the logs in folders. A file that cannot be read is named and sets the exit code, and
 * the others are still read.
 */
export async function* analyseAll(paths: readonly string[], options: PassOptions): AsyncIterable<NamedAnalysis> {
  for (const path of paths) {
    if (path === '-' || !isFolder(path)) {
      const log = await analyse(path, options);
      if (log) yield log;
      continue;
    }
    let [files, logs] = [0, 0];
    for await (const name of walk(path, (folder, error) => complain(new UnreadableFile(folder, error)))) {
      const log = await analyse(name, options);
      files++;
      if (!log?.analysis.recognised) continue;
      logs++;
      yield log;
    }
    if (files === 0) note(`${path}: this folder holds no files`);
    if (logs < files)
      note(`${path}: ${logs} of ${files} files hold Salt, klog or kubectl output; the rest were not checked`);
  }
}

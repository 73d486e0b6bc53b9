import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText } from '../core/state/sorted';

export const SKIPPED = ['.git', 'node_modules'];

/** The regular files below a folder, by name. Links are not followed, so it ends and stays inside. */
export async function* walk(
  folder: string,
  onUnreadable: (path: string, error: unknown) => void = () => {},
  onLink: (path: string) => void = () => {},
): AsyncIterable<string> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => onUnreadable(folder, error));
  for (const entry of (entries ?? []).sort((a, b) => compareText(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isFile()) yield path;
    else if (SKIPPED.includes(entry.name)) continue;
    else if (entry.isSymbolicLink()) onLink(path);
    else if (entry.isDirectory()) yield* walk(path, onUnreadable, onLink);
  }
}

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText } from '../core/state/sorted';

const SKIPPED = ['.git', 'node_modules'];

/** Whether a member of an archive lies in a folder that a walk from `root` would skip. */
export function isSkipped(member: string, root: string): boolean {
  const folders = member.slice(root.length).split('/').slice(0, -1);
  return folders.some((folder) => SKIPPED.includes(folder));
}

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

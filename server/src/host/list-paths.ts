// The one walk from the paths that a user names to the files on disk.

import { type BigIntStats, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { compareText } from '../core/state/sorted';
import { isNamedAsLog, isPlainlyNoLog } from '../domains/file-names';
import type { Gap } from '../features/incident/gaps';
import { PROJECT_FOLDER } from '../protocol/schemes';
import { DEAD_LINK, hasTarget } from './archives/unpack';
import { nameFrom, nativePath, placeOf, type StoredFile, statsOf } from './stored';
import { reasonOf } from './unreadable-file';

/** The files that one named path stands for. */
export interface Listing {
  readonly path: string;
  readonly isFolder: boolean;
  /** In the order of `byPath`. */
  readonly files: StoredFile[];
  readonly gaps: Gap[];
  /** Files of no size. They must not be read: a link may lead into /proc, where to read one can block. */
  empty: number;
  /** Files that are read under another name. */
  repeated: number;
}

interface Candidate {
  readonly path: string;
  readonly bytes: number;
  readonly listing: Listing;
  readonly isLinked: boolean;
}

export interface ListOptions {
  readonly signal?: AbortSignal | undefined;
  /** A link in a folder that leads out of these folders is a gap. The caller checks the paths that it names. */
  readonly roots?: readonly string[] | undefined;
}

const LEADS_OUT = 'it is a link that leads out of the folders that may be read';

/** The examples in a project's rule files are no logs. */
export const SKIPPED_FOLDERS = ['.git', 'node_modules', PROJECT_FOLDER];

/** A folder's files stay together, as in a walk by name. */
export function byPath({ path: a }: { readonly path: string }, { path: b }: { readonly path: string }): number {
  return compareText(a.replaceAll(/[\\/]/g, '\0'), b.replaceAll(/[\\/]/g, '\0'));
}

/** The regular files below a folder, by name. Links are not followed, so it ends and stays inside. */
export async function* walk(
  folder: string,
  onUnreadable: (path: string, error: unknown) => void = () => {},
  onLink: (path: string) => void = () => {},
  onOther: (path: string, what: 'skipped folder' | 'special file') => void = () => {},
): AsyncIterable<string> {
  const entries = await readdir(nativePath(folder), { withFileTypes: true, encoding: 'buffer' }).catch(
    (error: unknown) => {
      onUnreadable(folder, error);
      return [];
    },
  );
  const named = entries.map((entry) => ({ entry, name: nameFrom(entry.name) }));
  for (const { entry, name } of named.sort((a, b) => compareText(a.name, b.name))) {
    const path = join(folder, name);
    if (entry.isFile()) yield path;
    else if (SKIPPED_FOLDERS.includes(name)) onOther(path, 'skipped folder');
    else if (entry.isSymbolicLink()) onLink(path);
    else if (entry.isDirectory()) yield* walk(path, onUnreadable, onLink, onOther);
    else onOther(path, 'special file');
  }
}

/**
 * A file's own path comes first: an archive of the folder has no other, and /var/log/pods/NS_POD_UID/CONTAINER/RUN.log
 * says more than its link in /var/log/containers. Among others the longest says most.
 */
function isBetterName(a: Candidate, b: Candidate): boolean {
  return (Number(b.isLinked) - Number(a.isLinked) || a.path.length - b.path.length || byPath(b, a)) > 0;
}

const contains = (folder: string, path: string): boolean =>
  `${path}${sep}`.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** Only to compare with another. */
const realPathOf = (path: string): string => realpathSync.native(nativePath(path), 'latin1');

/** Whether a path that exists lies in one of some folders, once all links are followed. */
export function isUnder(roots: readonly string[], path: string): boolean {
  const real = realPathOf(path);
  return roots.some((root) => contains(realPathOf(root), real));
}

function refuse(listing: Listing, path: string, error: unknown): void {
  if (!isPlainlyNoLog(path)) listing.gaps.push({ kind: 'refusal', path, reason: reasonOf(error) });
}

function noteDeadLink(listing: Listing, link: string): void {
  // The link may have gone since it was listed, as it does with its container.
  const isThere = lstatSync(nativePath(link), { throwIfNoEntry: false }) !== undefined;
  const target = isThere ? nameFrom(readlinkSync(nativePath(link), 'buffer')) : link;
  if (!hasTarget(listing.path, link, target, (path) => statsOf(path) !== undefined))
    listing.gaps.push({ kind: 'damage', path: link, reason: DEAD_LINK });
}

/** Adds the regular files of some folders, links followed. A file that has several names among them is listed once. */
async function listFolders(listings: readonly Listing[], { signal, roots }: ListOptions): Promise<void> {
  const chosen = new Map<string, Candidate>();
  const entered = new Set<string>();
  const links: { path: string; listing: Listing }[] = [];

  function offer(path: string, { dev, ino, size }: BigIntStats, listing: Listing, isLinked: boolean): void {
    // Some network file systems number no file.
    const identity = ino === 0n ? realPathOf(path) : `${dev} ${ino}`;
    const [candidate, rival] = [{ path, bytes: Number(size), listing, isLinked }, chosen.get(identity)];
    const [winner, loser] = !rival || isBetterName(candidate, rival) ? [candidate, rival] : [rival, candidate];
    chosen.set(identity, winner);
    if (loser) loser.listing.repeated++;
  }

  async function enter(folder: string, listing: Listing, isLinked: boolean): Promise<void> {
    const refused = (path: string, error: unknown): void => refuse(listing, path, error);
    for await (const path of walk(folder, refused, (link) => links.push({ path: link, listing }))) {
      signal?.throwIfAborted();
      try {
        offer(path, statSync(nativePath(path), { bigint: true }), listing, isLinked);
      } catch (error) {
        refused(path, error);
      }
    }
  }

  /** @returns Whether it leads to a folder that is still to be entered. */
  function follow(link: string, listing: Listing): boolean {
    try {
      const stats = statSync(nativePath(link), { bigint: true });
      if (roots && !isUnder(roots, link)) {
        refuse(listing, link, LEADS_OUT);
        return false;
      }
      if (stats.isFile()) offer(link, stats, listing, true);
      if (!stats.isDirectory()) return false;
      const target = realPathOf(link);
      // A link to a folder above itself is a loop, and would bring in all that lies beside it.
      const isNew =
        !contains(target, realPathOf(dirname(link))) && ![...entered].some((done) => contains(done, target));
      if (isNew) entered.add(target);
      return isNew;
    } catch (error) {
      if (error instanceof Error && 'code' in error && error.code === 'EACCES') refuse(listing, link, error);
      else if (isNamedAsLog(link)) noteDeadLink(listing, link);
      return false;
    }
  }

  for (const listing of listings.toSorted(byPath)) {
    entered.add(realPathOf(listing.path));
    await enter(listing.path, listing, false);
  }
  // Entering a folder adds its links to this list.
  for (const { path, listing } of links) if (follow(path, listing)) await enter(path, listing, true);
  for (const { path, bytes, listing } of [...chosen.values()].sort(byPath)) {
    if (bytes === 0) listing.empty++;
    else listing.files.push({ file: path, member: undefined, bytes, isNamed: false });
  }
}

/** In the order of the paths. A path that is no folder is its own only file, even where there is none to read. */
export async function listPaths(paths: readonly string[], options: ListOptions = {}): Promise<Listing[]> {
  const listings = paths.map((path): Listing => {
    const place = placeOf(path);
    const stats = statsOf(place.file);
    const isFolder = stats?.isDirectory() === true;
    const files = isFolder ? [] : [{ ...place, bytes: stats?.isFile() ? stats.size : null, isNamed: true }];
    return { path, isFolder, files, gaps: [], empty: 0, repeated: 0 };
  });
  const folders = listings.filter(({ isFolder }) => isFolder);
  await listFolders(folders, options);
  return listings;
}

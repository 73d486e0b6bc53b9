import { type BigIntStats, realpathSync, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { compareText } from '../core/state/sorted';
import { reasonOf } from './unreadable-file';
import { walk } from './walk';

interface FolderFile {
  readonly path: string;
  /** A file of none must not be read: a link may lead into /proc, where files have no size and to read one can block. */
  readonly bytes: number;
}

export interface Listing {
  /** In the order of `byPath`. */
  readonly files: FolderFile[];
  readonly unreadable: { readonly path: string; readonly reason: string }[];
  /** Files that are read under another name. */
  repeated: number;
  brokenLinks: number;
}

interface Candidate extends FolderFile {
  readonly listing: Listing;
  readonly isLinked: boolean;
}

/** A folder's files stay together, as in a walk by name. */
export function byPath({ path: a }: { readonly path: string }, { path: b }: { readonly path: string }): number {
  return compareText(a.replaceAll(/[\\/]/g, '\0'), b.replaceAll(/[\\/]/g, '\0'));
}

/**
 * A file's own path comes first: an archive of the folder has no other, and /var/log/pods/NS_POD_UID/CONTAINER/RUN.log
 * says more than its link in /var/log/containers. Among others the longest says most.
 */
function saysMore(a: Candidate, b: Candidate): boolean {
  return (Number(b.isLinked) - Number(a.isLinked) || a.path.length - b.path.length || byPath(b, a)) > 0;
}

const holds = (folder: string, path: string): boolean =>
  `${path}${sep}`.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** The regular files of some folders, links followed. A file that has several names among them is listed once. */
export async function listFolders(folders: readonly string[], signal?: AbortSignal): Promise<Map<string, Listing>> {
  const listings = new Map<string, Listing>();
  const chosen = new Map<string, Candidate>();
  const entered = new Set<string>();
  const links: { path: string; listing: Listing }[] = [];

  function offer(path: string, { dev, ino, size }: BigIntStats, listing: Listing, isLinked: boolean): void {
    // Some network file systems number no file.
    const identity = ino === 0n ? realpathSync.native(path) : `${dev} ${ino}`;
    const [candidate, rival] = [{ path, bytes: Number(size), listing, isLinked }, chosen.get(identity)];
    const [winner, loser] = !rival || saysMore(candidate, rival) ? [candidate, rival] : [rival, candidate];
    chosen.set(identity, winner);
    if (loser) loser.listing.repeated++;
  }

  async function enter(folder: string, listing: Listing, isLinked: boolean): Promise<void> {
    const refused = (path: string, error: unknown): unknown =>
      listing.unreadable.push({ path, reason: reasonOf(error) });
    for await (const path of walk(folder, refused, (link) => links.push({ path: link, listing }))) {
      signal?.throwIfAborted();
      try {
        offer(path, statSync(path, { bigint: true }), listing, isLinked);
      } catch (error) {
        refused(path, error);
      }
    }
  }

  /** @returns Whether it leads to a folder that is still to be entered. */
  function follow(link: string, listing: Listing): boolean {
    try {
      const stats = statSync(link, { bigint: true });
      if (stats.isFile()) offer(link, stats, listing, true);
      if (!stats.isDirectory()) return false;
      const target = realpathSync.native(link);
      // A link to a folder above itself is a loop, and would bring in all that lies beside it.
      const isNew =
        !holds(target, realpathSync.native(dirname(link))) && ![...entered].some((done) => holds(done, target));
      if (isNew) entered.add(target);
      return isNew;
    } catch (error) {
      if (error instanceof Error && 'code' in error && error.code === 'EACCES')
        listing.unreadable.push({ path: link, reason: reasonOf(error) });
      else listing.brokenLinks++;
      return false;
    }
  }

  for (const folder of [...new Set(folders)].sort()) {
    const listing: Listing = { files: [], unreadable: [], repeated: 0, brokenLinks: 0 };
    listings.set(folder, listing);
    entered.add(realpathSync.native(folder));
    await enter(folder, listing, false);
  }
  // Entering a folder adds its links to this list.
  for (const { path, listing } of links) if (follow(path, listing)) await enter(path, listing, true);
  for (const { path, bytes, listing } of [...chosen.values()].sort(byPath)) listing.files.push({ path, bytes });
  return listings;
}

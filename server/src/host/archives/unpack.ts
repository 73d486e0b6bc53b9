import { dirname, join } from 'node:path';
import { isNamedAsLog } from '../../domains/file-names';
import { type Chunks, watched } from '../chunks';
import { UnreadableFile } from '../unreadable-file';
import { decompress } from './decompress';
import { type ArchiveLimits, type Layer, LimitCounter, type Unread } from './packing';
import { membersOfTar } from './tar';
import { membersOfZip } from './zip';

export interface UnpackOptions {
  /** Only this member, or those in this folder of the archive, by its whole path. */
  readonly only?: string | undefined;
  readonly limits?: ArchiveLimits | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Once for a file, and then not for what is packed in it. */
  onDamage(path: string, sentence: string): void;
  /** Of each member that is no folder and is not handed over. */
  onUnread?(path: string, why: Unread): void;
  /** Of bytes as they are stored. It may throw to stop the reading. */
  readonly onRead?: ((bytes: number) => void) | undefined;
}

/** A file with no packing left. Its chunks can be read until the next one is asked for. */
export interface Unpacked {
  readonly path: string;
  readonly head: Uint8Array;
  readonly chunks: Chunks;
  /** To be asked after its last chunk. */
  isDamaged(): boolean;
}

const isInFolder = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

/** `./a/b`, `/a/b` and `../a/b` are all `a/b`, so that no member passes for a file outside its archive. */
function tidy(name: string): string {
  const parts = name.split('/').filter((part) => part !== '' && part !== '.' && part !== '..');
  return parts.join('/') || 'unnamed';
}

export const DEAD_LINK = 'It is a link to a log that is not there.';

/**
 * Whether what a link leads to is in the bundle at `root`. A bundle copies part of a machine's tree into some folder of
 * its own, so an absolute target is looked for under each folder above the link.
 */
export function hasTarget(root: string, link: string, target: string, exists: (path: string) => boolean): boolean {
  if (!target.startsWith('/')) return exists(join(dirname(link), target));
  const top = join(root, '.');
  for (let folder = dirname(link); ; folder = dirname(folder)) {
    if (exists(join(folder, target))) return true;
    if (join(folder, '.') === top || folder === dirname(folder)) return false;
  }
}

/**
 * The file itself if it is only compressed, and otherwise each regular file in it, as `ARCHIVE/MEMBER`, however deep.
 * A link is never followed. Throws `PastLimit`, or `UnreadableFile` where there is no member by the name of `only`.
 */
export async function* unpack(path: string, stored: Chunks, options: UnpackOptions): AsyncIterable<Unpacked> {
  const { only, limits, signal, onRead } = options;
  const counter = new LimitCounter(limits);
  const damaged = new Set<string>();
  let faults = 0;
  let isFound = false;
  /** A zip is copied whole before any of it is unpacked, so its bytes count as read only when their member is. */
  let copiedBytes: number | undefined;
  function onZipRead(bytes: number): void {
    if (!copiedBytes) return;
    onRead?.(Math.min(bytes, copiedBytes));
    copiedBytes = Math.max(0, copiedBytes - bytes);
  }
  const isWanted = (name: string): boolean => only === undefined || isInFolder(name, only) || isInFolder(only, name);

  async function* filesOf(
    name: string,
    source: Chunks,
    outer: readonly string[],
    depth: number,
  ): AsyncIterable<Unpacked> {
    const nest = [...outer, name];
    const faultsBefore = faults;
    const onDamage = (sentence: string): void => {
      faults++;
      if (!nest.some((file) => damaged.has(file))) options.onDamage(name, sentence);
      damaged.add(name);
    };
    const layer: Layer = { counter, depth, onDamage, signal, onZipRead };
    const content = await decompress(source, layer);
    const chunks = watched(content.chunks, () => signal?.throwIfAborted());
    try {
      if (!content.archive) {
        if (only !== undefined && !isInFolder(name, only)) return;
        isFound = true;
        yield { path: name, head: content.head, chunks, isDamaged: () => faults > faultsBefore };
        return;
      }
      if (content.archive === 'zip' && outer.length === 0) copiedBytes = 0;
      const copies = new Map<string, number>();
      const held = new Set<string>();
      const links = new Map<string, string>();
      const members = content.archive === 'tar' ? membersOfTar(chunks, onDamage) : membersOfZip(chunks, layer);
      for await (const member of members) {
        signal?.throwIfAborted();
        counter.addMember();
        const given = `${name}/${tidy(member.name)}`;
        if (member.target === undefined) held.add(join(given));
        else if (isWanted(given) && isNamedAsLog(given)) links.set(given, member.target);
        if (member.unread && isWanted(given)) options.onUnread?.(given, member.unread);
        if (!member.chunks) continue;
        // `tar --append` gives several members one name.
        const copy = (copies.get(given) ?? 0) + 1;
        copies.set(given, copy);
        const inner = copy === 1 ? given : `${given}~${copy}`;
        if (isWanted(inner)) yield* filesOf(inner, member.chunks, nest, content.depth);
      }
      // A link to another link is judged by that one.
      for (const link of links.keys()) held.add(join(link));
      for (const [link, target] of links)
        if (!hasTarget(name, link, target, (inner) => held.has(inner))) options.onDamage(link, DEAD_LINK);
    } finally {
      await content.chunks.return?.();
    }
  }

  const counted = watched(stored, (bytes) => {
    counter.addStored(bytes);
    if (copiedBytes === undefined) onRead?.(bytes);
    else copiedBytes += bytes;
  });
  yield* filesOf(path, counted, [], 0);
  onZipRead(Number.POSITIVE_INFINITY);
  if (only !== undefined && !isFound) throw new UnreadableFile(only, 'the archive holds no such file');
}

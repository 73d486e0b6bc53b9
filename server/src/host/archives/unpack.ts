import { type Chunks, watched } from '../chunks';
import { UnreadableFile } from '../unreadable-file';
import { Allowance, type ArchiveLimits } from './allowance';
import { decompress, type Layer } from './decompress';
import { membersOfTar } from './tar';
import { membersOfZip } from './zip';

export interface UnpackOptions {
  /** Only this member, or those in this folder of the archive, by its whole path. */
  readonly only?: string | undefined;
  readonly limits?: ArchiveLimits | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Once for a file, and then not for what is packed in it. */
  onDamage(path: string, sentence: string): void;
  onArchive?(path: string): void;
}

/** A file with no packing left. Its chunks can be read until the next one is asked for. */
export interface Unpacked {
  readonly path: string;
  readonly head: Uint8Array;
  readonly chunks: Chunks;
}

const isInFolder = (path: string, folder: string): boolean => path === folder || path.startsWith(`${folder}/`);

/** `./a/b`, `/a/b` and `../a/b` are all `a/b`, so that no member passes for a file outside its archive. */
function tidy(name: string): string {
  const parts = name.split('/').filter((part) => part !== '' && part !== '.' && part !== '..');
  return parts.join('/') || 'unnamed';
}

/**
 * The file itself if it is only compressed, and otherwise each regular file in it, as `ARCHIVE/MEMBER`, however deep.
 * A link is never followed. Throws `PastLimit`, or `UnreadableFile` where there is no member by the name of `only`.
 */
export async function* unpack(path: string, stored: Chunks, options: UnpackOptions): AsyncIterable<Unpacked> {
  const { only, limits, signal } = options;
  const allowance = new Allowance(limits);
  const damaged = new Set<string>();
  let isFound = false;

  async function* filesOf(
    name: string,
    source: Chunks,
    outer: readonly string[],
    depth: number,
  ): AsyncIterable<Unpacked> {
    const nest = [...outer, name];
    const onDamage = (sentence: string): void => {
      if (!nest.some((file) => damaged.has(file))) options.onDamage(name, sentence);
      damaged.add(name);
    };
    const layer: Layer = { allowance, depth, onDamage, signal };
    const content = await decompress(source, layer);
    const chunks = watched(content.chunks, () => signal?.throwIfAborted());
    try {
      if (!content.archive) {
        if (only !== undefined && !isInFolder(name, only)) return;
        isFound = true;
        yield { path: name, head: content.head, chunks };
        return;
      }
      options.onArchive?.(name);
      const copies = new Map<string, number>();
      const members = content.archive === 'tar' ? membersOfTar(chunks, onDamage) : membersOfZip(chunks, layer);
      for await (const member of members) {
        signal?.throwIfAborted();
        allowance.addMember();
        if (!member.chunks) continue;
        // `tar --append` gives several members one name.
        const given = `${name}/${tidy(member.name)}`;
        const copy = (copies.get(given) ?? 0) + 1;
        copies.set(given, copy);
        const inner = copy === 1 ? given : `${given}~${copy}`;
        if (only === undefined || isInFolder(inner, only) || isInFolder(only, inner))
          yield* filesOf(inner, member.chunks, nest, content.depth);
      }
    } finally {
      await content.chunks.return?.();
    }
  }

  const counted = watched(stored, (bytes) => allowance.addStored(bytes));
  yield* filesOf(path, counted, [], 0);
  if (only !== undefined && !isFound) throw new UnreadableFile(only, 'the archive holds no such file');
}

import { isBinary } from './archives/packing';
import { unpack } from './archives/unpack';
import type { Chunks } from './chunks';
import type { FileBytes } from './file-bytes';
import { listFolders } from './folders';
import type { Gap } from './read-paths';
import { openStored, type Place, placeOf, statsOf, storedChunks } from './stored';
import { refusalOrThrow } from './unreadable-file';
import { isSkipped } from './walk';

export interface TextReader {
  read(path: string, chunks: Chunks): Promise<void>;
  /** As in `Reading`. */
  onGap(kind: 'damage' | 'refusal', gap: Gap): void;
}

async function readStored(place: Place, isNamed: boolean, reader: TextReader): Promise<void> {
  const wanted = place.member ?? place.file;
  const onDamage = (path: string, reason: string): void => reader.onGap('damage', { path, reason });
  let file: FileBytes | undefined;
  try {
    file = openStored(place.file);
    const stored = storedChunks(file, () => {});
    for await (const { path, head, chunks } of unpack(place.file, stored, { only: place.member, onDamage })) {
      const isText = !isBinary(head) && !isSkipped(path, wanted);
      if (isText || (isNamed && path === wanted)) await reader.read(path, chunks);
    }
  } catch (error) {
    reader.onGap('refusal', { path: wanted, reason: refusalOrThrow(error) });
  } finally {
    file?.close();
  }
}

/** Hands over the text of files, and of those in folders and archives, one after another and as it arrives. */
export async function readTexts(paths: readonly string[], reader: TextReader): Promise<void> {
  const folders = paths.filter((path) => statsOf(path)?.isDirectory());
  const listings = await listFolders(folders);
  for (const path of paths) {
    const listing = listings.get(path);
    if (!listing) await readStored(placeOf(path), true, reader);
    for (const gap of listing?.unreadable ?? []) reader.onGap('refusal', gap);
    for (const { path: file, bytes } of listing?.files ?? [])
      if (bytes > 0) await readStored({ file, member: undefined }, false, reader);
  }
}

// From a file on disk to the texts in it: itself, or the members of an archive.

import { isNamedAsLog, isPlainlyNoLog } from '../domains/file-names';
import type { Gap } from '../features/incident/gaps';
import { type ArchiveLimits, isBinary, packingOf } from './archives/packing';
import { unpack } from './archives/unpack';
import { type Chunks, HEAD_BYTES } from './chunks';
import type { FileBytes } from './file-bytes';
import { type ListOptions, listPaths, SKIPPED_FOLDERS } from './list-paths';
import { openStored, type StoredFile, storedChunks, watchTruncation } from './stored';
import { refusalOrThrow } from './unreadable-file';

export interface TextReader extends ListOptions {
  readonly limits?: ArchiveLimits | undefined;
  /** `isNamed`: by the user. Such a file is handed over even if it is binary or empty. `plain`: the file, if it is the text itself. */
  read(path: string, chunks: Chunks, isNamed: boolean, plain: FileBytes | undefined): Promise<void>;
  onGap(gap: Gap): void;
  /** A binary or empty file that is passed over. */
  onSkip?(path: string): void;
  /** Of bytes as they are stored. It may throw to stop the reading. */
  onRead?(bytes: number): void;
}

const NOT_TEXT = 'It is named as a log, but is binary.';
const TRUNCATED = 'It was truncated while it was being read.';

/** Whether a member of an archive lies in a folder that a walk from `root` would skip. */
function isInSkippedFolder(member: string, root: string): boolean {
  const folders = member.slice(root.length).split('/').slice(0, -1);
  return folders.some((folder) => SKIPPED_FOLDERS.includes(folder));
}

export async function readStored(stored: StoredFile, reader: TextReader): Promise<void> {
  const { limits, signal, onRead } = reader;
  const wanted = stored.member ?? stored.file;
  const isNamed = (path: string): boolean => stored.isNamed && path === wanted;
  const report = (gap: Gap): void => {
    if (isNamed(gap.path) || !(isPlainlyNoLog(gap.path) || isInSkippedFolder(gap.path, wanted))) reader.onGap(gap);
  };
  const onDamage = (path: string, reason: string): void => report({ kind: 'damage', path, reason });
  let file: FileBytes | undefined;
  try {
    file = openStored(stored.file);
    const wasTruncated = watchTruncation(file, stored.bytes);
    const bytes = storedChunks(file, () => signal?.throwIfAborted());
    const plain = file && stored.bytes !== null && !packingOf(file.read(0, HEAD_BYTES)) ? file : undefined;
    const options = { only: stored.member, limits, signal, onDamage, onRead };
    for await (const { path, head, chunks } of unpack(stored.file, bytes, options)) {
      if (isInSkippedFolder(path, wanted)) continue;
      if (isNamed(path) || (head.length > 0 && !isBinary(head))) await reader.read(path, chunks, isNamed(path), plain);
      else if (head.length > 0 && isNamedAsLog(path)) onDamage(path, NOT_TEXT);
      else reader.onSkip?.(path);
    }
    if (wasTruncated()) onDamage(wanted, TRUNCATED);
  } catch (error) {
    report({ kind: 'refusal', path: wanted, reason: refusalOrThrow(error) });
  } finally {
    file?.close();
  }
}

/** Hands over the text of files, and of those in folders and archives, one after another and as it arrives. */
export async function readTexts(paths: readonly string[], reader: TextReader): Promise<void> {
  for (const { files, gaps } of await listPaths(paths, reader)) {
    for (const gap of gaps) reader.onGap(gap);
    for (const file of files) await readStored(file, reader);
  }
}

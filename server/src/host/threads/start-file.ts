// Turns a file on disk, or a pipe, into tasks for the threads: itself, or each member that it holds.

import { type ArchiveLimits, isLoneFile } from '../archives/packing';
import { type Chunks, HEAD_BYTES } from '../chunks';
import { FileBytes } from '../file-bytes';
import { byPath } from '../list-paths';
import { readStored } from '../read-texts';
import { openStored, type StoredFile } from '../stored';
import { isRefusal } from '../unreadable-file';
import type { Pool } from './pool';
import { analyseText, type FileReading, type TaskOptions } from './task';

/** A larger member waits for its thread in a temporary file. */
const MEMBER_BYTES_IN_MEMORY = 8e6;

export interface StartOptions extends TaskOptions {
  readonly limits?: ArchiveLimits | undefined;
  readonly signal: AbortSignal;
  /** Of bytes as they are stored. */
  onRead(bytes: number): void;
}

/** Work that the threads have been given. In an object, so that to await its start is not to await its end. */
export interface Started {
  readonly readings: Promise<FileReading[]>;
}

/** A rejection is heard when its turn comes, and must not count as unhandled until then. */
function started(readings: Promise<FileReading[]>): Started {
  readings.catch(() => {});
  return { readings };
}

/** Whether any thread can read it alone. Of a file that cannot be opened, `readStored` will say why. */
function isLone({ file: path, member, bytes }: StoredFile): boolean {
  let file: FileBytes | undefined;
  try {
    file = member === undefined && bytes !== null ? openStored(path) : undefined;
    return file !== undefined && isLoneFile(file.read(0, HEAD_BYTES));
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  } finally {
    file?.close();
  }
}

async function startMember(pool: Pool, path: string, chunks: Chunks): Promise<Started> {
  const held: Uint8Array[] = [];
  let spool: FileBytes | undefined;
  let bytes = 0;
  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      held.push(Buffer.from(chunk));
      if (bytes <= MEMBER_BYTES_IN_MEMORY) continue;
      spool ??= FileBytes.spool();
      for (const piece of held.splice(0)) spool.append(piece);
    }
    await pool.room();
  } catch (error) {
    spool?.close();
    throw error;
  }
  const text = spool ? { descriptor: spool.descriptor } : Buffer.concat(held);
  return started(pool.run({ path, text, bytes, isNamed: false }, () => {}).finally(() => spool?.close()));
}

/** Its readings come in order of path. */
export async function startFile(pool: Pool, stored: StoredFile, options: StartOptions): Promise<Started> {
  const { limits, signal, onRead } = options;
  const { file, member, bytes, isNamed } = stored;
  await pool.room();
  if (isLone(stored)) return started(pool.run({ path: file, text: undefined, bytes: bytes ?? 0, isNamed }, onRead));
  const readings: (FileReading | Promise<FileReading[]>)[] = [];
  await readStored(stored, {
    limits,
    signal,
    onRead,
    async read(path, chunks) {
      if (path === (member ?? file)) readings.push(await analyseText({ path, isNamed }, chunks, options));
      else readings.push((await startMember(pool, path, chunks)).readings);
    },
    onGap: (gap) => readings.push(gap),
    onSkip: (path) => readings.push({ kind: 'skipped', path }),
  });
  return started(Promise.all(readings).then((all) => all.flat().sort(byPath)));
}

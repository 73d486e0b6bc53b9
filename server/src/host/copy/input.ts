// Reads all that a path holds, for a copy of it. Unlike a check, it passes over nothing without saying so.

import { basename, relative, sep } from 'node:path';
import type { Log } from '../../analysis/log';
import { Pass } from '../../analysis/pass';
import { decode, sniffEncoding } from '../../core/text/encoding';
import { isBinary, type Unread } from '../archives/packing';
import { type Unpacked, unpack } from '../archives/unpack';
import type { FileBytes, Spool } from '../file-bytes';
import { walk } from '../list-paths';
import { WITHOUT_RULES } from '../log-file';
import { openStored, placeOf, STANDARD_INPUT, statsOf, storedChunks } from '../stored';
import { explained, refusalOrThrow } from '../unreadable-file';

export interface LeftOut {
  /** Within the input. */
  readonly path: string;
  readonly why: Unread | 'binary' | 'unreadable' | 'too large' | 'skipped folder' | 'map';
  readonly detail?: string | undefined;
}

export interface InputReader {
  readonly signal?: AbortSignal | undefined;
  /** Holds the texts from now on, so that a file that changes cannot put other text under the masks. */
  readonly spool: Spool;
  /** The table of aliases is never copied, even from among the input. */
  isMap(file: string): boolean;
  onLog(name: string, log: Log): Promise<void>;
  onLeftOut(leftOut: LeftOut): void;
  onProgress(bytesRead: number, bytesInAll: number | null): void;
}

/** A raw key need not hold a NUL. Of random bytes, about half are no text. */
const MOST_NOT_TEXT = 0.25;

function isText(head: Uint8Array): boolean {
  const text = decode(Buffer.from(head), sniffEncoding(head).encoding);
  return !isBinary(head) && (text.match(/[\ufffd\x01-\x08\x0e-\x1a]/g)?.length ?? 0) <= text.length * MOST_NOT_TEXT;
}

async function readText(name: string, { head, chunks, isDamaged }: Unpacked, reader: InputReader): Promise<void> {
  const { spool } = reader;
  if (!isText(head)) return reader.onLeftOut({ path: name, why: 'binary' });
  const [pass, start] = [new Pass(WITHOUT_RULES), spool.length];
  for await (const chunk of chunks) {
    pass.push(chunk);
    spool.append(chunk);
  }
  // A cut can take the words that give a secret away.
  if (isDamaged()) return reader.onLeftOut({ path: name, why: 'damaged' });
  await reader.onLog(name, pass.log({ read: (from, to) => spool.read(start + from, start + to) }));
}

/** Links are not followed: one may lead to any file of this machine. */
export async function readInput(path: string, reader: InputReader): Promise<void> {
  const { file: root, member } = placeOf(path);
  const isFolder = statsOf(root)?.isDirectory() === true;
  const top = member ?? root;
  const nameOf = (inner: string): string =>
    relative(top, inner).split(sep).join('/') || (top === STANDARD_INPUT ? 'log' : basename(top));
  const leaveOut = (inner: string, why: LeftOut['why'], detail?: string): void =>
    reader.onLeftOut({ path: nameOf(inner), why, detail });
  const refuse = (inner: string, error: unknown): void => {
    // Without room for the texts, every later file would fail too.
    if (inner === root || (error instanceof Error && 'syscall' in error && error.syscall === 'write'))
      throw explained(path, error);
    leaveOut(inner, 'unreadable', refusalOrThrow(error));
  };
  const files = isFolder ? [] : [root];
  if (isFolder)
    for await (const file of walk(root, refuse, (link) => leaveOut(link, 'link'), leaveOut)) files.push(file);
  const sizes = files.map((file) => statsOf(file)?.size ?? 0);
  const bytesInAll = sizes.reduce((sum, size) => sum + size, 0) || null;
  let bytesRead = 0;
  for (const file of files) {
    if (reader.isMap(file)) {
      leaveOut(file, 'map');
      continue;
    }
    let stored: FileBytes | undefined;
    try {
      stored = openStored(file);
      const texts = unpack(
        file,
        storedChunks(stored, () => reader.signal?.throwIfAborted()),
        {
          only: member,
          signal: reader.signal,
          onDamage: (inner, sentence) => leaveOut(inner, 'damaged', sentence),
          onUnread: leaveOut,
          onRead(bytes) {
            bytesRead += bytes;
            reader.onProgress(bytesRead, bytesInAll);
          },
        },
      );
      for await (const text of texts) await readText(nameOf(text.path), text, reader);
    } catch (error) {
      refuse(file, error);
    } finally {
      stored?.close();
    }
  }
}

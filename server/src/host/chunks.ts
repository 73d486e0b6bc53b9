import { readSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';

export type Chunks = AsyncIterable<Uint8Array>;

export const CHUNK_BYTES = 256 * 1024;
/** Enough to tell what a file holds. */
export const HEAD_BYTES = 4096;

/** Part of a regular file, with a turn of the event loop after each chunk. Each chunk overwrites the last. */
export async function* chunksOfFile(descriptor: number, start: number, end = Number.POSITIVE_INFINITY): Chunks {
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - start));
  for (let at = start; at < end; await nextTurn()) {
    const length = readSync(descriptor, buffer, 0, Math.min(buffer.length, end - at), at);
    if (length === 0) return;
    at += length;
    yield buffer.subarray(0, length);
  }
}

/** Bytes in memory, with a turn of the event loop after each chunk. */
export async function* chunksOfBytes(bytes: Uint8Array): Chunks {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES, await nextTurn()) yield bytes.subarray(at, at + CHUNK_BYTES);
}

/** For a reader that keeps a chunk after it has asked for the next. */
export async function* copied(chunks: Chunks): Chunks {
  for await (const chunk of chunks) yield Buffer.from(chunk);
}

/** The same chunks. `see` is told of each first, and may throw. */
export async function* watched(chunks: Chunks, see: (bytes: number) => void): Chunks {
  for await (const chunk of chunks) {
    see(chunk.length);
    yield chunk;
  }
}

/** The first bytes, and all the chunks still to be read. To leave them, even unread, ends their source. */
export async function peek(source: Chunks): Promise<{ head: Buffer; chunks: AsyncIterableIterator<Uint8Array> }> {
  const rest = source[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  let length = 0;
  while (length < HEAD_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    length += next.value.length;
    taken.push(length < HEAD_BYTES ? Buffer.from(next.value) : next.value);
  }
  const head = Buffer.concat(taken, Math.min(length, HEAD_BYTES));
  const chunks: AsyncIterableIterator<Uint8Array> = {
    [Symbol.asyncIterator]: () => chunks,
    next: async () => {
      const value = taken.shift();
      return value ? { value } : rest.next();
    },
    return: async () => (await rest.return?.()) ?? { done: true, value: undefined },
  };
  return { head, chunks };
}

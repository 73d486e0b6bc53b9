import { readSync } from 'node:fs';
import { setImmediate as nextTurn, setTimeout as wait } from 'node:timers/promises';

export type Chunks = AsyncIterable<Uint8Array>;

export const CHUNK_BYTES = 256 * 1024;
/** Enough to tell what a file holds. */
export const HEAD_BYTES = 4096;
const LINE_FEED = 0x0a;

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

/** The same chunks, and a null where the source first keeps its reader waiting this long. */
export async function* withFirstPause(chunks: Chunks, ms: number): AsyncIterable<Uint8Array | null> {
  const rest = chunks[Symbol.asyncIterator]();
  for (let hasPaused = false; ; ) {
    const coming = rest.next();
    if (!hasPaused && (await Promise.race([coming, wait(ms, null, { ref: false })])) === null) {
      hasPaused = true;
      yield null;
    }
    const next = await coming;
    if (next.done) return;
    yield next.value;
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
    // Whole lines without a NUL are text, and a pipe that is followed may bring no more for a long time.
    if (taken.length === 1 && next.value.at(-1) === LINE_FEED && !next.value.includes(0)) break;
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

import { on } from 'node:events';
import { readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';

const CHUNK_BYTES = 256 * 1024;

/** As much as damage inside gzip data can take from before it. */
const INFLATED_BYTES = 32 * 1024;
const TRAILER_BYTES = 8;

export function isGzip([first, second]: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

/** A regular file from an offset, with a turn of the event loop after each chunk. Each chunk overwrites the last. */
export async function* chunksOfFile(descriptor: number, start: number): AsyncIterable<Uint8Array> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let at = start; ; await nextTurn()) {
    const length = readSync(descriptor, buffer, 0, CHUNK_BYTES, at);
    if (length === 0) return;
    at += length;
    yield buffer.subarray(0, length);
  }
}

/** The chunks as they are, or what they hold if they are gzip. Of a damaged gzip, all that comes before the damage. */
export async function* inflated(
  chunks: AsyncIterable<Uint8Array>,
  note: (text: string) => void,
): AsyncIterable<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head = Buffer.concat([head, next.value]);
    if (head.length >= 2) break;
  }
  async function* all(): AsyncIterable<Uint8Array> {
    yield head;
    for await (const chunk of { [Symbol.asyncIterator]: () => iterator }) yield Buffer.from(chunk);
  }
  yield* isGzip(head) ? gunzip(all(), note) : all();
}

/** zlib drops the output of the step that fails. This keeps a bad checksum from taking good text with it. */
async function* withTrailersApart(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) yield* [chunk.subarray(0, -TRAILER_BYTES), chunk.subarray(-TRAILER_BYTES)];
}

async function* gunzip(chunks: AsyncIterable<Uint8Array>, note: (text: string) => void): AsyncIterable<Uint8Array> {
  const source = Readable.from(withTrailersApart(chunks), { highWaterMark: 1 });
  const inflater = source.pipe(createGunzip({ chunkSize: INFLATED_BYTES }));
  source.on('error', (error) => inflater.destroy(error));
  try {
    // Iterating the stream itself would drop what it has buffered when it fails.
    for await (const [chunk] of on(inflater, 'data', { close: ['end'], highWaterMark: 2 })) yield chunk;
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && String(error.code).startsWith('Z_'))) throw error;
    note(`The gzip data is ${error.code === 'Z_BUF_ERROR' ? 'cut short' : 'damaged'}; what came before that was read.`);
  } finally {
    source.destroy();
    inflater.destroy();
  }
}

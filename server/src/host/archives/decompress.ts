import { on } from 'node:events';
import { Readable } from 'node:stream';
import { createGunzip, type Gunzip, type InflateRaw } from 'node:zlib';
import { type Chunks, peek, watched } from '../chunks';
import { Spool } from '../file-bytes';
import { isRefusal } from '../unreadable-file';
import { DECODERS, type Decoder } from './decoders';
import { type ArchiveKind, damageOf, type Fault, isArchive, type Layer, packingOf, UnsupportedOption } from './packing';

/** As much as damage inside deflated data can take from before it. */
export const INFLATED_BYTES = 32 * 1024;
const TRAILER_BYTES = 8;

/** zlib drops the output of the step that fails. This keeps a bad checksum from taking good text with it. */
async function* withTrailersApart(chunks: Chunks): Chunks {
  for await (const chunk of chunks) {
    const copy = Buffer.from(chunk);
    yield* [copy.subarray(0, -TRAILER_BYTES), copy.subarray(-TRAILER_BYTES)];
  }
}

/** Of damaged data, all that comes before the damage. */
export async function* inflate(chunks: Chunks, inflater: Gunzip | InflateRaw, onFault: (fault: Fault) => void): Chunks {
  const source = Readable.from(withTrailersApart(chunks), { highWaterMark: 1 });
  source.on('error', (error) => inflater.destroy(error)).pipe(inflater);
  try {
    // Iterating the stream itself would drop what it has buffered when it fails.
    for await (const [chunk] of on(inflater, 'data', { close: ['end'], highWaterMark: 2 })) yield chunk;
  } catch (error) {
    if (!(error instanceof Error && 'code' in error && String(error.code).startsWith('Z_'))) throw error;
    onFault(error.code === 'Z_BUF_ERROR' ? 'cut short' : 'damaged');
  } finally {
    source.destroy();
    inflater.destroy();
  }
}

function gunzip(chunks: Chunks, onFault: (fault: Fault) => void): Chunks {
  return inflate(chunks, createGunzip({ chunkSize: INFLATED_BYTES }), onFault);
}

/** What is left of a file when all its compression is off. */
export interface Content {
  readonly archive: ArchiveKind | undefined;
  readonly head: Uint8Array;
  readonly chunks: AsyncIterableIterator<Uint8Array>;
  readonly depth: number;
}

/**
 * By way of a spool. The bzip2 and zstd decoders cannot be paused, and the xz decoder serves one stream at a
 * time, so an xz file inside another would wait for ever.
 */
async function* decoded(
  decode: Decoder,
  source: Content['chunks'],
  layer: Layer,
  onFault: (fault: Fault) => void,
): Chunks {
  const spool = new Spool();
  // What fails on either side of the decoder is no fault of the data.
  let failure: unknown;
  let fault: Fault = 'damaged';
  async function* input(): Chunks {
    try {
      yield* source;
      // The decoders read ahead, so a failure after the last chunk may lie anywhere.
      fault = 'cut short or damaged';
    } catch (error) {
      failure = error;
    }
  }
  const write = (chunk: Uint8Array): void => {
    try {
      layer.signal?.throwIfAborted();
      layer.counter.addExpanded(chunk.length);
      spool.append(chunk);
    } catch (error) {
      failure = error;
      throw error;
    }
  };
  try {
    await decode(input(), write).catch((error: unknown) => {
      if (isRefusal(error)) failure ??= error;
      if (!failure) onFault(error instanceof UnsupportedOption ? 'unsupported' : fault);
    });
    if (failure) throw failure;
    yield* spool.chunks();
  } finally {
    spool.close();
    await source.return?.();
  }
}

/** Takes off every compression. Of damaged data it gives what comes before the damage. Rejects with `PastLimit`. */
export async function decompress(source: Chunks, layer: Layer): Promise<Content> {
  let { head, chunks } = await peek(source);
  for (let depth = layer.depth; ; depth++) {
    const packing = packingOf(head);
    if (packing === undefined) return { archive: undefined, head, chunks, depth };
    try {
      layer.counter.checkLayers(depth + 1);
    } catch (error) {
      await chunks.return?.();
      throw error;
    }
    if (isArchive(packing)) return { archive: packing, head, chunks, depth: depth + 1 };
    const onFault = (fault: Fault): void => layer.onDamage(damageOf(packing, fault));
    const inner = await peek(
      packing === 'gzip' ? gunzip(chunks, onFault) : decoded(DECODERS[packing], chunks, layer, onFault),
    );
    // A gzipped log on its own has no limit: it is read as it comes, and cannot expand more than about 1,000 times.
    const isCounted = packing === 'gzip' && (depth > 0 || packingOf(inner.head) !== undefined);
    ({ head, chunks } = isCounted
      ? await peek(watched(inner.chunks, (bytes) => layer.counter.addExpanded(bytes)))
      : inner);
  }
}

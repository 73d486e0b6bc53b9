// Each library is loaded when a file first needs it. A decoder rejects when its data is bad.

import { type Chunks, copied } from '../chunks';
import { Spool } from '../file-bytes';
import { UnsupportedOption } from './packing';

export type Decoder = (chunks: Chunks, write: (chunk: Uint8Array) => void) => Promise<void>;

const XZ_HEADER = Buffer.from('\xfd7zXZ\0', 'latin1');
/** The footer of a stream, and its padding. */
const XZ_FOOTER = /YZ\0{0,60}$/;
const XZ_SEAM_BYTES = 72;
/** XZ Embedded's codes for a check or a filter that it lacks, and for a dictionary past its memory. */
const XZ_UNSUPPORTED = /error code [2346]$/;

/** The chunks, with a null where one xz stream ends and another starts, as after `xz >> FILE`. */
async function* withSeams(chunks: Chunks): AsyncGenerator<Uint8Array | null, void> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk]);
    for (let at = held.indexOf(XZ_HEADER); at >= 0; at = held.indexOf(XZ_HEADER, at + 1)) {
      if (!XZ_FOOTER.test(held.toString('latin1', Math.max(0, at - XZ_SEAM_BYTES), at))) continue;
      yield* [held.subarray(0, at), null];
      [held, at] = [held.subarray(at), 0];
    }
    if (held.length < 2 * XZ_SEAM_BYTES) continue;
    yield held.subarray(0, -XZ_SEAM_BYTES);
    held = held.subarray(-XZ_SEAM_BYTES);
  }
  yield held;
}

/** The library ends after one stream, without a word of those that follow. */
async function xz(chunks: Chunks, write: (chunk: Uint8Array) => void): Promise<void> {
  const { XzReadableStream } = await import('xz-decompress');
  const pieces = withSeams(chunks);
  async function* streamFrom(first: Uint8Array): Chunks {
    yield first;
    for (let next = await pieces.next(); next.value; next = await pieces.next()) yield next.value;
  }
  for await (const piece of pieces) {
    // Anything else is what pads the stream before.
    if (!piece || !XZ_HEADER.equals(piece.subarray(0, XZ_HEADER.length))) continue;
    try {
      for await (const chunk of new XzReadableStream(ReadableStream.from(streamFrom(piece)))) write(chunk);
    } catch (error) {
      throw error instanceof Error && XZ_UNSUPPORTED.test(error.message) ? new UnsupportedOption() : error;
    }
  }
}

async function bzip2(chunks: Chunks, write: (chunk: Uint8Array) => void): Promise<void> {
  const { default: unbzip2 } = await import('unbzip2-stream');
  // It does all its work within `write` and `end`, so that an error without a listener is thrown from them.
  const decoder = unbzip2().on('data', write);
  for await (const chunk of copied(chunks)) decoder.write(chunk);
  decoder.end();
}

export const DECODERS = { xz, zstd, bzip2 } satisfies Record<string, Decoder>;

// The library does not verify checksums, so each frame is found and hashed here. RFC 8878, section 3.1, has the layout.

const FRAME_MAGIC = 0xfd2fb528;
const [SINGLE_SEGMENT, HAS_CHECKSUM] = [0x20, 0x04];
const DICTIONARY_ID_BYTES = [0, 1, 2, 4];
const BLOCK_HEADER_BYTES = 3;
const RUN_LENGTH_BLOCK = 1;
/** The descriptor of a window of 2 GB, as from `zstd --long=31`. The library's arithmetic overflows there. */
const UNSUPPORTED_WINDOW = (31 - 10) << 3;

interface Frame {
  readonly end: number;
  /** The low 32 bits of the content's XXH64. */
  readonly checksum: number | undefined;
}

/** One that is cut short ends past the file. */
function frameAt(file: Spool, start: number): Frame {
  const numberAt = (at: number, bytes: number): number =>
    Buffer.concat([file.read(at, at + bytes)], bytes).readUIntLE(0, bytes);
  // A skippable frame. The library refuses anything else.
  if (numberAt(start, 4) !== FRAME_MAGIC) return { end: start + 8 + numberAt(start + 4, 4), checksum: undefined };
  const flags = numberAt(start + 4, 1);
  const windowBytes = flags & SINGLE_SEGMENT ? 0 : 1;
  if (windowBytes > 0 && numberAt(start + 5, 1) >= UNSUPPORTED_WINDOW) throw new UnsupportedOption();
  const sizeBytes = flags >> 6 === 0 ? 1 - windowBytes : 2 ** (flags >> 6);
  let at = start + 5 + windowBytes + (DICTIONARY_ID_BYTES[flags & 3] ?? 0) + sizeBytes;
  for (let isLast = false; !isLast && at <= file.length; ) {
    const header = numberAt(at, BLOCK_HEADER_BYTES);
    isLast = (header & 1) === 1;
    at += BLOCK_HEADER_BYTES + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
  }
  return flags & HAS_CHECKSUM ? { end: at + 4, checksum: numberAt(at, 4) } : { end: at, checksum: undefined };
}

async function zstd(chunks: Chunks, write: (chunk: Uint8Array) => void): Promise<void> {
  const [{ Decompress }, { default: xxhash }] = await Promise.all([import('fzstd'), import('xxhash-wasm')]);
  const { create64 } = await xxhash();
  const file = await Spool.of(chunks);
  try {
    for (let start = 0; start < file.length; ) {
      const { end, checksum } = frameAt(file, start);
      const hash = create64();
      const decoder = new Decompress((content) => {
        hash.update(content);
        write(content);
      });
      for await (const chunk of file.chunks(start, end)) decoder.push(chunk);
      decoder.push(new Uint8Array(), true);
      const isWhole = end <= file.length && (checksum === undefined || checksum === Number(hash.digest() % 2n ** 32n));
      if (!isWhole) throw new Error('A zstd frame does not match its length or its checksum.');
      start = end;
    }
  } finally {
    file.close();
  }
}

import { createInflateRaw } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { type Chunks, HEAD_BYTES, watched } from '../chunks';
import { Spool } from '../file-bytes';
import { INFLATED_BYTES, inflate } from './decompress';
import { damageOf, type Layer, type Member, packingOf } from './packing';

const [STORED, DEFLATED] = [0, 8];
/** bzip2, zstd and xz. Such a member's bytes are a whole compressed file, with a checksum of its own. */
const COMPRESSED_FILES = [12, 93, 95];
const MOST_TARGET_BYTES = 4096;
const [ENCRYPTED, SIZES_FOLLOW] = [0x1, 0x8];
const [FILE_TYPE, LINK] = [0o170000, 0o120000];
const HEADER = Buffer.from('PK\x03\x04', 'latin1');
const HEADER_BYTES = 30;
/** The checksum and sizes that follow a member which was written to a pipe. */
const DESCRIPTOR_BYTES = 24;

/** The header that stands before a member's bytes. */
interface LocalHeader {
  readonly name: string;
  readonly flags: number;
  readonly method: number;
  readonly start: number;
  readonly storedBytes: number;
}

function headerAt(file: Spool, at: number): LocalHeader | undefined {
  const header = Buffer.from(file.read(at, at + HEADER_BYTES));
  if (header.length < HEADER_BYTES || header.indexOf(HEADER) !== 0) return undefined;
  const nameEnd = at + HEADER_BYTES + header.readUInt16LE(26);
  return {
    name: Buffer.from(file.read(at + HEADER_BYTES, nameEnd)).toString(),
    flags: header.readUInt16LE(6),
    method: header.readUInt16LE(8),
    start: nameEnd + header.readUInt16LE(28),
    storedBytes: header.readUInt32LE(18),
  };
}

function refusalOf({ flags, method }: LocalHeader): string | undefined {
  if (flags & ENCRYPTED) return 'Its encrypted members were not read; unpack it with its password.';
  if (method !== STORED && method !== DEFLATED && !COMPRESSED_FILES.includes(method))
    return `Its members that are compressed by method ${method} were not read; unpack it first.`;
  return undefined;
}

const MEMBER_DAMAGED = 'The zip data is damaged; what could be read of each member was.';

async function* bytesOf(file: Spool, header: LocalHeader, entry: Entry, layer: Layer): Chunks {
  const { buf: crc32 } = await import('crc-32');
  const end = header.start + entry.compressedSize;
  const stored = watched(file.chunks(header.start, end), (bytes) => layer.onZipRead?.(bytes));
  const chunks =
    header.method === DEFLATED ? inflate(stored, createInflateRaw({ chunkSize: INFLATED_BYTES }), () => {}) : stored;
  const isCompressedFile = COMPRESSED_FILES.includes(header.method);
  if (isCompressedFile && !packingOf(file.read(header.start, header.start + HEAD_BYTES)))
    layer.onDamage(MEMBER_DAMAGED);
  let checksum = 0;
  for await (const chunk of chunks) {
    // Stored members count too, since many entries can point at the same bytes.
    layer.counter.addExpanded(chunk.length);
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (!isCompressedFile && checksum >>> 0 !== entry.crc32) layer.onDamage(MEMBER_DAMAGED);
}

/** A link's content is its target. Info-ZIP never compresses it. */
function targetOf(file: Spool, { start, method }: LocalHeader, { compressedSize }: Entry): string | undefined {
  if (method !== STORED) return undefined;
  return Buffer.from(file.read(start, start + Math.min(compressedSize, MOST_TARGET_BYTES))).toString();
}

async function directoryOf(file: Spool): Promise<ZipFile> {
  const yauzl = await import('yauzl');
  class Reader extends yauzl.RandomAccessReader {
    override read(
      buffer: Buffer,
      offset: number,
      length: number,
      at: number,
      done: (error: Error | null) => void,
    ): void {
      const bytes = file.read(at, at + length);
      buffer.set(bytes, offset);
      setImmediate(done, bytes.length < length ? new Error('The list of members is cut short.') : null);
    }
  }
  // Left to decode names, it would give up on the archive at the first that is absolute.
  const options = { lazyEntries: true, decodeStrings: false, validateEntrySizes: false };
  return yauzl.fromRandomAccessReaderPromise(new Reader(), file.length, options);
}

async function* listedMembers(file: Spool, directory: ZipFile, layer: Layer): AsyncIterable<Member> {
  const entries = directory.eachEntry();
  const next = (): Promise<IteratorResult<Entry> | undefined> => entries.next().catch(() => undefined);
  for (let step = await next(); !step?.done; step = await next()) {
    if (!step) return layer.onDamage(damageOf('zip', 'damaged'));
    const entry = step.value;
    const header = headerAt(file, entry.relativeOffsetOfLocalHeader);
    const refusal = header ? refusalOf(header) : MEMBER_DAMAGED;
    if (refusal) layer.onDamage(refusal);
    const name = entry.fileNameRaw.toString().replaceAll('\\', '/');
    if (name.endsWith('/')) yield { name, chunks: undefined };
    else if (!header || refusal)
      yield { name, chunks: undefined, unread: header && header.flags & ENCRYPTED ? 'encrypted' : 'damaged' };
    else if (((entry.externalFileAttributes >>> 16) & FILE_TYPE) === LINK)
      yield { name, chunks: undefined, unread: 'link', target: targetOf(file, header, entry) };
    else yield { name, chunks: bytesOf(file, header, entry, layer) };
  }
}

/** A zip lists its members at its end, and the library reads none without that list. Each has a header of its own too. */
async function* salvagedMembers(file: Spool, layer: Layer): AsyncIterable<Member> {
  layer.onDamage(damageOf('zip', 'cut short'));
  for (let header = headerAt(file, 0); header && !refusalOf(header); ) {
    const { name, flags, method, start, storedBytes } = header;
    const inflater = method === DEFLATED ? createInflateRaw({ chunkSize: INFLATED_BYTES }) : undefined;
    // Deflated data shows where it ends.
    const isSized = !(inflater && flags & SIZES_FOLLOW);
    const stored = file.chunks(start, isSized ? start + storedBytes : file.length);
    const chunks = watched(inflater ? inflate(stored, inflater, () => {}) : stored, (bytes) =>
      layer.counter.addExpanded(bytes),
    );
    const unread = chunks[Symbol.asyncIterator]();
    // A reader that leaves early must not end it, since only its last byte shows where the next header is.
    const kept = { [Symbol.asyncIterator]: () => ({ next: () => unread.next() }) };
    yield { name: name.replaceAll('\\', '/'), chunks: name.endsWith('/') ? undefined : kept };
    while (!(await unread.next()).done);
    const end = start + (isSized ? storedBytes : inflater.bytesWritten);
    const gap = Buffer.from(file.read(end, end + DESCRIPTOR_BYTES + HEADER.length)).indexOf(HEADER);
    header = gap < 0 ? undefined : headerAt(file, end + gap);
  }
}

/** By way of a spool, since a zip is read from its end. */
export async function* membersOfZip(chunks: Chunks, layer: Layer): AsyncIterable<Member> {
  const file = await Spool.of(chunks);
  try {
    const directory = await directoryOf(file).catch(() => undefined);
    yield* directory ? listedMembers(file, directory, layer) : salvagedMembers(file, layer);
  } finally {
    file.close();
  }
}

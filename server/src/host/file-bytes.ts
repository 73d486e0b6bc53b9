import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type ByteSource, MemoryBytes } from '../core/text/byte-source';
import { CHUNK_BYTES, type Chunks } from './chunks';

/** The bytes of an open file. It stays the same file when its name is given to another, as in rotation. */
export class FileBytes implements ByteSource {
  /** How much of it has been analysed, or of a temporary file, written. */
  length = 0;
  private closed = false;

  constructor(
    readonly descriptor: number,
    private readonly cleanUp: () => void = () => {},
  ) {}

  /** A temporary file that only this user can read. */
  static spool(): FileBytes {
    const folder = mkdtempSync(join(tmpdir(), 'infralog-'));
    const descriptor = openSync(join(folder, 'log'), 'wx+', 0o600);
    const remove = (): void => rmSync(folder, { recursive: true, force: true });
    // Elsewhere an open file outlives its name, and so goes away however the process ends.
    if (process.platform !== 'win32') remove();
    return new FileBytes(descriptor, remove);
  }

  append(chunk: Uint8Array): void {
    writeFileSync(this.descriptor, chunk);
    this.length += chunk.length;
  }

  /** Less, or nothing, where the file has shrunk or been closed since. */
  read(start: number, end: number): Uint8Array {
    const bytes = Buffer.allocUnsafe(this.closed ? 0 : Math.max(0, end - start));
    return bytes.subarray(0, bytes.length > 0 ? readSync(this.descriptor, bytes, 0, bytes.length, start) : 0);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    closeSync(this.descriptor);
    this.cleanUp();
  }
}

/** A bundle has thousands of files below this size, and a temporary file for each costs more than reading it. */
const MOST_IN_MEMORY = 1e6;

/** Holds text that cannot be read twice: a pipe, or what was packed. A long one goes to a temporary file. */
export class Spool implements ByteSource {
  private bytes: MemoryBytes | FileBytes = new MemoryBytes();

  /** With all of some chunks. */
  static async of(chunks: Chunks): Promise<Spool> {
    const spool = new Spool();
    try {
      for await (const chunk of chunks) spool.append(chunk);
      return spool;
    } catch (error) {
      spool.close();
      throw error;
    }
  }

  get length(): number {
    return this.bytes.length;
  }

  append(chunk: Uint8Array): void {
    const held = this.bytes;
    if (held instanceof MemoryBytes && held.length + chunk.length > MOST_IN_MEMORY) {
      this.bytes = FileBytes.spool();
      this.bytes.append(held.read(0, held.length));
    }
    // The next chunk may overwrite this one.
    this.bytes.append(this.bytes instanceof MemoryBytes ? Buffer.from(chunk) : chunk);
  }

  read(start: number, end: number): Uint8Array {
    return this.bytes.read(start, end);
  }

  /** With a turn of the event loop after each. A reader may keep them. */
  async *chunks(start: number = 0, end: number = this.length): Chunks {
    for (let at = start; at < Math.min(end, this.length); at += CHUNK_BYTES, await nextTurn())
      yield this.read(at, Math.min(end, at + CHUNK_BYTES));
  }

  close(): void {
    if (this.bytes instanceof FileBytes) this.bytes.close();
  }
}

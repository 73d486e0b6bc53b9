import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ByteSource } from '../core/text/byte-source';

/** The bytes of an open file. It stays the same file when its name is given to another, as in rotation. */
export class FileBytes implements ByteSource {
  /** How much of it has been analysed, or of a temporary file, written. */
  length = 0;
  private closed = false;

  constructor(
    readonly descriptor: number,
    private readonly cleanUp: () => void = () => {},
  ) {}

  /** A temporary file that only this user can read, for text that cannot be read twice: a pipe, or what was packed. */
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

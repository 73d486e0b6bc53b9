import { partitionPoint } from '../state/sorted';
/** The bytes that were fed to a pass, to read back from. They may be in memory or on disk. */
export interface ByteSource {
  read(start: number, end: number): Uint8Array;
}

/** Bytes held in memory, as the chunks they came in, so that appending copies nothing. */
export class MemoryBytes implements ByteSource {
  private readonly chunks: { readonly start: number; readonly bytes: Uint8Array }[] = [];
  private size = 0;

  get length(): number {
    return this.size;
  }

  append(bytes: Uint8Array): void {
    this.chunks.push({ start: this.size, bytes });
    this.size += bytes.length;
  }

  read(start: number, end: number): Uint8Array {
    const first = partitionPoint(this.chunks, (chunk) => chunk.start + chunk.bytes.length <= start);
    const after = partitionPoint(this.chunks, (chunk) => chunk.start < end);
    const parts = this.chunks
      .slice(first, after)
      .map((chunk) => chunk.bytes.subarray(Math.max(0, start - chunk.start), end - chunk.start));
    return Buffer.concat(parts);
  }
}

/** The bytes that were fed to a pass, to read back from. They may be in memory or on disk. */
export interface ByteSource {
  read(start: number, end: number): Uint8Array;
}

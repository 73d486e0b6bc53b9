// Each library is loaded when a file first needs it. A decoder rejects when its data is bad.

import type { Chunks } from '../chunks';
import { copied } from '../chunks';

export type Decoder = (chunks: Chunks, write: (chunk: Uint8Array) => void) => Promise<void>;

async function xz(chunks: Chunks, write: (chunk: Uint8Array) => void): Promise<void> {
  const { XzReadableStream } = await import('xz-decompress');
  for await (const chunk of new XzReadableStream(ReadableStream.from(copied(chunks)))) write(chunk);
}

async function zstd(chunks: Chunks, write: (chunk: Uint8Array) => void): Promise<void> {
  const { Decompress } = await import('fzstd');
  const decoder = new Decompress(write);
  for await (const chunk of copied(chunks)) decoder.push(chunk);
  decoder.push(new Uint8Array(), true);
}

async function bzip2(chunks: Chunks, write: (chunk: Uint8Array) => void): Promise<void> {
  const { default: unbzip2 } = await import('unbzip2-stream');
  // It does all its work within `write` and `end`, so that an error without a listener is thrown from them.
  const decoder = unbzip2().on('data', write);
  for await (const chunk of copied(chunks)) decoder.write(chunk);
  decoder.end();
}

export const DECODERS = { xz, zstd, bzip2 } satisfies Record<string, Decoder>;

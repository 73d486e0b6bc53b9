// Writes files to a new folder, .tar.gz or .zip.

import { createWriteStream, mkdirSync, openSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Chunks } from '../chunks';
import { FileBytes, Spool } from '../file-bytes';

export interface OutputFile {
  /** With `/` between its parts, none of which is `..`. */
  readonly name: string;
  readonly chunks: Chunks;
}

type Files = AsyncIterable<OutputFile>;

export function formatOf(output: string): 'folder' | 'tar.gz' | 'zip' | undefined {
  if (/\.(?:tar\.gz|tgz)$/i.test(output)) return 'tar.gz';
  if (/\.zip$/i.test(output)) return 'zip';
  return /\.(?:tar|gz|t?xz|t?bz2|zst|7z|rar)$/i.test(output) ? undefined : 'folder';
}

async function writeFolder(folder: string, files: Files): Promise<void> {
  for await (const { name, chunks } of files) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    const file = new FileBytes(openSync(path, 'wx'));
    try {
      for await (const chunk of chunks) file.append(chunk);
    } finally {
      file.close();
    }
  }
}

async function writeTar(descriptor: number, files: Files): Promise<void> {
  const archive = (await import('tar-stream')).pack();
  async function addAll(): Promise<void> {
    try {
      for await (const { name, chunks } of files) {
        // A header gives the size of what follows it.
        const spool = await Spool.of(chunks);
        await pipeline(spool.chunks(), archive.entry({ name, size: spool.length })).finally(() => spool.close());
      }
      archive.finalize();
    } catch (error) {
      archive.destroy();
      throw error;
    }
  }
  const written = pipeline(Readable.from(archive), createGzip(), createWriteStream('', { fd: descriptor }));
  const [adding, writing] = await Promise.allSettled([addAll(), written]);
  // A failure on one side also ends the other. The system's own says more.
  const failures = [adding, writing].flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
  if (failures.length > 0) throw failures.find((error) => 'syscall' in error) ?? failures[0];
}

async function writeZip(descriptor: number, files: Files): Promise<void> {
  const { Zip, ZipDeflate } = await import('fflate');
  const file = new FileBytes(descriptor);
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    file.append(chunk);
  });
  try {
    for await (const { name, chunks } of files) {
      const member = new ZipDeflate(name);
      archive.add(member);
      for await (const chunk of chunks) member.push(chunk);
      member.push(new Uint8Array(), true);
    }
    archive.end();
  } finally {
    file.close();
  }
}

/** It rejects if the output exists. Otherwise the output is removed again if anything fails, `finish` included. */
export async function writeOutput(output: string, files: Files, finish: () => void): Promise<void> {
  const format = formatOf(output);
  const descriptor = format === 'folder' ? void mkdirSync(output) : openSync(output, 'wx');
  const remove = (): void => rmSync(output, { recursive: true, force: true });
  // The language server exits at once when its editor is closed.
  process.once('exit', remove);
  try {
    if (descriptor === undefined) await writeFolder(output, files);
    else await (format === 'zip' ? writeZip : writeTar)(descriptor, files);
    finish();
  } catch (error) {
    remove();
    throw error;
  } finally {
    process.off('exit', remove);
  }
}

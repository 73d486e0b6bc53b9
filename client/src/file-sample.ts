// The extension runs where the workspace is, also over Remote, so a `file:` uri is a path here. VS Code's own
// `workspace.fs` can only read a file whole.
import { open, stat } from 'node:fs/promises';
import type { Uri } from 'vscode';
import { looksLikeLog } from '../../server/src/domains/sniff';

export const SAMPLE_SIZE = 256 * 1024;

/** Past this, VS Code keeps a document from extensions. */
const MOST_SYNCED_BYTES = 50 * 1024 * 1024;

// The first bytes of gzip, xz, bzip2, zstd and zip
const PACKED = /^(?:1f8b|fd377a58|425a683|28b52ffd|504b0304)/;

export async function readBytes(uri: Uri, start: number, length: number): Promise<Buffer> {
  const file = await open(uri.fsPath);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, start);
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Without the NULs that copytruncate leaves, which also makes UTF-16 legible. */
export function textOf(bytes: Buffer): string {
  return bytes.toString('utf8').replace(/\0+/g, '');
}

/**
 * How VS Code treats a file: as a `document`, as text too `large` to share with extensions, or as binary because it
 * is `packed` or `nul`-filled. Undefined for what is not a readable file.
 */
export async function fileKindOf(uri: Uri): Promise<'document' | 'large' | 'packed' | 'nul' | undefined> {
  const stats = uri.scheme === 'file' ? await stat(uri.fsPath).catch(() => undefined) : undefined;
  const head = stats?.isFile() ? await readBytes(uri, 0, 4).catch(() => undefined) : undefined;
  if (!stats || !head) return undefined;
  if (PACKED.test(head.toString('hex'))) return 'packed';
  if (head[0] === 0 && head[1] === 0) return 'nul';
  return stats.size > MOST_SYNCED_BYTES ? 'large' : 'document';
}

export async function fileHoldsLog(uri: Uri): Promise<boolean> {
  const { size } = await stat(uri.fsPath);
  const starts = [0, Math.floor(size / 2), Math.max(0, size - SAMPLE_SIZE)];
  const samples = await Promise.all(starts.map((start) => readBytes(uri, start, SAMPLE_SIZE)));
  return samples.some((sample) => looksLikeLog(textOf(sample)));
}

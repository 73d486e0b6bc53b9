import { createReadStream, fstatSync, openSync, type Stats, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { type Chunks, chunksOfFile } from './chunks';
import { FileBytes } from './file-bytes';

const STANDARD_INPUT = '-';

/** Where a path leads. */
export interface Place {
  /** On disk, or `-`. */
  readonly file: string;
  /** Where the path goes on inside that file: all of it, spelled `ARCHIVE/MEMBER`. */
  readonly member: string | undefined;
}

/** Undefined where there is nothing, or nothing that may be seen. Reading it will say what is wrong. */
export function statsOf(path: string): Stats | undefined {
  try {
    return path === STANDARD_INPUT ? undefined : statSync(path);
  } catch {
    return undefined;
  }
}

export function placeOf(path: string): Place {
  for (let file = path; file !== dirname(file); file = dirname(file)) {
    const stats = statsOf(file);
    if (!stats && file !== STANDARD_INPUT) continue;
    const inside = path.slice(file.length).split(sep).filter(Boolean).join('/');
    if (inside === '' || stats?.isDirectory()) break;
    return { file, member: `${file}/${inside}` };
  }
  return { file: path, member: undefined };
}

/** Undefined for standard input. */
export function openStored(path: string): FileBytes | undefined {
  return path === STANDARD_INPUT ? undefined : new FileBytes(openSync(path, 'r'));
}

/** The bytes of a file or a pipe as they are stored, from where its last reading ended. `check` may throw to stop it. */
export async function* storedChunks(
  file: FileBytes | undefined,
  check: () => void,
  onProgress?: (bytesRead: number, bytesInAll: number | null) => void,
): Chunks {
  const stats = file && fstatSync(file.descriptor);
  const size = stats?.isFile() ? stats.size : null;
  const pipe = (): Chunks => (file ? createReadStream('', { fd: file.descriptor, autoClose: false }) : process.stdin);
  let done = file?.length ?? 0;
  for await (const chunk of file && size !== null ? chunksOfFile(file.descriptor, done) : pipe()) {
    check();
    done += chunk.length;
    if (file) file.length = done;
    yield chunk;
    onProgress?.(done, size === null ? null : Math.max(size, done));
  }
}

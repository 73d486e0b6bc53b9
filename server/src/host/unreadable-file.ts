import { tmpdir } from 'node:os';
import { PastLimit } from './archives/packing';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENOSPC: 'no room for a temporary copy',
};

/** A clause that follows "cannot read FILE: ". */
export function reasonOf(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  // As in a container whose root is read-only. The error's code would blame the log.
  if ('syscall' in cause && cause.syscall === 'mkdtemp')
    return `no temporary file can be made in ${tmpdir()}; name another folder in TMPDIR`;
  return REASONS['code' in cause ? String(cause.code) : ''] ?? cause.message;
}

/** Its message is one line that names the file and the cause. */
export class UnreadableFile extends Error {
  /** The cause alone. */
  readonly reason: string;

  constructor(path: string, cause: unknown) {
    const reason = reasonOf(cause);
    super(`cannot read ${path}: ${reason}`, { cause });
    this.reason = reason;
  }
}

/** One log was wanted. `example` is a file in it. */
export class NotOneFile extends UnreadableFile {
  constructor(
    path: string,
    readonly what: 'a folder' | 'an archive' | 'a folder or an archive',
    example?: string,
  ) {
    super(path, `it is ${what}${example === undefined ? '' : `; name one file in it, such as ${example}`}`);
  }
}

/** Whether the system or a limit refused. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof PastLimit || (error instanceof Error && 'syscall' in error);

/** What the system or a limit refused, as an `UnreadableFile`. Any other error, such as an abort, stays as it is. */
export function explained(path: string, error: unknown): unknown {
  return isRefusal(error) ? new UnreadableFile(path, error) : error;
}

/** Why a file could not be read. Any other error is thrown again. */
export function refusalOrThrow(error: unknown): string {
  if (error instanceof UnreadableFile) return error.reason;
  if (isRefusal(error)) return reasonOf(error);
  throw error;
}

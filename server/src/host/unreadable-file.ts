import { PastLimit } from './archives/allowance';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENOSPC: 'no room for a temporary copy',
};

/** Its message is one line that names the file and the cause. */
export class UnreadableFile extends Error {
  /** The cause alone. */
  readonly reason: string;

  constructor(path: string, cause: unknown) {
    const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
    const reason = REASONS[code] ?? (cause instanceof Error ? cause.message : String(cause));
    super(`cannot read ${path}: ${reason}`, { cause });
    this.reason = reason;
  }
}

/** What the system or a limit refused, as an `UnreadableFile`. Any other error, such as an abort, stays as it is. */
export function explained(path: string, error: unknown): unknown {
  const isRefusal = error instanceof PastLimit || (error instanceof Error && 'syscall' in error);
  return isRefusal ? new UnreadableFile(path, error) : error;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'no such file',
  ENOTDIR: 'no such file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOSPC: 'no room for a temporary copy',
};

/** Its message is one line that names the file and the cause. */
export class UnreadableFile extends Error {
  constructor(path: string, cause: unknown) {
    const code = cause instanceof Error && 'code' in cause ? String(cause.code) : '';
    super(`cannot read ${path}: ${REASONS[code] ?? (cause instanceof Error ? cause.message : cause)}`, { cause });
  }
}

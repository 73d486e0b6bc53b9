import type { Chunks } from '../chunks';

/** An entry of an archive. */
export interface Member {
  /** As the archive gives it, and so never a path to write to. */
  readonly name: string;
  /** Only of a regular file, and only until the next member is asked for. They need not be read. */
  readonly chunks: Chunks | undefined;
}

// The redacted copy of one log, for every front end.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import type { Log } from '../analysis/log';
import type { Pace } from '../features/pace';
import type { Aliases } from '../features/redaction/aliases/aliases';
import { type Redaction, redact, refusalOf } from '../features/redaction/redact';
import type { Chunks } from './chunks';
import { UnreadableFile } from './unreadable-file';

/** Gives way between the steps of a redaction, so that an abort is seen. */
export function paceOf(signal: AbortSignal | undefined): Pace {
  const pause = async (): Promise<void> => {
    await nextTurn();
    signal?.throwIfAborted();
  };
  return { isDue: () => false, pause };
}

/** Rejects with `UnreadableFile` where masks cannot be placed, or on abort. */
export async function redactionOf(path: string, log: Log, signal?: AbortSignal, aliases?: Aliases): Promise<Redaction> {
  const refusal = refusalOf(log, getHeapStatistics().heap_size_limit);
  if (refusal) throw new UnreadableFile(path, refusal.replace(/\.$/, ''));
  return redact(log, paceOf(signal), aliases);
}

export async function* chunksOfCopy({ pieces }: Redaction, signal: AbortSignal | undefined): Chunks {
  for (const piece of pieces()) {
    yield Buffer.from(piece);
    await paceOf(signal).pause();
  }
}

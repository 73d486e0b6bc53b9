// The redacted copy of one log, for every front end.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import type { Log } from '../analysis/log';
import type { PassOptions } from '../analysis/pass';
import { DOMAINS } from '../domains/registry';
import type { Pace } from '../features/pace';
import type { Aliases } from '../features/redaction/aliases/aliases';
import { ChangedLog, type Redaction, redact, refusalOf } from '../features/redaction/redact';
import type { Chunks } from './chunks';
import { UnreadableFile } from './unreadable-file';

/** Redaction needs a log's records, bodies and jobs, and none of its problems. */
export const FOR_REDACTION: PassOptions = {
  needs: 'records',
  domains: DOMAINS.map((domain) => ({ ...domain, rules: [], messages: [], changes: undefined })),
};

/** Gives way between the steps of a redaction, so that an abort is seen. */
export function paceOf(signal: AbortSignal | undefined): Pace {
  const pause = async (): Promise<void> => {
    await nextTurn();
    signal?.throwIfAborted();
  };
  return { isDue: () => false, pause };
}

/** It and its pieces throw `UnreadableFile` where masks cannot be placed. */
export async function redactionOf(path: string, log: Log, signal?: AbortSignal, aliases?: Aliases): Promise<Redaction> {
  const refusal = refusalOf(log, getHeapStatistics().heap_size_limit);
  if (refusal) throw new UnreadableFile(path, refusal.replace(/\.$/, ''));
  const redaction = await redact(log, paceOf(signal), aliases);
  function* pieces(): Iterable<string> {
    try {
      yield* redaction.pieces();
    } catch (error) {
      throw error instanceof ChangedLog ? new UnreadableFile(path, error.message) : error;
    }
  }
  return { ...redaction, pieces };
}

export async function* chunksOfCopy({ pieces }: Redaction, signal: AbortSignal | undefined): Chunks {
  for (const piece of pieces()) {
    yield Buffer.from(piece);
    await paceOf(signal).pause();
  }
}

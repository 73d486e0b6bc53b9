import { plural } from '../../../core/text/phrases';
import type { Maybe } from '../../../problems/rule';
import type { ContainerStatus } from '../output/status';
import type { PodFacts } from '../subjects';

export interface ExitFacts extends PodFacts {
  readonly restarts?: Maybe<number>;
  readonly exitCode?: Maybe<number>;
  readonly exitReason?: Maybe<string>;
  readonly memoryLimit?: Maybe<string>;
}

/** A shell reports death by signal N as 128 + N. */
const MEANINGS: Readonly<Record<number, string>> = {
  0: 'it finished, or stopped when it was told to',
  126: 'the command is not executable',
  127: 'the command was not found',
  128: 'the runtime could not start it',
  134: 'SIGABRT',
  137: 'SIGKILL: out of memory, or too slow to stop',
  139: 'SIGSEGV',
  143: 'SIGTERM: told to stop, often by a failed liveness probe',
};

export function exitFactsOf({
  pod,
  namespace,
  container,
  restarts,
  exit,
  memoryLimit,
  init,
}: ContainerStatus): ExitFacts {
  return { pod, namespace, container, restarts, exitCode: exit?.code, exitReason: exit?.reason, memoryLimit, init };
}

/** `7 restarts, last exit 137 (OOMKilled: over its memory limit of 1Gi)`; empty where the log gives neither. */
export function exitPhrase({ restarts, exitCode, exitReason, memoryLimit }: ExitFacts): string {
  const killed =
    exitReason === 'OOMKilled'
      ? `OOMKilled: over its memory limit${memoryLimit ? ` of ${memoryLimit}` : ''}`
      : undefined;
  const meaning = killed ?? MEANINGS[exitCode ?? -1];
  const exit = typeof exitCode === 'number' ? `last exit ${exitCode}${meaning ? ` (${meaning})` : ''}` : killed;
  return [restarts ? plural(restarts, 'restart') : '', exit].filter(Boolean).join(', ');
}

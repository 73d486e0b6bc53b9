import type { Settings, UserPattern } from '../../problems/settings';
import type { Outcome, TaskOptions } from './task';

/** What a worker starts with. It is sent one `Task` a message, and answers them in order. */
export interface WorkerSetup {
  readonly keep: TaskOptions['keep'];
  readonly profiles: TaskOptions['profiles'];
  /** As a user writes them, since a compiled pattern cannot cross to another thread. */
  readonly settings: Omit<Settings, 'patterns'> & { readonly patterns: readonly Omit<UserPattern, 'matches'>[] };
}

export interface WorkerMessage {
  /** Since its last message. */
  readonly bytesRead: number;
  /** Of the oldest task that it has not answered, if that is done. */
  readonly outcome?: Outcome;
}

// What the rules need to know of Salt's work, beyond what a `Job` keeps.
import type { Evidence } from '../../core/trackers/evidence';
import type { State } from './job';

/** A command that Salt ran and that exited with an error. */
export interface CommandFailure {
  /** From Salt 3003 on, only its first word. */
  readonly command: string | null;
  readonly exitCode: number | null;
  /** The line that says why, from its standard error or failing that from its output. */
  readonly output: string | null;
  readonly evidence: readonly Evidence[];
  /** Its job went on, and every state of it passed. */
  readonly tolerated: boolean;
}

export interface StateRun {
  readonly state: State;
  /** How the comment of a failed state starts. */
  readonly comment: string;
  readonly minion: string | null;
  /** In a log or in printed output. salt-call gives both for one run. */
  readonly seenIn: 'log' | 'output';
  readonly jid: string | null;
  /** The record or line that gives the result. */
  readonly verdict: Evidence;
  /** The errors of its failed attempts. */
  readonly errors: readonly Evidence[];
  readonly retries: readonly { readonly evidence: Evidence; readonly seconds: number }[];
  /** The state that really failed, where a requisite blocked this one. */
  readonly blocker: State | null;
  /** For a blocked state, the requisite as Salt names it, even if the log lacks that state. */
  readonly requisite: string | null;
  /** An earlier state of the run that failed in the same words as this one, or as its blocker. */
  readonly alike: State | null;
  /** The same failure as an earlier minion printed it, under a name of its own. */
  readonly twin: State | null;
}

/** A job that failed as a whole. */
export interface JobFault {
  readonly type: 'no-return' | 'compile' | 'pillar' | 'busy' | 'ssh' | 'exception' | 'failed' | 'cut-off';
  readonly text: string;
  readonly minion: string | null;
  readonly jid: string | null;
  readonly function: string | null;
  readonly evidence: Evidence;
}

declare module '../../core/trackers/observer' {
  interface Observations {
    readonly state: StateRun;
    readonly command: CommandFailure;
    readonly jobFault: JobFault;
    readonly minionReturn: { readonly minion: string; readonly evidence: Evidence };
  }
}

import type { LogRecord } from '../../core/records/record';
import type { Evidence } from '../../core/trackers/evidence';
import type { Observer } from '../../core/trackers/observer';
import type { Finding, Report } from '../../problems/rule';
import { Statement } from '../../problems/statement';
import type { State } from './job';
import type { Command } from './output/command';
import { hostOf } from './subjects';

// What the rules need to know of Salt's work, beyond what a `Job` keeps.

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
  readonly command: Command;
  /** The process that logged it. */
  readonly pid: number | null;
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
}

/** A job that failed as a whole. */
export interface JobFault {
  readonly type: 'no-return' | 'compile' | 'pillar' | 'busy' | 'ssh' | 'exception' | 'failed' | 'cut-off' | 'no-match';
  readonly text: string;
  readonly minion: string | null;
  readonly command: Command;
  readonly evidence: Evidence;
}

/** A job that did on one minion all that it was to do. */
interface JobPass {
  readonly minion: string | null;
  readonly command: Command;
  readonly ranStates: boolean;
  readonly evidence: Evidence;
}

/** A command in a transcript that went well on every minion, or whose closing line tells of a failure. */
export interface CommandEnd {
  readonly exit: 'well' | 'nonzero' | 'no-return';
  /** Its output shows what has failed. */
  readonly isShown: boolean;
  readonly command: Command;
  readonly evidence: Evidence;
  /** When its first state started, or else that of an earlier command, on the clock of `State.startMs`. */
  readonly startMs: number | null;
}

declare module '../../core/trackers/observer' {
  interface Observations {
    readonly state: StateRun;
    readonly command: CommandFailure;
    readonly jobFault: JobFault;
    readonly jobPass: JobPass;
    readonly commandEnd: CommandEnd;
    /** Each command of a transcript that gave a warning or an error has since run without. */
    readonly quietRerun: Evidence;
    readonly minionReturn: { readonly minion: string; readonly evidence: Evidence };
  }
}

/** A rule's handler for the faults of one type. Each is an error, and the result of a job on its minion. */
export function onFault<Facts>(type: JobFault['type'], findingOf: (fault: JobFault) => Finding<Facts>) {
  return (fault: JobFault, report: Report<Facts>): void => {
    if (fault.type !== type) return;
    const seen = { evidence: fault.evidence, severity: 'error', counter: 'output' } as const;
    report.add(seen, { name: hostOf(fault.minion), finality: 'result', ...findingOf(fault) });
  };
}

/** `exit 1` says too little to show that two states failed for one reason. */
const LEAST_WORDS = 4;

/** The states of one run that failed in the very same words, as all do that need a broken package manager. */
export class AlikeStates {
  private readonly firstByReason = new Map<string, State>();

  /** The earlier state that failed as this one did, if there is one. */
  firstLike(state: State): State | null {
    const { result, reason, name } = state;
    if (result !== false || reason === null || name === null) return null;
    if ((reason.match(/[a-z]{2,}/gi)?.length ?? 0) < LEAST_WORDS) return null;
    const first = this.firstByReason.get(reason) ?? state;
    this.firstByReason.set(reason, first);
    return first.name === name ? null : first;
  }
}

/** Salt logs CRITICAL for a template that does not render, and goes on. The level tells of no exit. */
export function statementOf(record: LogRecord): Statement | undefined {
  return record.level === 'fatal' && record.family === 'salt' ? new Statement(record, record.gist, 'error') : undefined;
}

/** For an error record that a tracker has held back. It is `tolerated` if every state of its job then passed. */
export function reportError(record: LogRecord, tolerated: boolean, observer: Observer): void {
  const level = tolerated ? 'warning' : record.level;
  observer.observe('statement', statementOf(record) ?? new Statement(record, record.gist, level));
}

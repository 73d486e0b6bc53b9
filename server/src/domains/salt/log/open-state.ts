import type { LogRecord } from '../../../core/records/record';
import type { Evidence } from '../../../core/trackers/evidence';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { State } from '../job';
import type { StateRun } from '../reports';
import { failureInResult, openingOf, reasonOf } from '../state-reason';
import type { FailedCommand } from './failed-commands';

type Draft = { -readonly [Key in keyof State]: State[Key] };

/** A state whose records are still coming, or that a retry or its `mod_watch` may take up again. */
export interface OpenState {
  readonly state: Draft;
  comment: string;
  verdict: Evidence;
  readonly errors: Evidence[];
  readonly retries: StateRun['retries'][number][];
  /** Of the attempt under way: its error records, and whether its last word so far is one. */
  held: LogRecord[];
  failing: boolean;
  firstCommand: number;
  willRetry: boolean;
  parallel: boolean;
  /** Its result has been logged, and what follows is Salt's own work. */
  concluded: boolean;
}

export function openState(name: string | null, record: LogRecord, firstCommand: number): OpenState {
  const { line, endLine, time } = record;
  const state: Draft = {
    id: null,
    name,
    function: null,
    result: null,
    changed: false,
    attempts: 1,
    line,
    endLine,
    startMs: time?.ms ?? null,
    ms: null,
    reason: null,
    blockedBy: null,
  };

  return {
    state,
    comment: '',
    verdict: evidenceIn(record),
    errors: [],
    retries: [],
    held: [],
    failing: false,
    firstCommand,
    willRetry: false,
    parallel: false,
    concluded: false,
  };
}

/** Gives a state the reason and evidence of an attempt that failed, with the commands that failed during it. */
export function failAttempt(open: OpenState, result: LogRecord, commands: readonly FailedCommand[]): void {
  const failed = commands.at(-1);
  const failure = failureInResult(result.message.text);
  const command = open.state.function?.startsWith('cmd.') ? null : failed?.command;
  open.state.reason = reasonOf({ exitCode: failed?.exitCode, stderr: failed?.output, command, ...failure });
  open.comment = openingOf(failure.comment);
  open.verdict = evidenceIn(result);
  for (const { evidence } of commands) for (const error of evidence) open.errors.push(error);
  for (const record of open.held) open.errors.push(evidenceIn(record));
}

import type { InlayHint } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import { byLine } from '../../core/state/sorted';
import type { LineSpan, Range } from '../../core/text/position';
import type { Job, State } from '../../domains/salt/job';
import type { Badge } from '../../protocol/editor';
import { jobBadge, jobName, jobResult, joinFacts, stateBadge, stateResult } from '../labels';
import { jobsTouching, startingIn } from '../locate';
import { type LogJobs, withKnownFailures } from './salt-logs';

/** A stretch of a log in which only one job starts states. */
export interface JobRun extends LineSpan {
  readonly job: Job;
  /** Another job interrupted this one. */
  readonly continued: boolean;
  /** The states that start in the run, each as far as it lies in it. */
  readonly states: readonly StateSpan[];
}

interface StateSpan extends LineSpan {
  readonly state: State;
}

interface OpenRun extends JobRun {
  endLine: number;
  readonly states: (StateSpan & { endLine: number })[];
}

/**
 * Jobs that ran at the same time interleave, so they cannot nest. This cuts them into runs that follow one another and
 * between them hold every state. Terminal output does not interleave, and an orchestration's jobs do nest: it stays whole.
 */
export function jobRuns(log: Log, jobs: readonly Job[]): JobRun[] {
  const printed = jobs.filter((job) => job.origin === 'output');
  return [...cutIntoRuns(jobs.filter((job) => job.origin !== 'output')), ...printed.map((job) => wholeRun(log, job))];
}

/** The line that names a state. In terminal output that is the one after its dashes, so that a fold leaves it in view. */
function headingOf(log: Log, job: Job, { line, endLine }: State): number {
  return job.origin === 'output' && endLine > line && log.line(line).includes('----------') ? line + 1 : line;
}

function cutIntoRuns(jobs: readonly Job[]): JobRun[] {
  const starts = jobs.flatMap((job): { line: number; job: Job; state?: State }[] => [
    { line: job.line, job },
    ...job.states.map((state) => ({ line: state.line, job, state })),
  ]);

  const runs: OpenRun[] = [];
  for (const { line, job, state } of starts.sort(byLine)) {
    let run = runs.at(-1);
    endBefore(line, run?.states.at(-1));
    if (run?.job !== job) {
      endBefore(line, run);
      run = { job, line, endLine: Math.max(line, job.endLine), continued: line > job.line, states: [] };
      runs.push(run);
    }
    if (state) run.states.push({ state, line, endLine: state.endLine });
  }
  return runs;
}

function endBefore(line: number, span: { readonly line: number; endLine: number } | undefined): void {
  if (span) span.endLine = Math.max(span.line, Math.min(span.endLine, line - 1));
}

function wholeRun(log: Log, job: Job): JobRun {
  const states = job.states.map((state) => ({ state, line: headingOf(log, job, state), endLine: state.endLine }));
  return { job, line: job.line, endLine: job.endLine, continued: false, states };
}

const MOST = 3;
const LEAST_MS = 500;
const LEAST_SHARE = 0.1;

/** The few states in which a job spent its time, slowest first, each with its share in words: `slowest, 62%`. */
export function slowestStates({ states }: Job): Map<State, string> {
  if (states.length < 2) return new Map();
  const total = states.reduce((sum, state) => sum + (state.ms ?? 0), 0);
  const slow = states
    .filter((state) => (state.ms ?? 0) >= Math.max(LEAST_MS, total * LEAST_SHARE))
    .sort((a, b) => (b.ms ?? 0) - (a.ms ?? 0))
    .slice(0, MOST);
  const share = (state: State): number => Math.round((100 * (state.ms ?? 0)) / total);
  return new Map(slow.map((state, place) => [state, `${place === 0 ? 'slowest' : 'slow'}, ${share(state)}%`]));
}

const SIGNS: Partial<Record<Badge, string>> = { error: '✗ ', blocked: '✗ ', succeeded: '✓ ', changed: '✓ ' };

/** How each job and state ended, at the end of its first line. `logs` may know more of a job than this one. */
export function jobInlayHints(log: Log, { start, end }: Range, logs: readonly LogJobs[] = []): InlayHint[] {
  const hints: InlayHint[] = [];
  const add = (line: number, badge: Badge, text: string): void => {
    const position = { line, character: log.line(line).length };
    hints.push({ position, label: `${SIGNS[badge] ?? ''}${text}`, paddingLeft: true });
  };

  for (const job of withKnownFailures(jobsTouching(log.analysis, start.line, end.line), logs)) {
    if (job.routine) continue;
    const slowest = slowestStates(job);
    for (const state of startingIn(job.states, start.line, end.line)) {
      const hint = joinFacts(!printsResults(job) && stateResult(state), slowest.get(state));
      if (hint) add(headingOf(log, job, state), printsResults(job) ? 'neutral' : stateBadge(state), hint);
    }
    // salt-call and an orchestration log no start, so their first line is a state's, and their last one may be.
    const startsOnState = !printsResults(job) && job.states[0]?.line === job.line;
    const line = startsOnState ? job.endLine : job.line;
    if (job.origin !== 'threads' && start.line <= line && line <= end.line)
      add(line, jobBadge(job), startsOnState ? `${jobName(job)} ${jobResult(job)}` : jobResult(job));
  }
  return hints.sort((a, b) => a.position.line - b.position.line);
}

function printsResults(job: Job): boolean {
  return job.origin === 'output';
}

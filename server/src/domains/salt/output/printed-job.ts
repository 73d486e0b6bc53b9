import { byLine } from '../../../core/state/sorted';
import { DAY_MS } from '../../../core/text/duration';
import type { Evidence } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { AlikeStates } from '../alike';
import type { Job, Outcome, State } from '../job';
import type { JobFault } from '../reports';
import { type Failure, openingOf, reasonOf } from '../state-reason';
import { refineFault } from './faults';

/** A state as an outputter printed it. */
export interface PrintedState extends Failure, Omit<State, 'attempts' | 'reason' | 'blockedBy'> {
  /** Where it says its result. */
  readonly verdict: Evidence;
  /** Where it says why, if that is on another line. */
  readonly commented?: Evidence | undefined;
}

/** What one minion returned, as an outputter printed it. */
export interface PrintedJob extends Pick<Job, 'jid' | 'function' | 'minion' | 'user' | 'line' | 'endLine'> {
  readonly states: readonly PrintedState[];
  readonly fault: Pick<JobFault, 'type' | 'text' | 'evidence'> | null;
  /** The outcome if neither a state nor a fault says `failed`. */
  readonly otherwise: Outcome;
  /** Its first line. */
  readonly evidence: Evidence;
}

/** The state that really failed, or else the name of a requisite that was not printed. */
interface Root {
  readonly state: State | null;
  readonly name: string;
}

const BLOCKED = /^One or more requisite failed(?:: (?<requisites>.*))?/s;
const ATTEMPT = /^ *Attempt \d+: Returned a result of.*\n?/gm;

/** `04:52:52.039059` as milliseconds on the day of a moment, or on the first of all days. */
export function startOnClock(started: string | undefined, nearMs: number | undefined): number | null {
  const ms = Date.parse(`1970-01-01T${started?.slice(0, 12)}Z`);
  return Number.isNaN(ms) ? null : ms + (nearMs === undefined ? 0 : Math.round((nearMs - ms) / DAY_MS) * DAY_MS);
}

/** A requisite is named `sls.id`, and both parts may hold dots. */
function requisiteIn(requisites: string, byId: ReadonlyMap<string | null, Root>): Root | undefined {
  for (const name of requisites.slice(0, 2000).split(', ')) {
    for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      const root = byId.get(name.slice(dot + 1).trim());
      if (root) return root;
    }
  }
  return undefined;
}

/** Tells the rules what a minion's printed return shows, and gives it as a job. */
export function settlePrinted(
  { states: printed, fault, otherwise, evidence, ...job }: PrintedJob,
  observer: Observer,
): Job {
  const { minion, jid } = job;
  /** For each failed state, the one that really failed: itself, or the root of its requisites. */
  const roots = new Map<string | null, Root>();
  const failures = new AlikeStates();
  const states = printed.map(({ verdict, commented, comment, command, exitCode, stderr, ...known }): State => {
    const failed = known.result === false;
    const blocked = failed ? BLOCKED.exec(comment) : null;
    const name = blocked?.groups?.requisites?.trim() ?? '';
    const root = blocked && (requisiteIn(name, roots) ?? { state: null, name });
    const blocker = root?.state ?? null;
    const lastAttempt = comment.replace(ATTEMPT, '');
    const state: State = {
      attempts: 1 + (comment.match(ATTEMPT)?.length ?? 0),
      ...known,
      reason: failed ? reasonOf({ comment: lastAttempt, command, exitCode, stderr }) || null : null,
      blockedBy: blocker?.line ?? null,
    };
    if (failed) roots.set(state.id, root ?? { state, name });
    const cause = root ? blocker : state;
    observer.observe('state', {
      state,
      comment: failed ? openingOf(lastAttempt) : '',
      minion,
      seenIn: 'output',
      jid,
      verdict,
      errors: failed && commented ? [commented] : [],
      retries: [],
      blocker,
      requisite: root?.name ?? null,
      alike: cause && failures.firstLike(cause),
    });
    return state;
  });
  const stateFailed = roots.size > 0;
  if (fault && !(stateFailed && fault.type === 'failed'))
    observer.observe('jobFault', {
      ...fault,
      type: refineFault(fault.type, fault.text),
      minion,
      jid,
      function: job.function,
    });
  if (minion && fault?.type !== 'no-return' && fault?.type !== 'ssh')
    observer.observe('minionReturn', { minion, evidence });
  return {
    origin: 'output',
    ...job,
    schedule: null,
    source: evidence.source,
    pid: null,
    returnLine: null,
    time: evidence.time,
    ms: states.reduce<number | null>((total, { ms }) => (ms === null ? total : (total ?? 0) + ms), null),
    outcome: stateFailed || fault ? 'failed' : otherwise,
    guessed: false,
    routine: job.function === 'saltutil.find_job',
    states: states.sort(byLine),
    returns: [],
  };
}

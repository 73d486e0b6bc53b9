import { byLine } from '../../../core/state/sorted';
import { detachOrNull } from '../../../core/text/detach';
import { DAY_MS } from '../../../core/text/duration';
import type { Evidence } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import type { Job, Outcome, State } from '../job';
import { AlikeStates, type JobFault } from '../reports';
import { openingOf, reasonOf } from '../state-reason';
import type { Command } from './command';
import { refineFault } from './faults';
import type { PrintedState } from './states';

/** What one minion returned, as an outputter printed it. */
export interface PrintedJob extends Pick<Job, 'minion' | 'endLine'> {
  readonly command: Command;
  readonly user?: string | null;
  /** The line that says most of a return that is neither states nor a fault. */
  readonly said?: string | null;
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

/** A requisite is named `sls.id`, and both parts may hold dots. Salt 2014 prints them as the keys of a dictionary. */
function requisiteIn(requisites: string, byId: ReadonlyMap<string | null, Root>): Root | undefined {
  for (const name of requisites.slice(0, 2000).split(/, |'/)) {
    for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      const root = byId.get(name.slice(dot + 1).trim());
      if (root) return root;
    }
  }
  return undefined;
}

/** Tells the rules what returns show, wherever they were printed or logged. */
export function reportReturn(printed: PrintedJob, observer: Observer): Job {
  const { fault, otherwise, evidence, minion, command, user = null, endLine } = printed;
  const states = reportStates(printed, observer);
  const stateFailed = states.some(({ result }) => result === false);
  if (fault && !(stateFailed && fault.type === 'failed'))
    observer.observe('jobFault', { ...fault, type: refineFault(fault.type, fault.text), minion, command });
  if (minion && fault?.type !== 'no-return' && fault?.type !== 'ssh')
    observer.observe('minionReturn', { minion, evidence });
  return {
    origin: 'output',
    jid: command.jid,
    function: command.function,
    minion,
    user,
    line: evidence.mark.line,
    endLine,
    schedule: null,
    source: evidence.source,
    pid: null,
    returnLine: null,
    time: evidence.time,
    ms: states.reduce<number | null>((total, { ms }) => (ms === null ? total : (total ?? 0) + ms), null),
    outcome: stateFailed || fault ? 'failed' : otherwise,
    guessed: false,
    routine: command.function === 'saltutil.find_job',
    states: states.sort(byLine),
    returns: [],
    failedOn: [],
  };
}

/** Null for a dry run's `None` or `Differs`. */
function resultNamed(word: string = ''): boolean | null {
  if (/^(?:[Tt]rue|Clean|Changed)$/.test(word)) return true;
  return /^(?:[Ff]alse|Failed)$/.test(word) ? false : null;
}

/** `04:52:52.039059` as milliseconds on the day of a moment, or on the first of all days. */
function startOnClock(started: string | undefined, nearMs: number | undefined): number | null {
  const ms = Date.parse(`1970-01-01T${started?.slice(0, 12)}Z`);
  return Number.isNaN(ms) ? null : ms + (nearMs === undefined ? 0 : Math.round((nearMs - ms) / DAY_MS) * DAY_MS);
}

function stateOf({ fields, changed, line, endLine, verdict }: PrintedState, blocker: State | null): State {
  const [result, comment] = [resultNamed(fields.get('result')), fields.get('comment') ?? ''];
  const [ms, exitCode] = [
    Number.parseFloat(fields.get('duration') ?? ''),
    Number.parseInt(fields.get('retcode') ?? '', 10),
  ];
  const stderr = fields.get('stderr') || fields.get('stdout');
  return {
    id: detachOrNull(fields.get('id')),
    name: detachOrNull(fields.get('name') ?? fields.get('id')),
    function: detachOrNull(fields.get('function')),
    result,
    changed,
    line,
    endLine,
    attempts: 1 + (comment.match(ATTEMPT)?.length ?? 0),
    startMs: startOnClock(fields.get('start_time'), verdict.time?.ms),
    ms: Number.isNaN(ms) ? null : ms,
    reason: (result === false && reasonOf({ comment: comment.replace(ATTEMPT, ''), exitCode, stderr })) || null,
    blockedBy: blocker?.line ?? null,
  };
}

/** States that are printed as data may come in any order. */
const placeInRun = ({ fields }: PrintedState): number => Number(fields.get('__run_num__')) || 0;

function reportStates({ states, minion, command }: PrintedJob, observer: Observer): State[] {
  /** For each failed state, the one that really failed: itself, or the root of its requisites. */
  const roots = new Map<string | null, Root>();
  const failures = new AlikeStates();
  const inOrder = states.toSorted((a, b) => placeInRun(a) - placeInRun(b));
  return inOrder.map((printed) => {
    const { fields, verdict, commented } = printed;
    const failed = resultNamed(fields.get('result')) === false;
    const comment = (failed && fields.get('comment')) || '';
    const blocked = BLOCKED.exec(comment);
    const name = blocked?.groups?.requisites?.trim() ?? '';
    const root = blocked && (requisiteIn(name, roots) ?? { state: null, name });
    const blocker = root?.state ?? null;
    const state = stateOf(printed, blocker);
    if (failed) roots.set(state.id, root ?? { state, name });
    const cause = root ? blocker : state;
    const { mark, time, source } = verdict;
    observer.observe('state', {
      state,
      comment: openingOf(comment.replace(ATTEMPT, '')),
      minion,
      seenIn: 'output',
      command,
      pid: null,
      verdict: time || state.startMs === null ? verdict : { mark, time, source, timeOfDayMs: state.startMs },
      errors: failed && commented ? [commented] : [],
      retries: [],
      blocker,
      requisite: root?.name ?? null,
      alike: cause && failures.firstLike(cause),
    });
    return state;
  });
}

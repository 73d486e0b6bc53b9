// Whether a problem is over. The evidence counts in this order: current state, a later success, the run's outcome, time.
import { HOUR_MS } from '../core/text/duration';
import { serviceSubject } from '../problems/dependencies';
import { BRIEF_MS, type Problem } from '../problems/problem';
import { STOPS_WITHIN_MS } from '../problems/runs';
import { subjectOf } from '../problems/subject';
import type { Standing } from './cause';
import type { IncidentContext } from './context';
import { endsItsLog, type History, type Source, type TimedRun } from './history';
import type { OccurrenceStats } from './occurrence-stats';
import { QUIET_MS, recurs, SETTLED_MS, STEADY_BURSTS } from './occurrence-stats';
import type { ProblemInSource } from './report';

type Test = (seen: ProblemInSource, context: IncidentContext) => boolean;

/** Silence of fewer than this many of its pauses proves nothing. */
const QUIET_GAPS = 3;
const EXCERPT_LINES = 1000;
const START_UP_MS = 60_000;
/** What happened this long before the objects were saved, and left no mark on them, is over. */
const LONG_AGO_MS = 300_000;

const runAt = ({ runs }: Source, ms: number): TimedRun | undefined =>
  runs.findLast(({ fromMs, toMs }) => fromMs <= ms && ms <= toMs);

/** How long it last said that it would wait. */
export const waitMsOf = ({ delays }: Problem): number => 1000 * (delays.at(-1) ?? 0);

/** Whether it keeps coming back: by its times, or by its own account, as an event's `x27 over 40m`. */
export function keepsRecurring({ stats, problem }: ProblemInSource, leastMs: number = SETTLED_MS): boolean {
  return recurs(stats, leastMs) || (problem.count >= 3 && problem.statedSpanMs >= leastMs);
}

/** A program that starts before a service is up fails once or twice for each thing that it asks of it. */
export const FEW = 10;

/** Where there are no times, only this shows that a problem goes on. */
export const fillsEndOfLog = (seen: ProblemInSource): boolean => seen.problem.count > FEW && endsItsLog(seen);

/** Somebody cut the log down to this problem. */
export function fillsExcerpt({ problem, log }: ProblemInSource, { without, history }: IncidentContext): boolean {
  const { lineCount } = log.digest;
  const isExcerpt = !without.has('excerpt') && history.logs.length === 1 && lineCount <= EXCERPT_LINES;
  return isExcerpt && 2 * problem.evidence.length > lineCount;
}

const isKnownHarmless: Test = ({ problem }) => problem.benign === 'benign' && !problem.reason?.serious;

/** A busy system loses a race now and then. A retry that keeps losing it does so more often, even as it backs off. */
const isLoop = (seen: ProblemInSource): boolean => keepsRecurring(seen, QUIET_MS) && seen.problem.count > FEW;

const isKnownToPass: Test = (seen, context) => {
  const { benign, reason } = seen.problem;
  if (benign === null || benign === 'optional' || reason?.serious || seen.finality === 'exit') return false;
  return !(benign === 'transient' ? isLoop(seen) : keepsRecurring(seen, QUIET_MS)) && !fillsExcerpt(seen, context);
};

const succeededLater: Test = ({ problem, log, stats }, { state }) => {
  const { recovered, unrecovered } = problem;
  const gapMs = Math.max(stats?.gapMs ?? 0, waitMsOf(problem));
  return recovered || (unrecovered.length > 0 && unrecovered.every((failed) => state.hasEnded(failed, log, gapMs)));
};

/** A job's or a test's failure is undone only by a success of the same. An object that was printed on the way is not current. */
const runEndedWell: Test = ({ problem, finality, source, stats, path }) => {
  const endsInLaterFile = (run: TimedRun): boolean =>
    run.path !== path && (run.reached.succeeded ?? -Infinity) >= (stats?.toMs ?? Infinity);
  return finality !== 'result' && (problem.outcome !== null || source.runs.some(endsInLaterFile));
};

const isStillAwaited: Test = ({ problem, finality }, { state }) =>
  !finality && problem.unrecovered.some((failed) => state.isAwaited(failed));

const isLongAgo = (stats: OccurrenceStats, history: History): boolean =>
  history.endMs - stats.toMs > Math.max(LONG_AGO_MS, QUIET_GAPS * stats.gapMs);

/** Whether the saved state shows that the program which logged it, or what it is about, works now. */
export const isShownHealthy: Test = ({ problem, source }, { state, services }) => {
  const service = services.ofProgram(source.program);
  const isUnknown = problem.role === 'catch-all';
  // A rule that names an operation says itself which success ends its problem.
  const about = state.isSaved && problem.unrecovered.length === 0 && problem.subject;
  const subjects = [
    source.subject,
    subjectOf('process', source.program),
    about,
    isUnknown && service && serviceSubject(service),
  ];
  return subjects.some((subject) => subject && state.showsHealthy(subject));
};

const isHealthyNow: Test = (seen, context) => {
  const { state, services, history } = context;
  const { stats, finality, source } = seen;
  const service = services.ofProgram(source.program);
  if (finality === 'exit' && service && state.showsHealthy(serviceSubject(service))) return true;
  const isOfOther = seen.problem.subject?.kind === 'endpoint';
  const goesOn =
    finality !== 'exit' && (stats ? recurs(stats) && !isLongAgo(stats, history) : isOfOther && fillsEndOfLog(seen));
  return !goesOn && isShownHealthy(seen, context);
};

/** Objects show the exits of containers, and a machine that runs shows its units. A command's exit leaves no trace. */
const leftNoTrace: Test = ({ stats, source, finality, problem }, { state, services, history }) => {
  if (!state.isSaved || !stats || services.ofProgram(source.program)) return false;
  return (finality !== 'exit' || source.subject !== null || problem.role === 'symptom') && isLongAgo(stats, history);
};

const isOfShutdown: Test = ({ source, stats }) => {
  const stopping = stats && runAt(source, stats.toMs)?.reached.stopping;
  if (!stats || stopping === undefined || recurs(stats, BRIEF_MS)) return false;
  const afterMs = stats.episode.fromMs - stopping;
  return afterMs >= -1000 && afterMs <= STOPS_WITHIN_MS;
};

/** A later run got to work, or ran for far longer than those that failed. */
function didBetter(source: Source, { fromMs, toMs, gapMs }: OccurrenceStats, exits: number, history: History): boolean {
  const outlivedMs = exits > 1 ? Math.min(HOUR_MS, (2 * (toMs - fromMs)) / (exits - 1)) : 0;
  const getsReady = source.runs.some(({ reached }) => reached.ready !== undefined);
  return source.runs.some((run) => {
    const [isLater, { starting, ready }] = [run.fromMs > toMs, run.reached];
    if (isLater && getsReady && starting !== undefined && ready === undefined) return false;

    const endMs = isLater && run === source.runs.at(-1) ? history.endOf(source) : run.toMs;
    const lastedMs = endMs - Math.max(run.fromMs, toMs);
    return lastedMs > Math.max(BRIEF_MS, 2 * gapMs, outlivedMs) || (isLater && ready !== undefined && lastedMs > gapMs);
  });
}

const laterRunDidBetter: Test = ({ problem: { role, subject, count }, finality, source, stats }, { history }) => {
  if (finality !== 'exit' || !stats) return false;
  const own = role === 'symptom' && subject ? history.logsOf([subject]) : [];
  return [source, ...own].some((one) => didBetter(one, stats, count, history));
};

const isOfStartUp: Test = ({ problem, source, stats, finality }, { history }) => {
  const run = stats && runAt(source, stats.toMs);
  if (!stats || !run || finality || problem.reason?.serious || stats.lastedMs > BRIEF_MS) return false;
  const { starting, ready } = run.reached;
  // To be ready shows that what it waited for has come. It does not undo a failure that would have to be fixed.
  const isWait = problem.reason ? problem.reason.class !== 'persistent' : problem.role === 'catch-all';
  if (ready !== undefined && stats.toMs <= ready && (isWait || problem.benign || problem.count >= 3)) return true;
  if ((starting ?? ready) === undefined || (run.died && ready === undefined)) return false;
  const quietMs = history.endOf(source) - stats.toMs;
  return stats.toMs - run.fromMs <= START_UP_MS && quietMs >= Math.max(SETTLED_MS, QUIET_GAPS * stats.gapMs);
};

const hasStopped: Test = ({ problem, source, stats }, { history }) => {
  if (!stats) return false;
  // A frequent error counts as stopped sooner.
  const { bursts } = stats.episode;
  const leastMs = bursts >= 4 * STEADY_BURSTS ? SETTLED_MS : bursts >= STEADY_BURSTS ? QUIET_MS / 3 : QUIET_MS;
  return history.endOf(source) - stats.toMs > Math.max(leastMs, QUIET_GAPS * stats.gapMs, 2 * waitMsOf(problem));
};

/** A program that logs only its failures is silent once it is healthy, so only a transcript shows that time has passed. */
const loopHasEnded: Test = ({ problem, stats }, { state }) =>
  stats !== undefined &&
  recurs(stats) &&
  state.transcripts.goOnAfterMs(stats.toMs) > Math.max(SETTLED_MS, QUIET_GAPS * stats.gapMs, 2 * waitMsOf(problem));

interface Row {
  readonly name: string;
  readonly standing: Standing;
  readonly because: string;
  readonly holds: Test;
}

const row = (name: string, standing: Standing, holds: Test, because: string): Row => ({
  name,
  standing,
  holds,
  because,
});

/** The first row that holds decides. */
export const STANDING_TESTS: readonly Row[] = [
  row('harmless', 'routine', isKnownHarmless, 'Healthy systems log this message too.'),
  row('later-success', 'recovered', succeededLater, 'The same operation succeeded later.'),
  row('outcome', 'recovered', runEndedWell, 'The run went on and ended well.'),
  row('current', 'ongoing', ({ finality }) => finality === 'current', 'A table or an object shows it as current.'),
  row('passing', 'routine', isKnownToPass, 'This message is known to pass by itself, and it did not keep recurring.'),
  row('result', 'fatal', ({ finality }) => finality === 'result', 'It is how a job, a state or a test ended.'),
  row('shutdown', 'routine', isOfShutdown, 'It began only after the program was told to stop.'),
  row('awaited', 'ongoing', isStillAwaited, 'A table or an object shows that what it held up still waits.'),
  row('start-up', 'routine', isOfStartUp, 'It came only while the program was starting.'),
  row('healthy-now', 'recovered', isHealthyNow, 'The state that was saved afterwards shows its program as healthy.'),
  row('no-trace', 'stopped', leftNoTrace, 'It came long before the state was saved, and left no trace there.'),
  row('later-run', 'recovered', laterRunDidBetter, 'It ended a run, and a later run did better.'),
  row('exit', 'fatal', ({ finality }) => finality === 'exit', 'It ended a run, and no later run did better.'),
  row('silence', 'stopped', hasStopped, 'Its source logged on for long without it.'),
  row('loop-ended', 'stopped', loopHasEnded, 'It kept recurring, and then stayed away while jobs ran.'),
];

export function standingOf(seen: ProblemInSource, context: IncidentContext): Pick<Row, 'standing' | 'because'> {
  const found = STANDING_TESTS.find(({ name, holds }) => !context.without.has(name) && holds(seen, context));
  return found ?? { standing: 'ongoing', because: 'Nothing shows that it is over.' };
}

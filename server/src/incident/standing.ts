import type { Problem, Severity } from '../problems/problem';
import { SEVERITIES } from '../problems/problem';
import type { PlacedProblem, Standing } from './cause';
import { isOver, STANDINGS } from './cause';
import type { TimeSpan } from './clocks';
import { spanOver } from './clocks';
import type { History, PlacedLog, Source, TimedRun } from './history';
import { isLogOf } from './history';
import type { Rhythm } from './rhythm';
import { rhythmOf } from './rhythm';

/** A problem of one log, judged. */
export interface Judged extends PlacedProblem {
  readonly standing: Standing;
  readonly severity: Severity;
  /** The source in which it stands worst, and its rhythm there. */
  readonly source: Source;
  readonly rhythm: Rhythm | undefined;
  /** Over all its sources. */
  readonly span: TimeSpan | undefined;
}

/** Silence shorter than this proves nothing. */
const QUIET_MS = 120_000;
/** Nor does silence of fewer than this many of its pauses. */
const QUIET_GAPS = 3;
const STEADY_BURSTS = 5;
const START_UP_MS = 60_000;
/** After a start, a process that logs on for this long without it has got past it. */
const SETTLED_MS = 20_000;
/** Trouble that lasted longer is worth a warning after it has passed. */
const BRIEF_MS = 60_000;
/** An excerpt was chosen for what it shows, and is too short for time to tell. */
const EXCERPT_LINES = 150;

const runAt = ({ runs }: Source, ms: number): TimedRun | undefined =>
  runs.findLast(({ fromMs, toMs }) => fromMs <= ms && ms <= toMs);

/** How long it last said that it would wait. */
const waitMsOf = ({ delays }: Problem): number => 1000 * (delays.at(-1) ?? 0);

/** It keeps coming back, as a retry does, and is no stray. */
export function persists({ episode, toMs }: Rhythm, leastMs: number = SETTLED_MS): boolean {
  return episode.bursts >= 3 && toMs - episode.fromMs >= leastMs;
}

function isOfShutdown(source: Source, rhythm: Rhythm): boolean {
  const stopping = runAt(source, rhythm.toMs)?.reached.stopping;
  return stopping !== undefined && rhythm.episode.fromMs >= stopping - 1000 && !persists(rhythm, BRIEF_MS);
}

function isOfStartUp(source: Source, rhythm: Rhythm, quietMs: number): boolean {
  const run = runAt(source, rhythm.toMs);
  const { starting, ready } = run?.reached ?? {};
  if (ready !== undefined && rhythm.toMs <= ready) return true;
  const isEarly = run !== undefined && (starting ?? ready) !== undefined && rhythm.toMs - run.fromMs <= START_UP_MS;
  return isEarly && quietMs >= Math.max(SETTLED_MS, QUIET_GAPS * rhythm.gapMs);
}

/** A later run got to work, or outlived by far the pace at which they were failing. */
function didBetter(sources: readonly Source[], { toMs, gapMs }: Rhythm, history: History): boolean {
  return sources.some((source) =>
    source.runs.some((run) => {
      const isLater = run.fromMs > toMs;
      const lastedMs =
        (isLater && run === source.runs.at(-1) ? history.endOf(source) : run.toMs) - Math.max(run.fromMs, toMs);
      return (
        lastedMs > Math.max(BRIEF_MS, 2 * gapMs) || (isLater && run.reached.ready !== undefined && lastedMs > gapMs)
      );
    }),
  );
}

function hasStopped(problem: Problem, rhythm: Rhythm, quietMs: number): boolean {
  // The faster and the longer it beat, the sooner its silence tells.
  const leastMs = rhythm.episode.bursts >= STEADY_BURSTS ? QUIET_MS / 3 : QUIET_MS;
  return quietMs > Math.max(leastMs, QUIET_GAPS * rhythm.gapMs, 2 * waitMsOf(problem));
}

function standingIn(problem: Problem, source: Source, rhythm: Rhythm | undefined, history: History): Standing {
  const { excuse, finality, subject } = problem;
  const lasts = rhythm !== undefined && persists(rhythm, QUIET_MS);
  if (finality === 'current') return 'ongoing';
  if (finality === 'result' && !excuse) return 'fatal';
  if (excuse === 'harmless' || (excuse && excuse !== 'optional' && !lasts && finality !== 'exit')) return 'routine';
  if (!rhythm) return finality ? 'fatal' : 'ongoing';
  if (isOfShutdown(source, rhythm)) return 'routine';
  if (finality === 'exit') {
    const own = problem.role === 'symptom' && subject ? history.find((other) => isLogOf(other, subject)) : [];
    return didBetter([source, ...own], rhythm, history) ? 'recovered' : 'fatal';
  }
  const quietMs = history.endOf(source) - rhythm.toMs;
  if (isOfStartUp(source, rhythm, quietMs)) return rhythm.lastedMs > BRIEF_MS ? 'stopped' : 'routine';
  return hasStopped(problem, rhythm, quietMs) ? 'stopped' : 'ongoing';
}

function severityOf(problem: Problem, standing: Standing, source: Source, rhythm: Rhythm | undefined): Severity {
  const { severity, excuse, finality } = problem;
  if (problem.chosen || severity === 'info') return severity;
  if (standing === 'routine') return 'info';
  if (standing === 'fatal') return 'error';
  if (isOver(standing)) {
    const mattered =
      finality === 'exit' || (problem.recovered ? severity === 'warning' : (rhythm?.lastedMs ?? 0) > BRIEF_MS);
    return mattered && excuse !== 'optional' ? 'warning' : 'info';
  }
  if (excuse === 'optional') return 'warning';
  if (!rhythm || finality || source.lines <= EXCERPT_LINES || persists(rhythm)) return severity;
  // A stray in a long log matters less than its level says, unless the log ends on it.
  const endsOnIt = source.toMs - rhythm.toMs <= (problem.role === 'catch-all' ? 1000 : SETTLED_MS + waitMsOf(problem));
  if (endsOnIt) return severity;
  return severity === 'warning' && problem.role === 'catch-all' ? 'info' : 'warning';
}

function timesBySource({ evidence }: Problem, { shiftMs }: PlacedLog): Map<string, number[]> {
  const times = new Map<string, number[]>();
  for (const { source, nearMs } of evidence) {
    if (!times.has(source)) times.set(source, []);
    if (nearMs !== null) times.get(source)?.push(nearMs + shiftMs);
  }
  return times;
}

export function worseFirst(a: Pick<Judged, 'severity' | 'standing'>, b: Pick<Judged, 'severity' | 'standing'>): number {
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing)
  );
}

/** Each source has its own end, so a problem is judged in each, and stands as it does in the worst. */
export function judgeStanding(problem: Problem, log: PlacedLog, history: History): Judged | undefined {
  const { recovered, unrecovered, excuse } = problem;
  const hasRecovered =
    recovered || (unrecovered.length > 0 && unrecovered.every((failed) => history.hasSucceeded(log, failed)));
  const inSources = Array.from(timesBySource(problem, log), ([name, times]) => {
    const [source, rhythm] = [history.sourceOf(log, name), rhythmOf(times)];
    const standing = hasRecovered && excuse !== 'harmless' ? 'recovered' : standingIn(problem, source, rhythm, history);
    return { standing, severity: severityOf(problem, standing, source, rhythm), source, rhythm };
  });
  const [worst] = inSources.sort(worseFirst);
  return worst && { path: log.path, problem, span: spanOver(inSources.map(({ rhythm }) => rhythm)), ...worst };
}

// The one place where an incident decides how severe a problem is, and so whether `check` passes.
import { BRIEF_MS, type Severity } from '../problems/problem';
import type { Standing } from './cause';
import { isOver } from './cause';
import type { IncidentContext } from './context';
import { QUIET_MS, recurs, SETTLED_MS } from './occurrence-stats';
import type { ProblemInSource } from './report';
import { FEW, fillsEndOfLog, fillsExcerpt, isShownHealthy, keepsRecurring, waitMsOf } from './standing';

type Test = (seen: ProblemInSource & { readonly standing: Standing }, context: IncidentContext) => boolean;

/** `own` is what its rule or its level says, and `milder` is one step below that. */
type Outcome = Severity | 'own' | 'milder';

const isUnknown = ({ problem }: ProblemInSource): boolean => problem.role === 'catch-all';

/** A known failure with a reason is worth a warning sooner than a message that may mean nothing. */
const OUTAGE_MS = BRIEF_MS / 2;

/** The pass has already weighed what it saw recover, by how long that took. */
const leftItsMark: Test = ({ standing, finality, stats, problem }) => {
  if (!isOver(standing)) return false;
  if (finality === 'exit' || problem.reason?.serious) return true;
  if (problem.role === 'catch-all' && problem.severity !== 'error') return false;
  const lasted = problem.recovered ? problem.severity === 'warning' : (stats?.lastedMs ?? 0) > BRIEF_MS;
  const wasOutage = problem.role !== 'catch-all' && (stats?.lastedMs ?? 0) > OUTAGE_MS && problem.reason !== null;
  return (lasted || wasOutage) && problem.benign === null;
};

const isSerious = ({ problem }: ProblemInSource): boolean => problem.reason?.serious === true;

const isOptional: Test = (seen, context) =>
  seen.problem.benign === 'optional' && !isSerious(seen) && !fillsExcerpt(seen, context);

/** Busy systems that are healthy meet races all day. Only one that a rule knows to matter, and that keeps on, is worse. */
const isMinorWork: Test = (seen) => {
  const { benign } = seen.problem;
  if (benign === null || isSerious(seen)) return false;
  return benign === 'optional' || (benign === 'transient' && isUnknown(seen)) || !keepsRecurring(seen, QUIET_MS);
};

/** A rule gives the fact `isSlight` to a delay that matters only if it is frequent. So does an error that has passed before. */
const isOccasional: Test = (seen) => {
  const { problem, stats, source } = seen;
  if (!stats || source.toMs - source.fromMs <= QUIET_MS) return false;
  if (problem.facts.isSlight === true) return !recurs(stats) || stats.gapMs > SETTLED_MS;
  const hasPassedBefore = stats.episode.fromMs > stats.fromMs && !recurs(stats) && stats.lastedMs === 0;
  return isUnknown(seen) && problem.reason?.class === 'transient' && hasPassedBefore && source.toMs > stats.toMs;
};

/** So many occurrences within so many lines leave no room for other work. */
const [LOOP_TURNS, LOOP_LINES] = [5, 15];

/** The program did nothing but fail at it, every few seconds, when its one log was saved. */
const endsInLoop: Test = (seen, { state, history }) => {
  const { problem, stats } = seen;
  const isDelay = problem.facts.isSlight !== undefined;
  if (history.logs.length > 1 || state.isSaved || problem.benign === 'optional' || isDelay) return false;
  const isLoop = !stats || (recurs(stats, QUIET_MS) && stats.gapMs <= 2 * SETTLED_MS);
  const [earlier, last] = [problem.evidence.at(-LOOP_TURNS), problem.evidence.at(-1)];
  const isDense = earlier && last ? last.line - earlier.line <= LOOP_LINES : false;
  return isLoop && isDense && problem.statesFailure && fillsEndOfLog(seen);
};

const isAdvice: Test = (seen, context) =>
  isUnknown(seen) && seen.problem.severity === 'warning' && !seen.problem.statesFailure && !fillsExcerpt(seen, context);

/** Many programs log a refusal as a warning, since they will try again. But no retry fixes a persistent reason. */
const isStuck: Test = (seen) => {
  const { benign, reason, count } = seen.problem;
  return !isUnknown(seen) && !benign && reason?.class === 'persistent' && count > FEW && keepsRecurring(seen, QUIET_MS);
};

/** A collector's dump or report always holds some old error that nothing dates. Only many at its end show more. */
const isUndated: Test = (seen, { state, history }) => {
  const { stats, problem, log } = seen;
  if (stats || fillsEndOfLog(seen)) return false;
  // What a person ran in a terminal is no part of a dump.
  if (
    problem.code === 'tool.error' &&
    history.logs.length === 1 &&
    problem.bySource.some(({ last }) => last.source === '')
  )
    return false;
  return state.isSaved || (problem.code !== 'tool.error' && log.digest.runs.some(({ toMs }) => toMs !== null));
};

/** It may have been a wait at start-up, or it stands in a file that is no program's log. */
const isUndatedNoise: Test = (seen, context) => {
  const { reason, innermost } = seen.problem;
  const isWait = reason ? reason.class !== 'persistent' : isUnknown(seen) && innermost === null;
  const isInListing = isUnknown(seen) && context.state.isSaved && !isOfWorkload(seen, context);
  return isUndated(seen, context) && (isWait || isInListing);
};

const isOfWorkload = ({ source, problem }: ProblemInSource, { services }: IncidentContext): boolean =>
  Boolean(
    source.subject ?? services.ofProgram(source.program) ?? (problem.subject && services.ofSubject(problem.subject)),
  );

/** A machine that works has units that once failed, of which the cluster needs none. */
const isUndatedExit: Test = (seen, context) =>
  seen.finality === 'exit' && context.state.isSaved && !seen.stats && !isOfWorkload(seen, context);

/** Where there are no times, lines are the only clock. A failing command prints less than this before it ends. */
const LONG_OUTPUT_LINES = 200;

const wasPassedOver: Test = (seen) => isUnknown(seen) && seen.problem.linesAfter > LONG_OUTPUT_LINES;

/** A healthy program may well report the failure of something else. */
const isKnownOfHealthy: Test = (seen, context) => !isUnknown(seen) && isShownHealthy(seen, context);

const isTooSoonToTell: Test = (seen) => {
  const { stats, source, problem } = seen;
  if (!stats || source.toMs - source.fromMs < QUIET_MS) return true;
  return !problem.benign && source.toMs - stats.toMs <= (isUnknown(seen) ? 1000 : SETTLED_MS + waitMsOf(problem));
};

interface Row {
  readonly name: string;
  readonly outcome: Outcome;
  readonly because: string;
  readonly holds: Test;
}

const row = (name: string, outcome: Outcome, holds: Test, because: string): Row => ({ name, outcome, holds, because });

/** The first row that holds decides. */
export const SEVERITY_TESTS: readonly Row[] = [
  row('user', 'own', ({ problem }) => problem.hasUserSeverity, 'Your configuration sets its severity.'),
  row('routine', 'info', ({ standing }) => standing === 'routine', 'What is routine is only information.'),
  row('left-a-mark', 'warning', leftItsMark, 'It is over, but it lasted, ended a run, or has a serious reason.'),
  row('over', 'info', ({ standing }) => isOver(standing), 'It was brief, and is over.'),
  row('remark', 'info', ({ problem }) => problem.severity === 'info', 'Its rule takes it for information.'),
  row('undated-exit', 'warning', isUndatedExit, 'It has no time, and the saved state does not show it.'),
  row('ended-run', 'error', ({ standing }) => standing === 'fatal', 'What ends a run is an error.'),
  row('shown', 'own', ({ finality }) => finality === 'current', 'It is as severe as its rule says.'),
  row('occasional', 'info', isOccasional, 'It is slight, and comes only now and then, as on any busy system.'),
  row('optional', 'info', isOptional, 'Nothing depends on this work.'),
  row('ends-in-loop', 'error', endsInLoop, 'Its program does nothing else up to the end of the log.'),
  row(
    'minor-work',
    'warning',
    isMinorWork,
    'Healthy systems meet this too, but here it keeps on or is most of the input.',
  ),
  row('advice', 'info', isAdvice, 'The warning does not say that anything failed.'),
  row('stuck', 'error', isStuck, 'It keeps recurring, for a reason that does not pass by itself.'),
  row(
    'reporter-healthy',
    'warning',
    isKnownOfHealthy,
    'A rule knows it, but the saved state shows its program as healthy.',
  ),
  row('program-healthy', 'milder', isShownHealthy, 'The saved state shows its program or its subject as healthy.'),
  row('serious', 'error', isSerious, 'Healthy systems never meet its reason.'),
  row('undated-noise', 'info', isUndatedNoise, 'It has no time, and may have passed long ago.'),
  row('undated', 'milder', isUndated, 'It has no time, so nothing shows that it goes on.'),
  row('went-on', 'milder', wasPassedOver, 'Its command went on for long after it.'),
  row('recurring', 'own', (seen) => keepsRecurring(seen), 'It keeps recurring, so its level counts.'),
  row('too-soon', 'own', isTooSoonToTell, 'The log ends too soon to show that it is a stray, so its level counts.'),
  row(
    'known-stray',
    'warning',
    (seen) => (!isUnknown(seen) || seen.problem.reason?.class === 'persistent') && !seen.problem.benign,
    'It did not recur, but a rule knows it, or its reason does not pass by itself.',
  ),
];

const STRAY = { outcome: 'milder', because: 'It did not recur, so it is milder than its level.' } as const;

export function severityOf(
  seen: ProblemInSource,
  standing: Standing,
  context: IncidentContext,
): { severity: Severity; because: string } {
  const facts = { ...seen, standing };
  const { outcome, because } =
    SEVERITY_TESTS.find(({ name, holds }) => !context.without.has(name) && holds(facts, context)) ?? STRAY;
  const own = seen.problem.severity;
  const milder = own === 'error' ? 'warning' : 'info';
  return { severity: outcome === 'own' ? own : outcome === 'milder' ? milder : outcome, because };
}

// The grounds on which one problem is the effect of another.
import { partitionPoint } from '../core/state/sorted';
import type { Confidence } from '../problems/dependencies';
import type { Occurrence, Problem } from '../problems/problem';
import { areRelated, isWithin } from '../problems/subject';
import { isActive } from './cause';
import type { TimeSpan } from './clocks';
import type { IncidentContext } from './context';
import type { ProblemGroup } from './groups';
import { endsItsLog, isLogOf } from './history';
import { recurs } from './occurrence-stats';
import type { Report } from './report';
import { FEW } from './standing';

export interface Grounds {
  readonly confidence: Confidence;
  readonly misleading?: boolean;
  /** A sentence. */
  readonly because: string;
}

/** Says why one problem is the effect of another, if it is. Their times are known to allow it. */
type LinkTest = (cause: ProblemGroup, effect: ProblemGroup, context: IncidentContext) => Grounds | false | undefined;

/** A cause may be logged a little after its effect, by a slower caller or after a timeout. */
export const EARLY_MS = 45_000;
/** A script may gather logs between its error and its exit, and a collector may save objects before the logs end. */
export const COLLECTING_MS = 60_000;
const JUST_BEFORE_MS = 15_000;
const JUST_BEFORE_LINES = 40;
const NEXT_LINES = 3;
const INSTANT_MS = 5;
const REPORT_LINES = 100;
/** Fewer may be neighbours by chance. */
const LEAST_PAIRS = 3;

const certain = (because: string): Grounds => ({ confidence: 'certain', because });
const likely = (because: string): Grounds => ({ confidence: 'likely', because });
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const isEndpoint = ({ problem }: ProblemGroup): boolean => problem.subject?.kind === 'endpoint';
export const isUnknown = ({ problem }: ProblemGroup): boolean => problem.role === 'catch-all';
const isConsequence = ({ reason }: Problem): boolean => reason?.class === 'consequence';
const couldEndRun = ({ problem }: ProblemGroup): boolean => problem.severity === 'error' && problem.role !== 'symptom';

/** A crash loop or a failed unit, and what its own log says last. */
const lastError: LinkTest = (cause, effect) => {
  if (effect.problem.role !== 'symptom' || !couldEndRun(cause)) return false;
  if (cause.standing === 'ongoing' && !isActive(effect.standing)) return false;
  const isLast = (report: Report): boolean => {
    const { source, stats, finality } = report;
    if (!effect.subjects.some((subject) => isLogOf(source, subject))) return false;
    const endsRun = source.runs.some(({ toMs }) => stats && Math.abs(toMs - stats.toMs) <= 1000);
    return finality === 'exit' || endsRun || endsItsLog(report);
  };
  return cause.reports.some(isLast) && certain('The cause was its last error before the exit.');
};

const listed: LinkTest = (cause, effect, { dependencies }) => {
  const found = dependencies.find(
    ({ causes, effects, related, when }) =>
      (effects?.includes(effect.problem.code) ?? true) &&
      (causes?.includes(cause.problem.code) ?? true) &&
      (!related || cause.subjects.some((a) => effect.subjects.some((b) => areRelated(a, b)))) &&
      (when?.(cause.problem, effect.problem) ?? true),
  );
  return found && { confidence: found.confidence ?? 'certain', misleading: found.misleading, because: found.because };
};

/** By so many of its needs, of which a rule names the nearest first. */
const needed =
  (most: number): LinkTest =>
  (cause, { problem }, { services }) => {
    const { subject } = cause.problem;
    for (const need of problem.needs.slice(0, most)) {
      const service = services.ofSubject(need);
      if (service && service === cause.service) return certain(`It needs ${service.name}.`);
      if (subject && !isUnknown(cause) && isWithin(subject, need)) return certain(`It needs that ${need.kind}.`);
    }
    return false;
  };

/** A service's own failure explains the refusals on its port. */
const ownPort: LinkTest = (cause, effect) => {
  const { service } = cause;
  if (!service || service !== effect.service) return false;
  return isEndpoint(effect) && !isEndpoint(cause) && certain(`That is where ${service.name} listens.`);
};

/** So does the error on which its log ends. */
const portAfterError: LinkTest = (cause, effect, { services }) => {
  const { service } = effect;
  if (!service || !isEndpoint(effect) || isEndpoint(cause) || !couldEndRun(cause)) return false;
  // A name server that gets no answer from a name server speaks of another.
  if (services.ofProgram(effect.source.program) === service) return false;
  const isLast = (report: Report): boolean =>
    services.ofProgram(report.source.program) === service &&
    endsItsLog(report) &&
    report.source.toMs <= (effect.span?.fromMs ?? Infinity) + JUST_BEFORE_MS;
  return cause.reports.some(isLast) && likely(`The cause was the last error of ${service.name} before it went silent.`);
};

const serviceNeeds: LinkTest = ({ service }, effect) =>
  service &&
  effect.service?.needs?.includes(service) &&
  certain(`${capitalised(effect.service.name)} needs ${service.name}.`);

const sameError: LinkTest = (cause, effect) => {
  const { innermost } = effect.problem;
  if (!isUnknown(effect) || isUnknown(cause) || innermost === null) return false;
  return cause.reports.some(({ problem }) => problem.innermost === innermost) && certain('Both end in the same error.');
};

/** A full disk or an expired certificate breaks many things at once. Any reason may recur on a program's way to its exit. */
const sameReason: LinkTest = (cause, effect) => {
  const { reason } = cause.problem;
  const isOnTheWay = cause.finality === 'exit' && cause.source === effect.source && isUnknown(effect);
  const isSame = reason?.id === effect.problem.reason?.id || (isOnTheWay && isConsequence(effect.problem));
  return (
    reason !== null &&
    isSame &&
    (reason.serious || isOnTheWay) &&
    !isConsequence(cause.problem) &&
    likely('Both fail for the same reason.')
  );
};

const saysLittle = (problem: Problem): boolean =>
  isConsequence(problem) || (problem.role === 'catch-all' && !problem.reason && problem.innermost === null);

/** Whether each occurrence of one problem has one of another beside it, in the same source. */
function accompanies(effect: Problem, cause: Problem, isBeside: (a: Occurrence, b: Occurrence) => boolean): boolean {
  return effect.evidence.every((one) => {
    const next = partitionPoint(cause.evidence, ({ line }) => line < one.line);
    return cause.evidence
      .slice(Math.max(0, next - 1), next + 1)
      .some((other) => other.source === one.source && isBeside(one, other));
  });
}

/** A program may log one failure in several records, of which the later say too little to stand alone. */
const follows: LinkTest = ({ problem: cause, path }, { problem, path: effectPath }) =>
  path === effectPath &&
  problem.evidence.length >= LEAST_PAIRS &&
  saysLittle(problem) &&
  !saysLittle(cause) &&
  accompanies(problem, cause, (a, b) => a.line >= b.line && a.line - b.line <= NEXT_LINES) &&
  likely('It is logged just after the cause, every time.');

/** Or it logs a report with its stack line by line, once. The line with a reason stands for all, or else the first. */
const sameReport: LinkTest = (cause, effect) => {
  const isFragment = isUnknown(effect) && (!effect.problem.reason || isConsequence(effect.problem));
  if (!isFragment || cause.path !== effect.path || effect.stats?.episode.bursts !== 1) return false;
  const hasReason = cause.problem.reason?.class === 'persistent';
  if (cause.severity !== 'error' || !(hasReason || isUnknown(cause))) return false;
  const isTogether = (a: Occurrence, b: Occurrence): boolean => {
    const afterMs = (a.nearMs ?? Number.NaN) - (b.nearMs ?? 0);
    // Equal stamps may only be of a coarse clock.
    const isAtOnce = Math.abs(afterMs) < INSTANT_MS && (afterMs !== 0 || b.ms === null);
    return isAtOnce && (hasReason || afterMs > 0) && Math.abs(a.line - b.line) <= REPORT_LINES;
  };
  return accompanies(effect.problem, cause.problem, isTogether) && likely('It is logged together with the cause.');
};

/** A failure that gives only a command's exit status quotes that command's own error nearby. */
const commandOutput: LinkTest = ({ problem: cause, path }, { problem, path: effectPath }) =>
  path === effectPath &&
  problem.reason?.id === 'exit-status' &&
  cause.code === 'tool.error' &&
  cause.reason?.class === 'persistent' &&
  problem.finality !== null &&
  cause.evidence.some(({ line }) => line > problem.mark.line && line - problem.mark.line <= JUST_BEFORE_LINES) &&
  likely('The cause is in the output of the command that failed.');

/** A unit's name need not be its program's. Then it is the error that comes just before its last exit. */
const beforeExit: LinkTest = (cause, effect) => {
  const exited = effect.stats;
  if (effect.problem.role !== 'symptom' || effect.finality !== 'exit' || cause.path !== effect.path) return false;
  if (!exited || !couldEndRun(cause)) return false;
  const leads = (said: TimeSpan | undefined): boolean =>
    said !== undefined &&
    said.toMs <= exited.toMs + 1000 &&
    exited.toMs - said.toMs <= COLLECTING_MS &&
    (cause.finality === 'exit' || said.fromMs <= exited.fromMs + 1000);
  // In one of its sources or over all, since a host may change its name.
  return (leads(cause.stats) || leads(cause.span)) && likely('The cause was logged just before the exit.');
};

/** A command's closing line that gives no lasting reason of its own, or a failure that only says that it waited in vain. */
function givesUp({ problem, finality }: ProblemGroup): boolean {
  const { code, role, reason } = problem;
  if (code === 'tool.error') return reason?.class !== 'persistent';
  if (reason?.id === 'gave-up-waiting') return finality === 'exit' || role !== 'catch-all';
  return role === 'catch-all' && finality === 'exit' && reason?.id === 'timeout';
}

const gaveUp: LinkTest = (cause, effect) => {
  const near = givesUp(effect) && cause.severity !== 'info' && cause.reports.find(({ path }) => path === effect.path);
  // Tests and jobs follow one another whatever the result.
  if (effect.finality === 'result' && cause.problem.code === effect.problem.code) return false;
  if (!near || (cause.problem.severity !== 'error' && !recurs(cause.stats))) return false;
  const { line } = effect.problem.mark;
  // A list of failures need not start with the one that set off the others.
  const reach =
    isConsequence(effect.problem) && cause.problem.reason?.class === 'persistent' ? JUST_BEFORE_LINES / 4 : 0;
  const before = near.problem.evidence.findLast((occurrence) => occurrence.line < line + reach);
  if (!before || near.problem.mark.line >= line + reach) return false;
  const pauseMs = Math.abs((effect.span?.fromMs ?? Number.NaN) - (cause.span?.toMs ?? 0));
  const isNear =
    line - before.line <= JUST_BEFORE_LINES || pauseMs <= (effect.finality ? COLLECTING_MS : JUST_BEFORE_MS);
  // A script that retries a step may print much more on its way to the exit.
  const endsRetries = effect.problem.reason?.id === 'exit-status' && !effect.span && near.problem.count > FEW;
  return (isNear || endsRetries) && likely('It gave up just after the cause.');
};

/** Whatever a program begins to complain of while a service that it needs is down. */
const during: LinkTest = (cause, effect, { services }) => {
  const { service, span } = cause;
  const begins = effect.stats?.episode.fromMs;
  if (!service || !span || begins === undefined || cause.severity === 'info') return false;
  if (!isUnknown(effect) && !effect.problem.code.startsWith('http.')) return false;
  // Failures that are minutes apart are no outage.
  if ((cause.stats?.gapMs ?? 0) > COLLECTING_MS) return false;
  // A command that says what is wrong with its input would have failed anyway.
  if (effect.problem.code === 'tool.error' && effect.problem.reason?.class === 'persistent') return false;
  // A call that was under way when the service failed is logged when it times out.
  const earlyMs = effect.problem.statesFailure && effect.problem.reason?.class !== 'persistent' ? EARLY_MS : 1000;
  if (begins < span.fromMs - earlyMs || begins > span.toMs + JUST_BEFORE_MS) return false;
  const own = services.ofProgram(effect.source.program);
  const needs = own ? own.needs?.includes(service) : cause.reports.some(({ source }) => source === effect.source);
  return needs && likely(`It began while ${service.name} was failing.`);
};

/** By name, the surest first. */
export const LINK_TESTS: Readonly<Record<string, LinkTest>> = {
  'last-error': lastError,
  listed,
  'command-output': commandOutput,
  'nearest-need': needed(1),
  'any-need': needed(Infinity),
  'own-port': ownPort,
  'port-after-error': portAfterError,
  'service-needs': serviceNeeds,
  'same-error': sameError,
  'same-reason': sameReason,
  follows,
  'same-report': sameReport,
  'before-exit': beforeExit,
  'gave-up': gaveUp,
  during,
};

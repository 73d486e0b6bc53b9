import { partitionPoint } from '../core/state/sorted';
import type { Dependency } from '../problems/dependencies';
import type { Occurrence, Problem } from '../problems/problem';
import { areRelated, isWithin, pathOfSubject } from '../problems/subject';
import type { TimeSpan } from './clocks';
import { isLogOf } from './history';
import { innermostOf } from './innermost';
import type { Judged, Surroundings } from './judged';
import { persists } from './rhythm';
import { endsItsLog } from './standing';
import type { Trouble } from './trouble';
import { subjectsOf } from './trouble';

/** A reason that is a guess starts so. */
export const GUESS = 'Probably:';

export interface Context extends Surroundings {
  readonly dependencies: readonly Dependency[];
}

/** A sentence that says why one trouble is the effect of another, if it is. Their times are known to allow it. */
type Reason = (cause: Trouble, effect: Trouble, context: Context) => string | undefined;

const LAST_WORDS_MS = 15_000;
/** A script may gather logs between its error and its exit. */
const EXIT_WITHIN_MS = 60_000;
const LAST_WORDS_LINES = 40;
/** Fewer may be neighbours by chance. */
const LEAST_PAIRS = 3;

const NEXT_LINES = 3;

/** All that Kubernetes' polling says, whatever it met. */
const WAITED_IN_VAIN = 'timed out waiting for the condition';
const TIMED_OUT = /^(?:context deadline exceeded$|time(?:d )?out waiting)/;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const isEndpoint = ({ problem }: Trouble): boolean => problem.subject?.kind === 'endpoint';

/** By so many of its needs, of which a rule names the nearest first. */
const needed =
  (most: number): Reason =>
  (cause, { problem }, { services }) => {
    const { subject } = cause.problem;
    for (const need of problem.needs.slice(0, most)) {
      const service = services.ofSubject(need);
      if (service && service === cause.service) return `It needs ${service.name}.`;
      if (subject && cause.problem.role !== 'catch-all' && isWithin(subject, need))
        return `It needs that ${need.kind}.`;
    }
    return undefined;
  };

const ofService: Reason = (cause, effect) => {
  const { service } = cause;
  if (!service || !effect.service) return undefined;
  if (service === effect.service)
    return isEndpoint(effect) && !isEndpoint(cause) ? `That is where ${service.name} listens.` : undefined;
  return effect.service.needs?.includes(service)
    ? `${capitalised(effect.service.name)} needs ${service.name}.`
    : undefined;
};

const listed: Reason = (cause, effect, { dependencies }) =>
  dependencies.find(
    ({ causes, effects, related, when }) =>
      effects.includes(effect.problem.code) &&
      causes.includes(cause.problem.code) &&
      (!related || subjectsOf(cause).some((a) => subjectsOf(effect).some((b) => areRelated(a, b)))) &&
      (when?.(cause.problem, effect.problem) ?? true),
  )?.because;

const wrapped: Reason = (cause, effect) => {
  if (effect.problem.role !== 'catch-all' || cause.problem.role === 'catch-all') return undefined;
  const innermost = innermostOf(effect.problem);
  return innermost && cause.tellings.some(({ problem }) => innermostOf(problem) === innermost)
    ? 'Both end in the same error.'
    : undefined;
};

const saysLittle = (problem: Problem): boolean =>
  problem.chain.at(-1) === WAITED_IN_VAIN || (problem.role === 'catch-all' && !innermostOf(problem));

/** A program may log one failure in several records, of which the later say too little to stand alone. */
const follows: Reason = ({ problem: cause, path }, effect) => {
  const { evidence } = effect.problem;
  if (path !== effect.path || evidence.length < LEAST_PAIRS) return undefined;
  const isAfterCause = ({ line, source }: Occurrence): boolean => {
    const before = cause.evidence[partitionPoint(cause.evidence, (other) => other.line < line) - 1];
    return before !== undefined && line - before.line <= NEXT_LINES && before.source === source;
  };
  const fits = evidence.every(isAfterCause) && saysLittle(effect.problem) && !saysLittle(cause);
  return fits ? `${GUESS} it is logged just after it, every time.` : undefined;
};

/** A crash loop or a failed unit, and what its own log says last. */
const lastWords: Reason = (cause, effect) => {
  if (effect.problem.role !== 'symptom' || cause.problem.severity !== 'error' || cause.problem.role === 'symptom')
    return undefined;
  const isLast = (telling: Judged): boolean => {
    const { source, rhythm, finality } = telling;
    if (!subjectsOf(effect).some((subject) => isLogOf(source, subject))) return false;
    const endsRun = source.runs.some(({ toMs }) => rhythm && Math.abs(toMs - rhythm.toMs) <= 1000);
    return finality === 'exit' || endsRun || endsItsLog(telling);
  };
  return cause.tellings.some(isLast) ? 'These were its last words before it exited.' : undefined;
};

/** A unit's name need not be its program's. Then it is the error that comes just before its last exit. */
const beforeExit: Reason = (cause, effect) => {
  const exited = effect.rhythm;
  if (effect.problem.role !== 'symptom' || effect.finality !== 'exit' || cause.path !== effect.path || !exited)
    return undefined;
  if (cause.problem.role === 'symptom' || cause.problem.severity !== 'error') return undefined;
  const leads = (said: TimeSpan | undefined): boolean =>
    said !== undefined &&
    said.toMs <= exited.toMs + 1000 &&
    exited.toMs - said.toMs <= EXIT_WITHIN_MS &&
    (cause.finality === 'exit' || said.fromMs <= exited.fromMs + 1000);
  // In one of its sources or over all, since a host may change its name.
  return leads(cause.rhythm) || leads(cause.span) ? `${GUESS} it was logged just before the exit.` : undefined;
};

const samePart: Reason = ({ problem: cause }, { problem: effect }) => {
  if (effect.role !== 'catch-all' || cause.role === 'catch-all' || !cause.subject || !effect.subject) return undefined;
  return areRelated(cause.subject, effect.subject)
    ? `${GUESS} both are about ${effect.subject.kind} ${pathOfSubject(effect.subject)}.`
    : undefined;
};

/** A command's closing line; or that of a program that waited in vain, and does not say for what. */
const givesUp = ({ problem, finality }: Trouble): boolean =>
  problem.code === 'tool.error' ||
  (problem.role === 'catch-all' && finality === 'exit' && TIMED_OUT.test(problem.chain.at(-1) ?? ''));

/** The trouble that was logged just before that. */
const closing: Reason = (cause, effect) => {
  if (!givesUp(effect) || cause.path !== effect.path || cause.severity === 'info') return undefined;
  const { line } = effect.problem.mark;
  const before = cause.problem.evidence.findLast((occurrence) => occurrence.line < line);
  const pauseMs = Math.abs((effect.span?.fromMs ?? Number.NaN) - (cause.span?.toMs ?? 0));
  const near =
    before && (line - before.line <= LAST_WORDS_LINES || pauseMs <= (effect.finality ? EXIT_WITHIN_MS : LAST_WORDS_MS));
  return near &&
    cause.problem.mark.line < line &&
    (cause.problem.severity === 'error' || (cause.rhythm && persists(cause.rhythm)))
    ? `${GUESS} the command gave up just after it.`
    : undefined;
};

/** Whatever a program begins to complain of while a service that it needs is down. */
const during: Reason = (cause, effect, { services }) => {
  const { service, span } = cause;
  const begins = effect.rhythm?.episode.fromMs;
  if (!service || !span || begins === undefined || cause.severity === 'info' || begins > span.toMs + LAST_WORDS_MS)
    return undefined;
  if (effect.problem.role !== 'catch-all' && !effect.problem.code.startsWith('http.')) return undefined;
  const own = services.ofProgram(effect.source.program);
  const needs = own ? own.needs?.includes(service) : cause.tellings.some(({ source }) => source === effect.source);
  return needs ? `${GUESS} it began while ${service.name} was failing.` : undefined;
};

/** The surest first. */
export const REASONS: readonly Reason[] = [
  lastWords,
  listed,
  needed(1),
  needed(Infinity),
  ofService,
  wrapped,
  follows,
  beforeExit,
  samePart,
  closing,
  during,
];

import type { Dependency } from '../problems/dependencies';
import { areRelated, isWithin, pathOfSubject } from '../problems/subject';
import { isActive } from './cause';
import { isLogOf } from './history';
import type { Judged, Surroundings } from './judged';
import { persists } from './rhythm';
import type { Trouble } from './trouble';
import { innermostOf, subjectsOf } from './trouble';

/** A reason that is a guess starts so. */
export const GUESS = 'Probably:';

export interface Link {
  readonly cause: Trouble;
  readonly because: string;
}

interface Context extends Surroundings {
  readonly dependencies: readonly Dependency[];
}

/** A sentence that says why one trouble is the effect of another, if it is. Their times are known to allow it. */
type Reason = (cause: Trouble, effect: Trouble, context: Context) => string | undefined;

/** A cause may be logged a little after its effect, by a slower caller or after a timeout. */
const EARLY_MS = 45_000;
/** An effect may begin, and go on, this long after its cause was last seen. */
const LATE_MS = 120_000;
const LAST_WORDS_MS = 15_000;
const LAST_WORDS_LINES = 40;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const isEndpoint = ({ problem }: Trouble): boolean => problem.subject?.kind === 'endpoint';

/** Objects may have been saved a little before the logs end, so what recovered only then may still show in them. */
const SAVED_WITHIN_MS = 60_000;

function timesAllow(cause: Trouble, effect: Trouble, { history }: Context): boolean {
  const goesOn = isActive(cause.standing);
  if (!goesOn && effect.finality === 'current')
    return cause.standing === 'recovered' && history.endMs - (cause.span?.toMs ?? -Infinity) <= SAVED_WITHIN_MS;
  if (!cause.span || !effect.span) return goesOn || !isActive(effect.standing);
  const begins = effect.rhythm?.episode.fromMs ?? effect.span.fromMs;
  // Where both go on and rules know them, their starts may lie before their logs', or in another zone.
  const areKnown = cause.problem.role !== 'catch-all' && effect.problem.role !== 'catch-all';
  if (goesOn) return cause.span.fromMs <= begins + EARLY_MS || (areKnown && isActive(effect.standing));
  return cause.span.fromMs <= begins + EARLY_MS && effect.span.toMs <= cause.span.toMs + LATE_MS;
}

/** By so many of its needs, of which a rule names the nearest first. */
const needed =
  (most: number): Reason =>
  (cause, { problem }, { services }) => {
    const { subject } = cause.problem;
    for (const need of problem.needs.slice(0, most)) {
      const service = services.ofSubject(need);
      if (service && service === cause.service) return `It needs ${service.name}.`;
      if (subject && cause.problem.role !== 'catch-all' && isWithin(subject, need))
        return `It needs ${need.kind} ${pathOfSubject(need)}.`;
    }
    return undefined;
  };

const served: Reason = (cause, effect) => {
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

/** A crash loop or a failed unit, and what its own log says last. */
const lastWords: Reason = (cause, effect) => {
  if (effect.problem.role !== 'symptom' || cause.problem.severity !== 'error' || cause.problem.role === 'symptom')
    return undefined;
  const isLast = ({ source, rhythm, problem, finality, path }: Judged): boolean =>
    subjectsOf(effect).some((subject) => isLogOf(source, subject)) &&
    (finality === 'exit' ||
      source.runs.some(({ toMs }) => rhythm && Math.abs(toMs - rhythm.toMs) <= 1000) ||
      source.lastWords.some((words) => words.path === path && words.line - (problem.evidence.at(-1)?.line ?? 0) <= 3));
  return cause.tellings.some(isLast) ? 'These were its last words before it exited.' : undefined;
};

const samePart: Reason = ({ problem: cause }, { problem: effect }) => {
  if (effect.role !== 'catch-all' || cause.role === 'catch-all' || !cause.subject || !effect.subject) return undefined;
  return areRelated(cause.subject, effect.subject)
    ? `Probably: both are about ${effect.subject.kind} ${pathOfSubject(effect.subject)}.`
    : undefined;
};

/** A command's closing line, and the trouble that was logged just before it. */
const closing: Reason = (cause, effect) => {
  if (effect.problem.code !== 'tool.error' || cause.path !== effect.path || cause.severity === 'info') return undefined;
  const { line } = effect.problem.mark;
  const before = cause.problem.evidence.findLast((occurrence) => occurrence.line < line);
  const near =
    before &&
    (line - before.line <= LAST_WORDS_LINES ||
      Math.abs((effect.span?.fromMs ?? Number.NaN) - (cause.span?.toMs ?? 0)) <= LAST_WORDS_MS);
  return near &&
    cause.problem.mark.line < line &&
    (cause.problem.severity === 'error' || (cause.rhythm && persists(cause.rhythm)))
    ? 'Probably: the command gave up just after it.'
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
  return needs ? `Probably: it began while ${service.name} was failing.` : undefined;
};

const beganAfter = (cause: Trouble, effect: Trouble): boolean =>
  (cause.span?.fromMs ?? 0) > (effect.span?.toMs ?? Infinity);

/** The surest first. */
const REASONS: readonly Reason[] = [
  lastWords,
  listed,
  needed(1),
  needed(Infinity),
  served,
  wrapped,
  samePart,
  closing,
  during,
];

/** Each pair is tried, so only so many of the worst troubles take part. */
const MOST_CAUSES = 100;
const MOST_EFFECTS = 1000;

/** The cause of each trouble that has one. The troubles come worst first. */
export function linksOf(troubles: readonly Trouble[], context: Context): Map<Trouble, Link> {
  const links = new Map<Trouble, Link>();
  const leadsTo = (from: Trouble | undefined, to: Trouble): boolean =>
    from !== undefined && (from === to || leadsTo(links.get(from)?.cause, to));
  const candidates = troubles.filter(({ standing }) => standing !== 'routine').slice(0, MOST_EFFECTS);
  const possible = candidates.map((effect) => ({
    effect,
    causes: candidates
      .slice(0, MOST_CAUSES)
      .filter((cause) => !cause.problem.chosen && !effect.problem.chosen && timesAllow(cause, effect, context))
      .sort((a, b) => Number(beganAfter(a, effect)) - Number(beganAfter(b, effect))),
  }));
  for (const reason of REASONS) {
    for (const { effect, causes } of possible) {
      for (const cause of links.has(effect) ? [] : causes) {
        const because = reason(cause, effect, context);
        if (!because || leadsTo(cause, effect)) continue;
        links.set(effect, { cause, because });
        break;
      }
    }
  }
  return links;
}

// Which problem is the effect of which.
import { isActive } from './cause';
import type { IncidentContext } from './context';
import type { ProblemGroup } from './groups';
import { COLLECTING_MS, EARLY_MS, type Grounds, isUnknown, LINK_TESTS } from './link-tests';
import { recurs } from './occurrence-stats';

export interface Link extends Grounds {
  readonly cause: ProblemGroup;
}

/** An effect may begin, and go on, this long after its cause was last seen. */
const LATE_MS = 120_000;
/** Each pair is tried, so only so many of the worst problems take part. */
const MOST_CAUSES = 100;
const MOST_EFFECTS = 1000;

function timesAllow(cause: ProblemGroup, effect: ProblemGroup, { history }: IncidentContext): boolean {
  const goesOn = isActive(cause.standing);
  if (!goesOn && effect.finality === 'current' && isActive(effect.standing))
    return cause.standing === 'recovered' && history.endMs - (cause.span?.toMs ?? -Infinity) <= COLLECTING_MS;
  if (!cause.span || !effect.span) return goesOn || !isActive(effect.standing);
  const beginsInTime = cause.span.fromMs <= (effect.stats?.episode.fromMs ?? effect.span.fromMs) + EARLY_MS;
  // Where both go on and rules know them, their starts may lie before their logs', or in another zone.
  if (goesOn) return beginsInTime || (!isUnknown(cause) && !isUnknown(effect) && isActive(effect.standing));
  return beginsInTime && effect.span.toMs <= cause.span.toMs + LATE_MS;
}

/** A link may lower an effect, and raises a cause to its worst effect. Neither may undo a severity that the user chose. */
const choicesAllow = (cause: ProblemGroup, effect: ProblemGroup): boolean =>
  !effect.problem.hasUserSeverity && (!cause.problem.hasUserSeverity || cause.severity === 'error');

/** An effect is over with its cause. A guess must not end a failure that is seen to go on. */
const hides = (cause: ProblemGroup, effect: ProblemGroup, { confidence }: Grounds): boolean =>
  confidence === 'likely' && !isActive(cause.standing) && isActive(effect.standing) && recurs(effect.stats, LATE_MS);

const beganAfter = (cause: ProblemGroup, effect: ProblemGroup): boolean =>
  (cause.span?.fromMs ?? 0) > (effect.span?.toMs ?? Infinity);

/** The cause of each problem that has one. The problems come ranked, and the best that fits is taken. */
export function linksOf(groups: readonly ProblemGroup[], context: IncidentContext): Map<ProblemGroup, Link> {
  const links = new Map<ProblemGroup, Link>();
  const leadsTo = (from: ProblemGroup | undefined, to: ProblemGroup): boolean =>
    from !== undefined && (from === to || leadsTo(links.get(from)?.cause, to));
  const candidates = groups.filter(({ standing }) => standing !== 'routine').slice(0, MOST_EFFECTS);
  // The lowest ranked go first, so that of two that could each explain the other, the higher is the cause.
  const possible = candidates.toReversed().map((effect) => ({
    effect,
    causes: candidates
      .slice(0, MOST_CAUSES)
      .filter((cause) => choicesAllow(cause, effect) && timesAllow(cause, effect, context))
      .sort((a, b) => Number(beganAfter(a, effect)) - Number(beganAfter(b, effect))),
  }));
  for (const [name, test] of Object.entries(LINK_TESTS)) {
    for (const { effect, causes } of context.without.has(name) ? [] : possible) {
      for (const cause of links.has(effect) ? [] : causes) {
        const grounds = test(cause, effect, context);
        if (!grounds || leadsTo(cause, effect) || hides(cause, effect, grounds)) continue;
        links.set(effect, { cause, ...grounds });
        break;
      }
    }
  }
  return links;
}

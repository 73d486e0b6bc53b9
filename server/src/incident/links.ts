import { isActive } from './cause';
import type { Context } from './reasons';
import { REASONS } from './reasons';
import type { Trouble } from './trouble';

export interface Link {
  readonly cause: Trouble;
  readonly because: string;
}

/** A cause may be logged a little after its effect, by a slower caller or after a timeout. */
const EARLY_MS = 45_000;
/** An effect may begin, and go on, this long after its cause was last seen. */
const LATE_MS = 120_000;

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

/** A link may lower an effect, and raises a cause to its worst effect. Neither may undo a severity that the user chose. */
const choicesAllow = (cause: Trouble, effect: Trouble): boolean =>
  !effect.problem.chosen && (!cause.problem.chosen || cause.severity === 'error');

const beganAfter = (cause: Trouble, effect: Trouble): boolean =>
  (cause.span?.fromMs ?? 0) > (effect.span?.toMs ?? Infinity);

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
      .filter((cause) => choicesAllow(cause, effect) && timesAllow(cause, effect, context))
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

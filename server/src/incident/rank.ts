import { addTo } from '../core/state/lists';
import { compareText } from '../core/state/sorted';
import { BRIEF_MS, bySeverity } from '../problems/problem';
import { isActive, isOver, STANDINGS } from './cause';
import type { Judged } from './judged';
import { worseFirst } from './judged';
import type { Link } from './links';
import { GUESS } from './reasons';
import { persists } from './rhythm';
import { isFading } from './standing';
import type { Trouble } from './trouble';

/** A trouble with its effects. It counts for as much as the worst of them. */
export interface Tree extends Pick<Judged, 'severity' | 'standing'> {
  readonly trouble: Trouble;
  readonly because: string | null;
  readonly effects: readonly Tree[];
  /** How many errors and warnings it explains for sure. */
  readonly explains: number;
}

/** How surely it keeps needed work from being done. */
function blocksWork({ problem, service, rhythm }: Trouble): number {
  if (problem.blocked || problem.excuse) return 0;
  const isKnown = problem.role !== 'catch-all';
  return (
    1 +
    Number(isKnown) +
    Number(service !== undefined) +
    Number(!rhythm || persists(rhythm) || problem.finality !== null)
  );
}

export function byWeight(a: Trouble, b: Trouble): number {
  return worseFirst(a, b) || blocksWork(b) - blocksWork(a) || byTieBreak(a, b);
}

function byTieBreak(a: Trouble, b: Trouble): number {
  return (
    Number(isFading(a)) - Number(isFading(b)) ||
    (a.finality && b.finality ? 0 : (b.rhythm?.episode.bursts ?? 0) - (a.rhythm?.episode.bursts ?? 0)) ||
    compareText(a.path, b.path) ||
    a.problem.mark.line - b.problem.mark.line ||
    a.problem.mark.start - b.problem.mark.start
  );
}

function byRank(a: Tree, b: Tree): number {
  // What stopped stands no worse than what recovered.
  const order = ({ standing }: Tree): number => STANDINGS.indexOf(standing === 'stopped' ? 'recovered' : standing);
  const work = ({ trouble, effects }: Tree): number => Math.max(blocksWork(trouble), ...effects.map(work));
  // What is over may be a warning only for a restart that it cost, and then matters less than what lasted.
  const lasted = ({ standing, trouble, effects }: Tree): boolean =>
    isOver(standing) && ((trouble.rhythm?.lastedMs ?? 0) > BRIEF_MS || effects.some(lasted));
  return (
    bySeverity(a, b) ||
    Number(a.trouble.problem.blocked) - Number(b.trouble.problem.blocked) ||
    Number(a.trouble.problem.excuse !== null) - Number(b.trouble.problem.excuse !== null) ||
    order(a) - order(b) ||
    Number(lasted(b)) - Number(lasted(a)) ||
    work(b) - work(a) ||
    b.explains - a.explains ||
    byTieBreak(a.trouble, b.trouble)
  );
}

/** The causes, ranked, each with its effects. */
export function rank(troubles: readonly Trouble[], links: ReadonlyMap<Trouble, Link>): Tree[] {
  const effectsOf = new Map<Trouble, Trouble[]>();
  for (const [effect, { cause }] of links) addTo(effectsOf, cause, effect);
  const treeOf = (trouble: Trouble, causeIsOver: boolean): Tree => {
    // What lingers of trouble that is over is over too, unless it ended a run.
    const lingers = causeIsOver && trouble.standing === 'ongoing';
    const own: Pick<Tree, 'severity' | 'standing'> = lingers
      ? { standing: 'stopped', severity: trouble.severity === 'info' ? 'info' : 'warning' }
      : trouble;
    const effects = (effectsOf.get(trouble) ?? []).map((effect) => treeOf(effect, isOver(own.standing))).sort(byRank);
    const worst = [own, ...effects].sort(worseFirst)[0] ?? own;
    const { severity } = worst;
    const standing = isActive(worst.standing) ? worst.standing : own.standing;
    const explains = effects.reduce(
      (sum, effect) =>
        sum + (effect.because?.startsWith(GUESS) ? 0 : effect.explains + Number(effect.severity !== 'info')),
      0,
    );
    return { trouble, severity, standing, because: links.get(trouble)?.because ?? null, effects, explains };
  };
  return troubles
    .filter((trouble) => !links.has(trouble))
    .map((trouble) => treeOf(trouble, false))
    .sort(byRank);
}

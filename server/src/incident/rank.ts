import { SEVERITIES } from '../problems/problem';
import { STANDINGS } from './cause';
import type { Link } from './links';
import type { Judged } from './standing';
import { persists, worseFirst } from './standing';
import type { Trouble } from './trouble';

/** A trouble with its effects. It counts for as much as the worst of them. */
export interface Tree extends Pick<Judged, 'severity' | 'standing'> {
  readonly trouble: Trouble;
  readonly because: string | null;
  readonly effects: readonly Tree[];
  /** How many errors and warnings it explains. */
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
    (b.rhythm?.episode.bursts ?? 0) - (a.rhythm?.episode.bursts ?? 0) ||
    Number(a.path > b.path) - Number(a.path < b.path) ||
    a.problem.mark.line - b.problem.mark.line ||
    a.problem.mark.start - b.problem.mark.start
  );
}

function byRank(a: Tree, b: Tree): number {
  // What stopped stands no worse than what recovered.
  const order = ({ standing }: Tree): number => STANDINGS.indexOf(standing === 'stopped' ? 'recovered' : standing);
  const work = ({ trouble, effects }: Tree): number => Math.max(blocksWork(trouble), ...effects.map(work));
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    Number(a.trouble.problem.blocked) - Number(b.trouble.problem.blocked) ||
    order(a) - order(b) ||
    work(b) - work(a) ||
    b.explains - a.explains ||
    byTieBreak(a.trouble, b.trouble)
  );
}

/** The causes, ranked, each with its effects. */
export function rank(troubles: readonly Trouble[], links: ReadonlyMap<Trouble, Link>): Tree[] {
  const effectsOf = new Map<Trouble, Trouble[]>();
  for (const [effect, { cause }] of links) effectsOf.get(cause)?.push(effect) ?? effectsOf.set(cause, [effect]);
  const treeOf = (trouble: Trouble): Tree => {
    const effects = (effectsOf.get(trouble) ?? []).map(treeOf).sort(byRank);
    const { severity, standing } = [trouble, ...effects].sort(worseFirst)[0] ?? trouble;
    const explains = effects.reduce((sum, effect) => sum + effect.explains + Number(effect.severity !== 'info'), 0);
    return { trouble, severity, standing, because: links.get(trouble)?.because ?? null, effects, explains };
  };
  return troubles
    .filter((trouble) => !links.has(trouble))
    .map(treeOf)
    .sort(byRank);
}

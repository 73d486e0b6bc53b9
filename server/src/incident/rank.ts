// The one ranking: each cause's score is the sum of its weighted signals.
import { addTo } from '../core/state/lists';
import { compareText } from '../core/state/sorted';
import { DAY_MS } from '../core/text/duration';
import { BRIEF_MS, type Problem, SEVERITIES } from '../problems/problem';
import type { Signal } from './cause';
import { isActive, isAlarm, isOver } from './cause';
import type { IncidentContext } from './context';
import type { ProblemGroup } from './groups';
import type { Link } from './links';
import type { Weight } from './report';
import { worseFirst } from './report';
import { severityOf } from './severity';
import { keepsRecurring } from './standing';

/** A problem with its effects. It counts for as much as the worst of them. */
export interface Tree extends Weight {
  readonly group: ProblemGroup;
  readonly link: Link | undefined;
  readonly effects: readonly Tree[];
  /** How many errors and warnings it explains for certain. */
  readonly explains: number;
  readonly signals: readonly Signal[];
  readonly score: number;
}

type Unscored = Omit<Tree, 'signals' | 'score'>;

interface WeightedSignal {
  readonly weight: number;
  /** What it says, as a report prints it. */
  readonly meaning: string;
  /** From -1 to 1. */
  of(tree: Unscored, context: IncidentContext): number | boolean;
}

function worthOfReason({ reason }: Problem): number {
  if (!reason) return 0;
  return reason.serious ? 1 : { persistent: 0.5, transient: 0.25, consequence: -0.5 }[reason.class];
}

/** A bare crash loop does not count, since it says nothing of why. */
const isShown = ({ group, effects }: Unscored): boolean =>
  (group.problem.role !== 'symptom' || effects.length > 0) &&
  group.reports.some(({ finality, severity }) => finality === 'current' && severity === 'error');

/** 0 for none, 1/2 for `half`, and never 1. */
const saturating = (count: number, half: number): number => count / (count + half);

const someInTree = (tree: Unscored, test: (group: ProblemGroup) => boolean): boolean =>
  test(tree.group) || tree.effects.some((effect) => someInTree(effect, test));

const longestMsOf = ({ group, effects }: Unscored): number =>
  effects.reduce((most, effect) => Math.max(most, longestMsOf(effect)), group.stats?.lastedMs ?? 0);

/** The first two keep the order of errors, warnings and information. `npm run eval -- --fit` checks the other weights. */
export const SIGNALS: Readonly<Record<string, WeightedSignal>> = {
  severity: {
    weight: 400,
    meaning: 'it or an effect is an error or a warning',
    of: ({ severity }) => 1 - SEVERITIES.indexOf(severity) / 2,
  },
  standing: {
    weight: 80,
    meaning: 'what goes on comes before what is over',
    of: (tree) => (isOver(tree.standing) ? 0.5 : isActive(tree.standing) ? (isAlarm(tree) ? 1 : 0.25) : 0),
  },
  fatal: {
    weight: 4,
    meaning: 'it or an effect ended a run, or the saved state shows it',
    of: (tree) => tree.standing === 'fatal' || isShown(tree),
  },
  known: {
    weight: 2,
    meaning: 'a rule knows it or an effect',
    of: (tree) => someInTree(tree, ({ problem }) => problem.role !== 'catch-all'),
  },
  reason: {
    weight: 2,
    meaning: 'how much its reason says',
    of: ({ group }) => worthOfReason(group.problem),
  },
  service: {
    weight: 2,
    meaning: 'a service that others need fails',
    of: (tree) => someInTree(tree, ({ service }) => service !== undefined),
  },
  explains: { weight: 3, meaning: 'it explains other problems', of: ({ explains }) => saturating(explains, 2) },
  lasts: {
    weight: 2,
    meaning: 'it or an effect keeps on',
    of: (tree) => someInTree(tree, (group) => !group.stats || group.finality !== null || keepsRecurring(group)),
  },
  lasted: {
    weight: 10,
    meaning: 'it is over, but it or an effect lasted',
    of: (tree) => (isOver(tree.standing) ? saturating(longestMsOf(tree), BRIEF_MS) : 0),
  },
  frequent: {
    weight: 1,
    meaning: 'it recurs often',
    of: ({ group }) => (group.finality ? 0.5 : saturating(group.stats?.episode.bursts ?? 0, 10)),
  },
  old: {
    weight: -0.9,
    meaning: 'it began more than a day before the logs end',
    of: ({ group: { span, problem } }, { history }) =>
      saturating(Math.floor(Math.max(span ? history.endMs - span.fromMs : 0, problem.statedSpanMs) / DAY_MS), 1),
  },
  earlier: {
    weight: -2,
    meaning: 'its command printed much more after it',
    of: ({ group: { problem, finality } }) =>
      problem.role === 'catch-all' && !finality ? saturating(Math.max(0, problem.linesAfter), 50) : 0,
  },
  secondary: {
    weight: -8,
    meaning: 'it was only held up by another failure, or is known to be minor',
    of: ({ group: { problem } }) => problem.blocked || problem.benign !== null,
  },
};

function scored(tree: Unscored, context: IncidentContext): Tree {
  const signals = Object.entries(SIGNALS)
    .map(([name, { weight, of }]) => ({
      name,
      value: context.without.has(name) ? 0 : weight * Number(of(tree, context)),
    }))
    .filter(({ value }) => value !== 0);
  return { ...tree, signals, score: signals.reduce((sum, { value }) => sum + value, 0) };
}

/** Equal scores keep the order of the logs. */
function byRank({ score, group }: Tree, other: Tree): number {
  const [{ mark }, { mark: otherMark }] = [group.problem, other.group.problem];
  return (
    other.score - score ||
    compareText(group.path, other.group.path) ||
    mark.line - otherMark.line ||
    mark.start - otherMark.start
  );
}

/** What lingers after its cause is over is over too, unless it ended a run. */
function ownWeight(group: ProblemGroup, causeIsOver: boolean, context: IncidentContext): Weight {
  if (!causeIsOver || group.standing !== 'ongoing') return group;
  const { severity, because } = severityOf(group, 'stopped', context);
  return { standing: 'stopped', severity, grounds: ['Its cause is over.', because] };
}

/** The problems that are no effects, ranked, each with its effects. */
export function rank(
  groups: readonly ProblemGroup[],
  links: ReadonlyMap<ProblemGroup, Link>,
  context: IncidentContext,
): Tree[] {
  const effectsOf = new Map<ProblemGroup, ProblemGroup[]>();
  for (const [effect, { cause }] of links) addTo(effectsOf, cause, effect);
  const treeOf = (group: ProblemGroup, causeIsOver: boolean): Tree => {
    const own = ownWeight(group, causeIsOver, context);
    const effects = (effectsOf.get(group) ?? []).map((effect) => treeOf(effect, isOver(own.standing))).sort(byRank);
    const worst = [own, ...effects].sort(worseFirst)[0] ?? own;
    const standing = isActive(worst.standing) ? worst.standing : own.standing;
    const isRaised = worst.severity !== own.severity || standing !== own.standing;
    const grounds = isRaised ? ['It counts for as much as its worst effect.', ...worst.grounds] : own.grounds;
    const explains = effects
      .filter(({ link }) => link?.confidence === 'certain')
      .reduce((sum, effect) => sum + effect.explains + Number(isAlarm(effect)), 0);
    return scored(
      { group, severity: worst.severity, standing, grounds, link: links.get(group), effects, explains },
      context,
    );
  };
  return groups
    .filter((group) => !links.has(group))
    .map((group) => treeOf(group, false))
    .sort(byRank);
}

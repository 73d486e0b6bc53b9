import type { Analysis } from '../../analysis/analysis';
import type { Cause, Incident, NamedDigest } from '../../incident/cause';
import { judgeIncident } from '../../incident/incident';
import { spanOfTimes } from '../../incident/occurrence-stats';
import { bySeverity, type Occurrence, type Problem } from '../../problems/problem';
import { exposureCauses } from './account';
import { type Gap, withGaps } from './gaps';

/** An incident as the editor shows it. */
export interface ShownIncident {
  readonly incident: Incident;
  /** They are no causes, but are listed, marked and muted as causes are. */
  readonly exposures: readonly Cause[];
  /** How many problems the user has muted. */
  readonly muted: number;
  /** Whether it is a bundle's, where a place must name its log. */
  readonly isBundle: boolean;
  uriOf(path: string): string;
}

/** A cause, an effect or an exposure, with what one log holds of it. */
export interface CauseInLog {
  readonly cause: Cause;
  /** What it is an effect of. */
  readonly parent: Cause | null;
  /** Never empty. */
  readonly problems: readonly Problem[];
  /** Of them all, ascending. */
  readonly evidence: readonly Occurrence[];
}

/** What an incident says of one of its logs. A feature takes severity, standing and order from here. */
export interface Judgement extends ShownIncident {
  readonly path: string;
  /** By rank, and each effect after its cause. */
  readonly causesInLog: readonly CauseInLog[];
}

export function shownIncidentOf(
  logs: readonly NamedDigest[],
  incident: Incident,
  uriOf: ShownIncident['uriOf'],
): ShownIncident {
  const muted = logs.reduce((sum, { digest }) => sum + digest.muted, 0);
  return { incident, exposures: exposureCauses(logs), muted, isBundle: false, uriOf };
}

export function judgementIn(shown: ShownIncident, path: string): Judgement {
  const inLog = (cause: Cause, parent: Cause | null): CauseInLog[] => {
    const problems = problemsIn(cause, path);
    const own = problems.length > 0 ? [{ cause, parent, problems, evidence: evidenceOf(problems) }] : [];
    const effects = membersOf(cause).flatMap((member) =>
      member.effects.flatMap((effect) => inLog(effect, isFold(cause) ? null : member)),
    );
    return [...own, ...effects];
  };
  const causes = [...shown.incident.causes, ...shown.exposures].sort(bySeverity);
  return { ...shown, path, causesInLog: causes.flatMap((cause) => inLog(cause, null)) };
}

/** A log as an incident of its own. Its path may tell whose log it is. */
export function judgeAlone(analysis: Analysis, uri: string, path: string): Judgement {
  const logs = [{ path, digest: analysis }];
  const gaps: Gap[] = analysis.damage ? [{ kind: 'damage', path: 'this log', reason: analysis.damage }] : [];
  return judgementIn(
    shownIncidentOf(logs, withGaps(judgeIncident(logs), gaps), () => uri),
    path,
  );
}

/** Whether it is the row that folds what is over, whose `effects` are causes in their own right. */
export const isFold = ({ problems }: Cause): boolean => problems.length === 0;

/** Each failure that a row stands for, as it would be in a row of its own. Most rows stand for one. */
export function membersOf(row: Cause): Cause[] {
  const { siblings, problems, effects } = row;
  const best = problems[0]?.problem;
  if (siblings.length === 0 || !best) return [row];
  const others = new Set(siblings.flatMap((sibling) => [...sibling.problems, ...sibling.effects]));
  const first: Cause = {
    ...row,
    headline: best.headline,
    message: best.message,
    count: siblings.reduce((left, { count }) => left - count, row.count),
    problems: problems.filter((placed) => !others.has(placed)),
    effects: effects.filter((effect) => !others.has(effect)),
    siblings: [],
  };
  return [first, ...siblings];
}

/** Whether it has a row of its own. What the user has given a severity always has. */
export const isListed = ({ severity, problems }: Cause): boolean =>
  severity !== 'info' || problems.some(({ problem }) => problem.hasUserSeverity || problem.kind === 'exposure');

export function problemsIn({ problems }: Cause, path: string): Problem[] {
  return problems.flatMap((placed) => (placed.path === path ? placed.problem : []));
}

export function evidenceOf(problems: readonly Problem[]): readonly Occurrence[] {
  if (problems.length <= 1) return problems[0]?.evidence ?? [];
  return problems
    .flatMap(({ evidence }) => evidence)
    .sort((a, b) => a.line - b.line || a.start - b.start)
    .filter(({ line, start }, index, all) => line !== all[index - 1]?.line || start !== all[index - 1]?.start);
}

/** By time, since a log may have its newest record first. Among equal or unknown times, by position. */
export function firstAndLast(problems: readonly Problem[]): [Occurrence | undefined, Occurrence | undefined] {
  const evidence = evidenceOf(problems);
  const span = spanOfTimes(problems.flatMap(({ first, last }) => (first && last ? [first.ms, last.ms] : [])));
  const first = span && evidence.find(({ ms }) => ms === span.fromMs);
  const last = span && evidence.findLast(({ ms }) => ms === span.toMs);
  return first && last && first !== last ? [first, last] : [evidence[0], evidence.at(-1)];
}

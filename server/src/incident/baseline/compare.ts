import { listOf } from '../../core/text/phrases';
import type { Problem } from '../../problems/problem';
import { bySeverity } from '../../problems/problem';
import type { Cause, Incident, NamedDigest } from '../cause';
import { isActive } from '../cause';
import type { IncidentContext } from '../context';
import type { Source } from '../history';
import { contextOf, type IncidentOptions, incidentOf } from '../incident';
import { type Report, reportsOf } from '../report';
import { severityOf } from '../severity';
import { stateOf, verdictOf } from '../verdict';
import type { Comparison, Likeness } from './comparison';
import { byImportance, missingMilestonesOf, newMessagesOf } from './messages';
import type { Role } from './roles';
import { matchRoles, rolesOf } from './roles';
import { changedStepsOf, missingStepsOf } from './steps';
import { newerFirst, UsualProblems } from './usual-problems';

type Matches = ReadonlyMap<Role, readonly Role[]>;

const TAGS: Readonly<Record<Likeness['status'], string>> = {
  new: ' [new]',
  worse: ' [worse than in the good run]',
  usual: ' [also in the good run]',
  uncompared: '',
};

function peersBySource(matches: Matches): Map<Source, Set<Source>> {
  return new Map(
    [...matches].flatMap(([role, peers]) => {
      const sources = new Set(peers.flatMap((peer) => [...peer.sources]));
      return Array.from(role.sources, (source) => [source, sources] as const);
    }),
  );
}

/** A failure that several logs report is as new as the newest report. */
function withLikeness(cause: Cause, likenesses: ReadonlyMap<Problem, Likeness>): Cause {
  const effects = cause.effects.map((effect) => withLikeness(effect, likenesses));
  const [likeness] = cause.problems.flatMap(({ problem }) => likenesses.get(problem) ?? []).sort(newerFirst);
  if (!likeness) return { ...cause, effects };
  const { status, reason } = likeness;
  const explanation = status === 'usual' || status === 'worse' ? `${reason} ${cause.explanation}` : cause.explanation;
  return { ...cause, effects, likeness, explanation, message: cause.message + TAGS[status] };
}

/** Among causes of equal severity and standing, the new ones come first. */
function newFirst(a: Cause, b: Cause): number {
  const isKnown = ({ likeness }: Cause): boolean => likeness?.status !== 'new' && likeness?.status !== 'uncompared';
  return (
    bySeverity(a, b) ||
    Number(isActive(b.standing)) - Number(isActive(a.standing)) ||
    Number(isKnown(a)) - Number(isKnown(b))
  );
}

function notesOn(roles: readonly Role[], goodRoles: readonly Role[], matches: Matches): string[] {
  const namesOf = (some: readonly Role[]): string => listOf(some.map(({ program }) => program));
  if (goodRoles.length === 0) return ['The baseline holds no log that could be read, so nothing was compared.'];
  if (matches.size === 0)
    return [`The baseline shares no source with these logs, so nothing was compared. It has ${namesOf(goodRoles)}.`];
  const matched = new Set([...matches.values()].flat());
  const [added, gone] = [roles.filter((role) => !matches.has(role)), goodRoles.filter((role) => !matched.has(role))];
  return [
    added.length > 0 && `Not in the good run, and so not compared: ${namesOf(added)}.`,
    gone.length > 0 && `Only in the good run: ${namesOf(gone)}.`,
  ].filter((note) => note !== false);
}

function limitsOf(logs: readonly NamedDigest[]): string[] {
  return logs.every(({ digest }) => digest.profile?.isWhole !== false)
    ? []
    : ['A log has too many different messages or steps to compare them all, so these lists may be wrong in part.'];
}

/** A problem that the good run has too counts as routine. */
function judgeAgainst(now: IncidentContext, good: IncidentContext, matches: Matches): Incident {
  const [usual, peers] = [new UsualProblems(), peersBySource(matches)];
  for (const report of reportsOf(good)) usual.add(report, good.history);
  const likenesses = new Map<Problem, Likeness>();
  const reports = reportsOf(now).map((report): Report => {
    const likeness = usual.likenessOf(report, now.history, (source) => peers.get(source));
    likenesses.set(report.problem, likeness);
    if (likeness.status !== 'usual' || report.problem.hasUserSeverity) return report;
    const { severity, because } = severityOf(report, 'routine', now);
    return { ...report, standing: 'routine', severity, grounds: [likeness.reason, because] };
  });
  const incident = incidentOf(reports, now);
  const causes = incident.causes.map((cause) => withLikeness(cause, likenesses)).sort(newFirst);
  return { state: stateOf(causes), verdict: verdictOf(causes, now.history.logs), causes };
}

/** Like `judgeIncident`, but beside the logs of a run that worked. All need their profiles. */
export function compareIncident(
  logs: readonly NamedDigest[],
  goodLogs: readonly NamedDigest[],
  options: IncidentOptions = {},
): Incident {
  const [now, good] = [contextOf(logs, options), contextOf(goodLogs, options)];
  const [roles, goodRoles] = [rolesOf(now.history), rolesOf(good.history)];
  const matches = matchRoles(roles, goodRoles);
  const incident = matches.size === 0 ? incidentOf(reportsOf(now), now) : judgeAgainst(now, good, matches);
  const pairs = [...matches];
  const comparison: Comparison = {
    sharedSources: matches.size,
    notes: [...notesOn([...roles.values()], [...goodRoles.values()], matches), ...limitsOf([...logs, ...goodLogs])],
    newMessages: byImportance(
      pairs.flatMap((pair) => newMessagesOf(...pair)),
      incident.causes,
    ),
    missingMilestones: pairs.flatMap((pair) => [...missingMilestonesOf(...pair), ...missingStepsOf(...pair)]),
    changedSteps: pairs.flatMap((pair) => changedStepsOf(...pair)),
  };
  return { ...incident, comparison };
}

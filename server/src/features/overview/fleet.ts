// Salt's states over all minions, and the minions by outcome. Of each state, a minion's latest run counts.
import { groupBy } from '../../core/state/lists';
import { shownNameOf } from '../../domains/salt/changes';
import { isActive, withEffects } from '../../incident/cause';
import type { Step } from '../../problems/profile/profile';
import { partsOf } from '../../problems/subject';
import type { FleetState, MinionGroup, Overview, Place } from '../../protocol/overview';
import { quoteBriefly } from '../../secrets/quote';
import { placeOf, type Scope, sumOf } from './scope';

/** An outlier takes this many times the median, and at least this much longer. */
const OUTLIER_TIMES = 3;
const OUTLIER_MS = 2000;
const OUTCOMES = ['failed', 'no return', 'would change', 'changed', 'unchanged'] as const;
/** The problems by which a minion ran no states. */
const OUTCOME_OF_CODE: ReadonlyMap<string, MinionGroup['outcome']> = new Map([
  ['salt.no-return', 'no return'],
  ...['render', 'pillar', 'job', 'ssh'].map((part) => [`salt.${part}-failed`, 'failed'] as const),
]);

interface Run extends Step {
  readonly minion: string;
  readonly place: Place;
}

/** A log has the same runs as the printed output beside it, but without their IDs, and maybe without its minion. */
function runsOf({ history }: Scope): Run[] {
  const all = history.logs.flatMap((log) =>
    (log.digest.profile?.steps ?? []).map((step) => {
      const minion = step.host ?? (step.source || log.origin.program);
      return { ...step, minion, place: placeOf(log, step.mark) };
    }),
  );
  return [...groupBy(all, ({ name }) => name).values()].flatMap((runs) => {
    const printed = runs.filter(({ id }) => id !== null);
    const minions = new Set(printed.map(({ minion }) => minion));
    const logged = runs.filter(
      ({ id, host, minion }) => id === null && (printed.length === 0 || (host && !minions.has(minion))),
    );
    const named = [...printed, ...logged.map((run) => ({ ...run, id: printed[0]?.id ?? null }))];
    return [...new Map(named.map((run) => [`${run.minion} ${run.id}`, run])).values()];
  });
}

function idOf({ id, call, name }: Step): string {
  const own = call ? name.slice(call.length + 1) : name;
  return quoteBriefly(id !== null && id !== own ? id : shownNameOf({ id, name: own, function: call }), 120);
}

function stateOf(runs: readonly Run[], limit: number): FleetState {
  // A state with `names` runs several times on each minion.
  const byMinion = [...groupBy(runs, ({ minion }) => minion)];
  const count = (test: (run: Run) => boolean): number => byMinion.filter(([, own]) => own.some(test)).length;
  const timed = byMinion
    .flatMap(([minion, own]) => {
      const ran = own.filter(({ ms, result }) => ms !== null && result !== 'blocked');
      return ran[0] ? { minion, ms: Number(sumOf(ran, ({ ms }) => ms ?? 0).toFixed(3)), place: ran[0].place } : [];
    })
    .sort((a, b) => b.ms - a.ms);
  const medianMs = timed[Math.floor(timed.length / 2)]?.ms ?? null;
  const outliers = timed.filter(
    ({ ms }) => ms > Math.max(OUTLIER_TIMES * (medianMs ?? 0), (medianMs ?? 0) + OUTLIER_MS),
  );
  const first = runs.reduce((one) => one);
  return {
    id: idOf(first),
    function: first.call && quoteBriefly(first.call),
    minions: byMinion.length,
    failed: count(({ result }) => result === 'failed'),
    blocked: count(({ result }) => result === 'blocked'),
    changed: count(({ change }) => change === 'changed'),
    wouldChange: count(({ change }) => change === 'would change'),
    medianMs,
    maxMs: timed[0]?.ms ?? null,
    outlierCount: outliers.length,
    outliers: outliers.slice(0, limit).map(({ minion, ms }) => ({ minion: quoteBriefly(minion), ms })),
    ...(runs.find(({ result }) => result === 'failed') ?? timed[0] ?? first).place,
  };
}

const byImportance = (a: FleetState, b: FleetState): number =>
  b.failed - a.failed ||
  b.outlierCount - a.outlierCount ||
  b.changed + b.wouldChange - (a.changed + a.wouldChange) ||
  b.blocked - a.blocked ||
  (b.maxMs ?? 0) - (a.maxMs ?? 0);

type Outcome = Pick<MinionGroup, 'outcome' | 'states'>;

function outcomeOf(runs: readonly Run[]): Outcome {
  const states = [...new Set(runs.filter(({ result }) => result === 'failed').map(idOf))].sort();
  if (runs.some(({ result }) => result === 'failed' || result === 'blocked')) return { outcome: 'failed', states };
  return { outcome: OUTCOMES.find((own) => runs.some(({ change }) => change === own)) ?? 'unchanged', states };
}

/** The minions that still give no return, or an error in the place of one. */
function* faultsOf({ incident }: Scope): Iterable<[minion: string, Outcome, Place]> {
  const causes = incident.causes.flatMap(withEffects).filter(({ standing }) => isActive(standing));
  for (const { path, problem } of causes.flatMap(({ problems }) => problems)) {
    const outcome = OUTCOME_OF_CODE.get(problem.code);
    for (const { awaits, latest } of outcome ? problem.unrecovered : []) {
      const parts = awaits.flatMap(({ subject }) => partsOf(subject));
      const name = parts.find(({ kind }) => kind === 'minion' || kind === 'salt-minion')?.name;
      if (outcome && name) yield [name, { outcome, states: [] }, { path, line: latest.mark.line + 1 }];
    }
  }
}

export function fleetOf(scope: Scope): Pick<Overview, 'states' | 'minions'> & { places: ReadonlyMap<string, Place> } {
  const runs = runsOf(scope);
  const byState = groupBy(runs, ({ id, call, name }) => (id === null ? name : `${call} ${id}`));
  const states = Array.from(byState.values(), (own) => stateOf(own, scope.limit)).sort(byImportance);
  const byMinion = groupBy(runs, ({ minion }) => minion);
  const outcomes = new Map(Array.from(byMinion, ([name, own]) => [name, outcomeOf(own)]));
  const places = new Map(runs.flatMap(({ host, place }) => (host ? [[host, place]] : [])));
  for (const [name, outcome, place] of faultsOf(scope)) {
    if (!outcomes.get(name)?.states.length) outcomes.set(name, outcome);
    places.set(name, place);
  }
  const groups = [...groupBy([...outcomes], ([, outcome]) => JSON.stringify(outcome)).values()]
    .map((own) => ({ ...own.reduce((first) => first)[1], names: own.map(([name]) => name).sort() }))
    .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome) || b.names.length - a.names.length);
  const minions = scope.list('minions', groups, ({ outcome, states: failed, names }) => ({
    outcome,
    states: failed.slice(0, scope.limit),
    count: names.length,
    names: scope.names(names),
  }));
  return { states: scope.list('states', states, (state) => state), minions, places };
}

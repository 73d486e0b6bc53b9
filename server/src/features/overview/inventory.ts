// What runs, and what changed.
import { groupBy } from '../../core/state/lists';
import { formatDuration } from '../../core/text/duration';
import { listOf } from '../../core/text/phrases';
import { DOMAINS } from '../../domains/registry';
import { byTime, CHANGE_CHARACTERS, ChangeIndex, type PlacedChange, placedIn } from '../../incident/changes';
import type { Component } from '../../problems/changes';
import type { Change, Components, Inventory, Place } from '../../protocol/overview';
import { quoteBriefly } from '../../secrets/quote';
import { placeOf, type Scope, timeText } from './scope';

/** In the order of the list. Components of other kinds are only compared. */
const LISTED = ['cluster', 'node', 'alert', 'master', 'minion', 'release', 'program'];
// v1.32.2+k3s1     v1.29.0-eks-5e0fdde
const DISTRIBUTION = /[+-](k3s|rke2|k0s|eks|gke)/;
/** Two reports of one change are this close, and the same change on many machines this close. */
const SAME_CHANGE_MS = 2000;
const SAME_JOB_MS = 600_000;

type Named = Pick<Component, 'kind' | 'version' | 'facts'> & Place & { readonly name: string };

/** Times of day without a date count only where there is nothing else. */
function endsOf(scope: Scope): { time: string | null; ms: number }[] {
  const logs = scope.logsWithDates.size > 0 ? [...scope.logsWithDates] : scope.history.logs;
  const times = logs
    .flatMap((log) =>
      log.digest.runs
        // The times in saved objects may be years old.
        .filter(({ lastWords }) => lastWords !== '')
        .flatMap(({ fromMs, toMs }) =>
          [fromMs, toMs].flatMap((ms) => (ms === null ? [] : { log, ms: ms + log.shiftMs })),
        ),
    )
    .sort(byTime);
  return [times[0], times.at(-1)].flatMap((end) => (end ? { time: scope.timeOf(end.log, end.ms), ms: end.ms } : []));
}

/** The latest observation of each. */
function componentsOf(scope: Scope, endMs: number | undefined): Named[] {
  const placed = placedIn(scope.history, ({ digest }) => digest.changes?.components).sort(
    (a, b) => (a.revision ?? 0) - (b.revision ?? 0) || byTime(a, b),
  );
  const latest = [...groupBy(placed, ({ kind, source }) => (kind === 'program' ? source : kind)).values()].flatMap(
    (own) => [...new Map(own.map((one) => [one.name ?? one.source.program, one]))],
  );
  return latest.map(([name, { kind, version, facts, installed, log, evidence }]) => {
    const installedMs = installed && installed.ms + log.shiftMs;
    const age =
      installedMs && endMs && endMs > installedMs ? `, ${formatDuration(endMs - installedMs)} before the logs end` : '';
    const distribution = kind === 'program' ? undefined : DISTRIBUTION.exec(version ?? '')?.[1];
    const more = {
      ...(distribution && { distribution }),
      ...(installedMs && { installed: scope.timeOf(log, installedMs) + age }),
    };
    return { kind, name, version, facts: { ...more, ...facts }, ...placeOf(log, evidence.mark) };
  });
}

/** `minions` are those that the states name. */
export function inventoryOf(scope: Scope, minions: ReadonlyMap<string, Place>): Inventory {
  const [from, to] = endsOf(scope);
  const beside = scope.others.flatMap((log) =>
    (log.digest.changes?.components ?? []).map((one) => ({
      ...one,
      name: one.name ?? '',
      ...placeOf(log, one.evidence.mark),
    })),
  );
  const all: Named[] = [
    ...componentsOf(scope, to?.ms),
    ...beside,
    ...Array.from(minions, ([name, place]) => ({ kind: 'minion', name, ...place })),
  ];
  const listed = LISTED.flatMap((wanted) => all.filter(({ kind }) => kind === wanted));
  const alike = groupBy(listed, ({ kind, version, facts = {} }) => JSON.stringify([kind, version, facts]));
  const components = scope.list('components', [...alike.values()], (group): Components => {
    const { kind, version, facts = {}, path, line } = group.reduce((first) => first);
    const names = [...new Set(group.map(({ name }) => name))].sort();
    return {
      kind,
      version: version ? quoteBriefly(version) : null,
      facts: Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, quoteBriefly(value)])),
      count: names.length,
      names: scope.names(names),
      path,
      line,
    };
  });
  const [taken = null] = all.flatMap(({ kind, name }) => (kind === 'bundle' ? name : [])).sort();
  return { from: from?.time ?? null, to: to?.time ?? null, taken, components };
}

interface Joined {
  readonly first: PlacedChange;
  readonly hosts: Set<string>;
}

/** A log, an event and printed output may each report the same change, and a job makes the same on many minions. */
function joined(changes: readonly PlacedChange[]): Joined[] {
  const latest = new Map<string, Joined>();
  return changes.flatMap((change) => {
    const { text, host, ms } = change;
    const known = latest.get(text);
    const withinMs = host && !known?.hosts.has(host) ? SAME_JOB_MS : SAME_CHANGE_MS;
    const own =
      known && (ms ?? -Infinity) - (known.first.ms ?? 0) <= withinMs
        ? known
        : { first: change, hosts: new Set<string>() };
    if (host) own.hosts.add(host);
    latest.set(text, own);
    return own === known ? [] : own;
  });
}

export function changesOf(scope: Scope): Change[] {
  const msOf = ({ first }: Joined): number | null => first.statedMs ?? first.ms;
  const all = joined(new ChangeIndex(scope.history, DOMAINS).all);
  const nearMs = scope.onsetMs ?? scope.history.endMs;
  // Where there is no time to be near, the last in the logs are the latest.
  const distanceOf = (change: Joined): number =>
    Math.min(Math.abs((msOf(change) ?? Infinity) - nearMs), Number.MAX_VALUE) || 0;
  const nearest = all.toReversed().sort((a, b) => distanceOf(a) - distanceOf(b));
  const kept = new Set(scope.list('changes', nearest, (change) => change));
  return all
    .filter((change) => kept.has(change))
    .map(({ first: { kind, text, log, ms, statedMs, evidence }, hosts }) => ({
      time: statedMs ? timeText(statedMs) : scope.timeOf(log, ms),
      ms: statedMs ?? ms,
      kind,
      text: quoteBriefly(hosts.size > 0 ? `${text} on ${listOf([...hosts])}` : text, CHANGE_CHARACTERS),
      ...placeOf(log, evidence.mark),
    }))
    .sort(byTime);
}

// The changes that an incident's logs state or show, and which of them came just before a failure.
import { addTo, groupBy } from '../core/state/lists';
import { formatDuration } from '../core/text/duration';
import { abridge, listOf } from '../core/text/phrases';
import type { Mark } from '../core/text/position';
import type { Domain } from '../domains/domain';
import type { Component, LoggedChange, Values } from '../problems/changes';
import { isWithin, partsOf } from '../problems/subject';
import { maskSecrets } from '../secrets/mask';
import { quoteBriefly } from '../secrets/quote';
import type { ProblemGroup } from './groups';
import type { History, PlacedLog, Source } from './history';

/** Something from one of the logs. `ms` is on the incident's axis. */
type Placed<Item> = Item & { readonly log: PlacedLog; readonly source: Source; readonly ms: number | null };

export type PlacedChange = Placed<LoggedChange & Pick<Component, 'statedMs'>>;

/** A fact, and no proof of a cause. */
export interface ChangeBefore {
  /** `3s earlier: Deployment shop/web went to revision 2: image web:1 → web:2` */
  readonly text: string;
  readonly path: string;
  readonly mark: Mark;
}

const SHORTLY_BEFORE_MS = 600_000;
const MOST_DIFFERENCES = 4;
const VALUE_CHARACTERS = 100;
export const CHANGE_CHARACTERS = 400;

export function placedIn<Item extends LoggedChange | Component>(
  history: History,
  itemsOf: (log: PlacedLog) => readonly Item[] | undefined,
): Placed<Item>[] {
  return history.logs.flatMap((log) =>
    (itemsOf(log) ?? []).map((item) => {
      const { source, time } = item.evidence;
      return { ...item, log, source: history.sourceOf(log, source), ms: time && time.ms + log.shiftMs };
    }),
  );
}

/** Those without a time come last, in the order of the logs. */
export const byTime = (a: { readonly ms: number | null }, b: { readonly ms: number | null }): number =>
  (a.ms ?? Number.MAX_VALUE) - (b.ms ?? Number.MAX_VALUE);

function differing(before: Values = {}, after: Values = {}): string[] {
  return Object.keys({ ...after, ...before }).filter((name) => before[name] !== after[name]);
}

function differencesOf(before: Component, after: Component): string[] {
  // A value is masked beside its name, which may be all that gives it away.
  const shown = (name: string, { settings }: Component): string => {
    const value = settings?.[name];
    return value ? abridge(maskSecrets(`${name}=${value}`).slice(name.length + 1), VALUE_CHARACTERS) : 'none';
  };
  const hasNewVersion = before.version && after.version && before.version !== after.version;
  return [
    ...(hasNewVersion ? [`version ${before.version} → ${after.version}`] : []),
    ...differing(before.settings, after.settings).map(
      (name) => `${name} ${shown(name, before)} → ${shown(name, after)}`,
    ),
    ...differing(before.privateSettings, after.privateSettings).map((name) => `${name} differs`),
  ];
}

function changeBetween(before: Placed<Component> | undefined, after: Placed<Component>): PlacedChange[] {
  const { kind, revision, source, isOutside } = after;
  if (isOutside) return [];
  const name = after.name ?? source.program;
  const differences = before ? listOf(differencesOf(before, after), MOST_DIFFERENCES) : '';
  if (revision === undefined) {
    const isProgram = kind === 'program' || kind === 'flags';
    const text = `${name} ${isProgram ? 'restarted' : 'changed'}: ${differences}`;
    return differences ? [{ ...after, kind: isProgram ? 'restart' : kind, text }] : [];
  }
  if (revision === 1 || revision === before?.revision) return [];
  return [{ ...after, text: `${name} went to revision ${revision}${differences && `: ${differences}`}` }];
}

/** One process may run several programs, each with its own flags. */
function showingsOfEach(components: readonly Placed<Component>[]): Placed<Component>[][] {
  const bySource = groupBy(components, ({ revision, source }) => (revision === undefined ? source : undefined));
  const keyOf = ({ kind, name, settings = {} }: Component): string =>
    `${kind} ${name} ${kind === 'flags' ? Object.keys(settings) : ''}`;
  return [...bySource.values()]
    .flatMap((own) => [...groupBy(own, keyOf).values()])
    .map((showings) => showings.sort((a, b) => (a.revision ?? 0) - (b.revision ?? 0) || byTime(a, b)));
}

function shownChangesOf(history: History): PlacedChange[] {
  return showingsOfEach(placedIn(history, ({ digest }) => digest.changes?.components)).flatMap((showings) =>
    showings.flatMap((after, index) => changeBetween(showings[index - 1], after)),
  );
}

/** A log may state thousands of changes, and an editor indexes them at every append, so they are not copied. */
interface IndexedChange {
  readonly change: LoggedChange;
  readonly log: PlacedLog;
  readonly ms: number;
}

export class ChangeIndex {
  /** By the name of what they touched, or by the program that logged them. */
  private readonly touching = new Map<string | Source, IndexedChange[]>();

  constructor(
    private readonly history: History,
    private readonly domains: readonly Domain[],
  ) {
    for (const log of history.logs) for (const change of log.digest.changes?.stated ?? []) this.add(change, log);
    for (const change of shownChangesOf(history)) this.add(change, change.log);
  }

  /** In order of time. */
  get all(): PlacedChange[] {
    const stated = placedIn(this.history, ({ digest }) => digest.changes?.stated);
    return [...stated, ...shownChangesOf(this.history)].sort(byTime);
  }

  /** The latest that touched what fails, shortly before it began to. Scaling is a part of any rollout, and says less. */
  before({ span, source, subjects, reports }: ProblemGroup): ChangeBefore | undefined {
    if (!span || this.touching.size === 0) return undefined;
    // An object gives its times in whole seconds.
    const untilMs = span.fromMs % 1000 === 0 ? span.fromMs + 999 : span.fromMs;
    const near = (touched: string | Source): IndexedChange[] =>
      this.touching.get(touched)?.filter(({ ms }) => ms <= untilMs && ms >= span.fromMs - SHORTLY_BEFORE_MS) ?? [];
    const failing = [...subjects, ...reports.flatMap(({ problem }) => problem.subject ?? [])].flatMap(partsOf);
    const owners = failing.flatMap((part) => this.domains.flatMap((domain) => domain.ownerOf?.(part) ?? []));
    const toSubjects = [...failing, ...owners].flatMap((part) =>
      near(part.name ?? '').filter(({ change }) => change.subject && isWithin(part, change.subject)),
    );
    const candidates = [...near(source), ...toSubjects].sort(byTime);
    const latest = candidates.findLast(({ change }) => change.kind !== 'scale') ?? candidates.at(-1);
    if (!latest) return undefined;
    const { change, log, ms } = latest;
    const when = span.fromMs - ms < 1000 ? 'Within a second before' : `${formatDuration(span.fromMs - ms)} earlier`;
    const text = `${when}: ${quoteBriefly(change.text, CHANGE_CHARACTERS)}`;
    return { text, path: log.path, mark: change.evidence.mark };
  }

  private add(change: LoggedChange, log: PlacedLog): void {
    const { source, time } = change.evidence;
    if (!time) return;
    const touched = change.subject?.name ?? this.history.sourceOf(log, source);
    addTo(this.touching, touched, { change, log, ms: time.ms + log.shiftMs });
  }
}

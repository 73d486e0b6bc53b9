// What a log shows of the things that run, and of changes to them.
import type { PeriodFilter } from '../core/records/period';
import type { Moment } from '../core/records/record';
import { Recent } from '../core/state/recent';
import { detach, detachOrNull } from '../core/text/detach';
import type { Evidence } from '../core/trackers/evidence';
import type { Observations } from '../core/trackers/observer';
import type { KnownSecrets } from '../secrets/known';
import { maskerOf } from '../secrets/mask';
import type { Readers } from './profile/profile';
import { detachSubject, type Subject } from './subject';

export type Values = Readonly<Record<string, string>>;

/** A change that a log states. */
export interface LoggedChange {
  readonly kind: string;
  readonly text: string;
  /** What it touched. Without one, that is the program which logged it. */
  readonly subject?: Subject | undefined;
  /** Where it happened, if the same may happen on many machines. */
  readonly host?: string | null;
  readonly evidence: Evidence;
}

/** Something that runs, as a log shows it at one time. Where the next showing differs, it has changed. */
export interface Component {
  /** What the overview lists it as. */
  readonly kind: string;
  /** Null for the program that logged it. */
  readonly name: string | null;
  readonly version?: string | undefined;
  /** Where it counts its own changes. Each is then one, whether or not anything that we read differs. */
  readonly revision?: number;
  /** To list, and not to compare. */
  readonly facts?: Values;
  /** To compare, and not to list. Of `privateSettings` only the names are shown. */
  readonly settings?: Values;
  readonly privateSettings?: Values;
  readonly installed?: Moment | null;
  /** A time that the words state, with its own date, where that is not the time of their record. */
  readonly statedMs?: number;
  /** Of the period that was asked for. A later showing is still compared with it. */
  readonly isOutside?: true;
  /** It is one line of a showing that has several. */
  readonly isPart?: true;
  readonly subject?: Subject;
  readonly evidence: Evidence;
}

declare module '../core/trackers/observer' {
  interface Observations {
    readonly change: LoggedChange | Component;
  }
}

export interface DomainChanges {
  readonly changes?: Readers<readonly (LoggedChange | Component)[]>;
  /** Phrases in lower case. Their `record` reader is shown only the records that hold one. */
  readonly changeCues?: readonly string[];
  /** What a subject is made by, so that a change to that touches it too. */
  ownerOf?(subject: Subject): Subject | undefined;
}

/** Its texts may hold secrets that the pass did not find. */
export interface Changes {
  readonly stated: readonly LoggedChange[];
  readonly components: readonly Component[];
  /** False where the earliest had to make room. */
  readonly isWhole: boolean;
}

const MOST_STATED = 5000;
const MOST_COMPONENTS = 20_000;
const MOST_SHOWINGS = 20;
const PARTS_WITHIN_MS = 1000;

function mapValues(values: Values | undefined, map: (text: string) => string): Values {
  return Object.fromEntries(Object.entries(values ?? {}).map(([name, value]) => [map(name), map(value)]));
}

/** With each of its texts from the log replaced. */
function mapTexts(component: Component, map: (text: string) => string): Component {
  const { name, version, facts, settings, privateSettings } = component;
  return {
    ...component,
    name: name && map(name),
    version: version && map(version),
    facts: mapValues(facts, map),
    settings: mapValues(settings, map),
    privateSettings: mapValues(privateSettings, map),
  };
}

const keptEvidence = ({ mark, time, source }: Evidence): Evidence => ({ mark, time, source: detach(source) });

function continues(last: Component, { version, facts, settings, evidence }: Component): boolean {
  const repeats = (own: Values = {}, known: Values = {}): boolean =>
    Object.keys(own).some((name) => Object.hasOwn(known, name));
  const afterMs = (evidence.time?.ms ?? 0) - (last.evidence.time?.ms ?? 0);
  const isAgain = (version && last.version) || repeats(facts, last.facts) || repeats(settings, last.settings);
  return last.isPart === true && afterMs <= PARTS_WITHIN_MS && !isAgain;
}

/** Collects a log's changes. Every pass has one, since a cause names the change that came just before it. */
export class ChangeLog {
  private readonly stated = new Recent<number, LoggedChange>(MOST_STATED);
  private readonly showings = new Recent<string, Component[]>(MOST_COMPONENTS);
  private count = 0;

  constructor(
    private readonly readers: readonly NonNullable<DomainChanges['changes']>[],
    private readonly period: PeriodFilter | undefined,
  ) {}

  /** The changes and components that an observation shows. */
  read<Name extends keyof Observations>(name: Name, observation: Observations[Name]): void {
    for (const readers of this.readers) for (const item of readers[name]?.(observation) ?? []) this.add(item);
  }

  finish(secrets: KnownSecrets): Changes {
    const mask = maskerOf([], secrets);
    const [stated, components] = [this.stated.values(), this.showings.values().flat()];
    const isWhole = this.count <= MOST_STATED;
    if (secrets.isEmpty) return { stated, components, isWhole };
    return {
      stated: stated.map((change) => ({ ...change, text: mask(change.text) })),
      components: components.map((component) => mapTexts(component, mask)),
      isWhole,
    };
  }

  // What is kept is frozen, so that snapshots share it.
  private add(item: LoggedChange | Component): void {
    const ms = ('name' in item && item.statedMs) || item.evidence.time?.ms;
    const isOutside = ms !== undefined && this.period?.has(ms) === false;
    if ('name' in item) this.addComponent(isOutside ? { ...item, isOutside } : item);
    if ('name' in item || isOutside) return;
    // Field by field: V8 gives each copy that is made by a spread a shape of its own, and an editor reads them all often.
    const kept = {
      kind: item.kind,
      text: detach(item.text),
      subject: item.subject && detachSubject(item.subject),
      host: detachOrNull(item.host),
      evidence: keptEvidence(item.evidence),
    };
    this.stated.set(this.count++, Object.freeze(kept));
  }

  private addComponent(component: Component): void {
    const { kind, name, version, revision, isPart, subject, evidence } = component;
    const key = `${evidence.source}\n${kind}\n${name}`;
    const showings = this.showings.get(key) ?? [];
    const last = showings.at(-1);
    if (last && !isPart && last.version === version && last.revision === revision) return;
    if (!last) this.showings.set(detach(key), showings);
    const kept = {
      ...mapTexts(component, detach),
      ...(subject && { subject: detachSubject(subject) }),
      evidence: keptEvidence(evidence),
    };
    if (last && isPart && continues(last, kept)) {
      const [facts, settings] = [
        { ...last.facts, ...kept.facts },
        { ...last.settings, ...kept.settings },
      ];
      showings[showings.length - 1] = Object.freeze({
        ...last,
        version: last.version ?? kept.version,
        facts,
        settings,
      });
    } else if (showings.push(Object.freeze(kept)) > MOST_SHOWINGS) showings.shift();
  }
}

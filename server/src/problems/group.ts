import type { LogRecord, Moment } from '../core/records/record';
import type { Forkable } from '../core/state/fork';
import { joinPages, Ledger } from '../core/state/ledger';
import { detach, detachOrNull } from '../core/text/detach';
import type { Mark } from '../core/text/position';
import type { Evidence } from '../core/trackers/evidence';
import { GroupFacts } from './group-facts';
import { type EvidenceInSource, type Occurrence, type ProblemKind, SEVERITIES, type Severity } from './problem';
import { Watch } from './recovery';
import type { Finding, Rule } from './rule';
import type { Sighting } from './sighting';
import { detachOperation, isSameOperation, isVague, keyOfOperation, type Operation } from './subject';
import { Traits } from './traits';

/** Enough for a large fleet of minions; each snapshot copies them. */
const MOST_NAMES = 5000;
const MOST_COVERED = 200;

function addBounded(names: Set<string>, name: string | null | undefined): void {
  if (name && names.size < MOST_NAMES && !names.has(name)) names.add(detach(name));
}

/** Of two in one place, the one that announces the longer wait comes first. */
const byPlace = (a: Occurrence, b: Occurrence): number =>
  a.line - b.line || a.start - b.start || (b.delay ?? 0) - (a.delay ?? 0);

/** V8 keeps a list that only ever holds numbers as plain memory, which a fork copies at once. A `Ledger` would box them. */
class SourceEvidence implements EvidenceInSource, Forkable {
  times: number[] = [];

  constructor(public last: Occurrence) {}

  fork(): this {
    return Object.assign(new SourceEvidence(this.last), this, { times: this.times.slice() });
  }
}

/** The findings of one cause, as they come in. */
export class Group {
  readonly facts = new GroupFacts();
  readonly names = new Set<string>();
  readonly sources = new Map<string, SourceEvidence>();
  /** The operations that it fails or blocks, by which a vaguer group finds it. */
  readonly covers = new Map<string, Operation>();
  readonly watches = new Map<string, Watch>();
  readonly traits = new Traits();
  readonly counts = new Map<string, number>();
  joins: Operation | undefined = undefined;
  nominalDelay: number | undefined = undefined;
  hasDelays = false;
  severity: Severity = 'info';
  kind: ProblemKind = 'failure';
  /** The first of its worst evidence. */
  mark: Mark | undefined = undefined;
  first: { readonly line: number; readonly time: Moment } | undefined = undefined;
  last: { readonly line: number; readonly time: Moment } | undefined = undefined;
  /** Not all that failed is watched, so it cannot be known to have recovered. */
  unwatched = false;
  /** For `GroupTable`, which lets the least important give way. */
  importance = 0;
  private markRank = 0;
  private latestWatch: Watch | undefined = undefined;
  private readonly occurrences = new Ledger<Occurrence>(byPlace);
  private readonly absorbed: Group[] = [];

  constructor(
    readonly id: string,
    readonly rule: Rule,
    /** It takes all findings of its rule that came after the limit on problems. */
    readonly overflow: boolean,
  ) {}

  /** `nearMs` stands in for the time of evidence that has none. */
  add(seen: Sighting, finding: Finding<object>, nearMs: number | null): void {
    const { evidence, total } = seen;
    const { severity = seen.severity, kind = seen.kind, delay = seen.delay, counter = seen.counter, fails } = finding;
    if (this.mark) this.learn(finding.facts, seen.statement?.record);
    else this.facts.take(finding.facts, seen.statement?.record);
    this.raise(severity, kind ?? 'failure');
    this.offerMark(evidence.mark, finding.secondary ? SEVERITIES.length : SEVERITIES.indexOf(severity));
    if (finding.delayIsNominal) this.nominalDelay = delay;
    this.addEvidence(evidence, finding.delayIsNominal ? null : (delay ?? null), nearMs);
    for (const more of seen.also ?? []) this.addEvidence(more, null, nearMs);
    addBounded(this.names, finding.name);
    if (finding.joins) this.joins ??= detachOperation(finding.joins);
    else if (fails && finding.key === undefined && isVague(fails.subject)) this.joins ??= detachOperation(fails);
    if (counter !== null) this.count(counter ?? '', total);
  }

  /** Returns whether that is new. */
  cover(operation: Operation): boolean {
    const key = keyOfOperation(operation);
    if (this.covers.size >= MOST_COVERED || this.covers.has(key)) return false;
    this.covers.set(detach(key), detachOperation(operation));
    return true;
  }

  learn(facts: object, record?: LogRecord): void {
    this.facts.take(this.rule.merge ? this.rule.merge(this.facts.values, facts) : facts, record);
  }

  /** The watch on one thing that failed, unless there are too many. */
  watch(fails: Operation, { blocks = [], name }: Finding<object>, evidence: Evidence): Watch | undefined {
    if (isSameOperation(fails, this.latestWatch?.awaits[0])) return this.latestWatch;
    const key = keyOfOperation(fails);
    this.latestWatch = this.watches.get(key);
    if (this.latestWatch) return this.latestWatch;
    if (this.watches.size < MOST_NAMES)
      this.watches.set(
        detach(key),
        new Watch(Object.freeze([fails, ...blocks].map(detachOperation)), detachOrNull(name), evidence),
      );
    else this.unwatched = true;
    return this.watches.get(key);
  }

  /** Takes in a vaguer group of the same cause. Its own facts and mark stand. */
  absorb(other: Group): void {
    if (other.rule === this.rule) {
      this.facts.fillFrom(other.facts);
      for (const name of other.names) addBounded(this.names, name);
    }

    this.raise(other.severity, other.kind);
    const isSecondary = other.markRank === SEVERITIES.length;
    this.unwatched ||= other.unwatched || (other.watches.size === 0 && !isSecondary);
    this.absorbed.push(other);
    this.traits.absorb(other.traits);
    this.hasDelays ||= other.hasDelays;
    for (const { last, times } of other.sources.values()) {
      const own = this.inSourceOf(last);
      for (const ms of times) own.times.push(ms);
    }
    for (const [counter, count] of other.counts)
      this.counts.set(counter, Math.max(count, this.counts.get(counter) ?? 0));
    for (const [key, watch] of other.watches) this.watches.set(`${other.id} ${key}`, watch);
    for (const end of [other.first, other.last]) if (end) this.addTime(end.line, end.time);
  }

  /** Takes in a group of another cause, for which there is no more room. */
  takeOver(other: Group): void {
    const counts = [...other.counts].map(([counter, count]) => ({
      counter,
      sum: count + (this.counts.get(counter) ?? 0),
    }));
    this.absorb(other);
    for (const { counter, sum } of counts) this.counts.set(counter, sum);
    if (other.mark) this.offerMark(other.mark, other.markRank);
  }

  /** In order, and one for each place. */
  evidence(): Occurrence[] {
    const groups: Group[] = [this];
    for (const { absorbed } of groups) for (const other of absorbed) groups.push(other);
    const all = joinPages(groups.map(({ occurrences }) => occurrences.toArray()));
    if (groups.length > 1) all.sort(byPlace);
    let kept = 0;
    let last: Occurrence | undefined;
    for (const next of all) {
      if (next.line !== last?.line || next.start !== last.start) all[kept++] = next;
      last = next;
    }
    all.length = kept;
    return all;
  }

  private inSourceOf(occurrence: Occurrence): SourceEvidence {
    const known = this.sources.get(occurrence.source);
    const own = known ?? new SourceEvidence(occurrence);
    if (!known) this.sources.set(detach(occurrence.source), own);
    if (byPlace(own.last, occurrence) < 0) own.last = occurrence;
    return own;
  }

  private count(counter: string, total: number | undefined): void {
    const count = this.counts.get(counter);
    if (count === undefined && this.counts.size >= MOST_NAMES) return;
    this.counts.set(
      count === undefined ? detach(counter) : counter,
      total === undefined ? (count ?? 0) + 1 : Math.max(count ?? 0, total),
    );
  }

  private raise(severity: Severity, kind: ProblemKind): void {
    if (SEVERITIES.indexOf(severity) < SEVERITIES.indexOf(this.severity)) this.severity = severity;
    if (kind !== 'failure') this.kind = kind;
  }

  private offerMark(mark: Mark, rank: number): void {
    if (this.mark && (rank > this.markRank || (rank === this.markRank && mark.line >= this.mark.line))) return;
    this.mark = mark;
    this.markRank = rank;
  }

  private addEvidence(
    { mark: { line, start, end }, time, source }: Evidence,
    delay: number | null,
    nearMs: number | null,
  ): void {
    const ms = time?.ms ?? null;
    const occurrence = { line, start, end, ms, nearMs: ms ?? nearMs, source, delay };
    this.occurrences.add(occurrence);
    const { times } = this.inSourceOf(occurrence);
    if (occurrence.nearMs !== null && occurrence.nearMs !== times.at(-1)) times.push(occurrence.nearMs);
    this.hasDelays ||= delay !== null;
    if (time) this.addTime(line, time);
  }

  private addTime(line: number, time: Moment): void {
    if (!this.first || (time.ms - this.first.time.ms || line - this.first.line) < 0) this.first = { line, time };
    if (!this.last || (time.ms - this.last.time.ms || line - this.last.line) >= 0) this.last = { line, time };
  }
}

import { detach } from '../core/text/detach';
import { LIMITS } from '../core/text/limits';
import { Group } from './group';
import type { Knowledge } from './knowledge';
import { isExcuse } from './known-message';
import { Recoveries } from './recoveries';
import type { Finding, Rule } from './rule';
import type { Runs } from './runs';
import type { Sighting } from './sighting';
import { keyOfOperation } from './subject';

/** Every rule's findings, grouped by cause. */
export class Findings {
  readonly groups: Group[] = [];
  readonly recoveries = new Recoveries();
  private readonly byCode = new Map<string, Map<string, Group>>();
  /** For each code, the group that takes what comes after the limit on problems. */
  private readonly overflows = new Map<string, Group>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly runs: Runs,
  ) {}

  get overflowed(): boolean {
    return this.overflows.size > 0;
  }

  add(rule: Rule, seen: Sighting, finding: Finding<object>): void {
    const { fails, blocks = [] } = finding;
    const { evidence, statement } = seen;
    const own = finding.key ?? (fails ? keyOfOperation(fails) : '');
    // A message that is known to be harmless must not excuse others that fail alike, nor they accuse it.
    const key = isExcuse(statement?.known?.kind) ? `${statement.known.kind} ${own}` : own;
    const group = this.byCode.get(rule.code)?.get(key) ?? this.start(rule, key);
    group.add(seen, finding, evidence.time ? null : this.runs.latestMsOf(evidence.source));
    group.traits.add(seen, finding, this.knowledge);
    const watch = fails && group.watch(fails, finding, evidence);
    if (!watch || !fails) return;
    const begins = watch.fail(evidence);
    for (const operation of [fails, ...blocks])
      if (group.cover(operation) || begins) this.recoveries.await(operation, watch);
  }

  learn(rule: Rule, key: string, facts: object): void {
    this.byCode.get(rule.code)?.get(key)?.learn(facts);
  }

  private start(rule: Rule, key: string): Group {
    const { code } = rule;
    const overflow = this.groups.length >= LIMITS.problems;
    const started = overflow ? this.overflows.get(code) : undefined;
    if (started) return started;
    const group = new Group(overflow ? code : detach(`${code} ${key}`), rule, overflow);
    this.groups.push(group);
    if (overflow) this.overflows.set(code, group);
    else this.byCode.set(code, (this.byCode.get(code) ?? new Map<string, Group>()).set(detach(key), group));
    return group;
  }
}

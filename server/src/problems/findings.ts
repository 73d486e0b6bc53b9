import { Recent } from '../core/state/recent';
import { detach } from '../core/text/detach';
import { LIMITS } from '../core/text/limits';
import type { Evidence } from '../core/trackers/evidence';
import { Group } from './group';
import type { Knowledge } from './knowledge';
import { isBenign } from './known-message';
import { Recoveries } from './recovery';
import type { Finding, Report, Rule } from './rule';
import type { Runs } from './runs';
import type { Sighting } from './sighting';
import { isSameOperation, keyOfOperation, type Operation } from './subject';

/** So many keys that found no room are remembered, to tell a failure that repeats from the many that do not. */
const REMEMBERED_KEYS = 1000;
/** Two for each of: info, a warning, an error, one that a rule knows, and one that ends something. */
const IMPORTANCES = 10;

/** A finding that repeats matters a little more than one of its kind that does not. */
function importanceOf({ role }: Rule, seen: Sighting, finding: Finding<object>, repeats: boolean): number {
  const { severity = seen.severity, finality } = finding;
  const isFinal = finality !== undefined || seen.statement?.level === 'fatal';
  const tier = isFinal ? 4 : severity === 'error' ? (role === 'catch-all' ? 2 : 3) : Number(severity === 'warning');
  return 2 * tier + Number(repeats);
}

/** A bounded number of groups. Past the limit the least important give way, and are only counted under their codes. */
class GroupTable {
  private readonly byCode = new Map<string, Map<string, Group>>();
  /** Each group with its key, oldest first. */
  private readonly byImportance = Array.from({ length: IMPORTANCES }, () => new Map<Group, string>());
  private readonly overflows = new Map<string, Group>();
  private readonly turnedAway = new Recent<string, true>(REMEMBERED_KEYS);
  private size = 0;

  get overflowed(): boolean {
    return this.overflows.size > 0;
  }

  all(): Group[] {
    return [...this.byCode.values(), this.overflows].flatMap((groups) => [...groups.values()]);
  }

  get({ code }: Rule, key: string): Group | undefined {
    return this.byCode.get(code)?.get(key);
  }

  /** The group that takes a finding. */
  groupFor(rule: Rule, key: string, seen: Sighting, finding: Finding<object>): Group {
    const known = this.get(rule, key);
    const importance = importanceOf(rule, seen, finding, known !== undefined || this.turnedAway.get(key) === true);
    if (known) return this.promote(known, importance);
    if (this.size >= LIMITS.problems && !this.makeRoom(importance)) {
      this.turnedAway.set(detach(key), true);
      return this.overflowOf(rule);
    }
    const [group, kept] = [new Group(detach(`${rule.code} ${key}`), rule, false), detach(key)];
    this.byCode.set(rule.code, (this.byCode.get(rule.code) ?? new Map<string, Group>()).set(kept, group));
    this.byImportance[importance]?.set(group, kept);
    group.importance = importance;
    this.size++;
    return group;
  }

  private promote(group: Group, importance: number): Group {
    const key = importance > group.importance ? this.byImportance[group.importance]?.get(group) : undefined;
    if (key === undefined) return group;
    this.byImportance[group.importance]?.delete(group);
    this.byImportance[importance]?.set(group, key);
    group.importance = importance;
    return group;
  }

  private makeRoom(importance: number): boolean {
    const least = this.byImportance.find((groups, own) => own < importance && groups.size > 0);
    const [oldest] = least ?? [];
    if (!least || !oldest) return false;
    const [group, key] = oldest;
    least.delete(group);
    this.byCode.get(group.rule.code)?.delete(key);
    this.overflowOf(group.rule).takeOver(group);
    this.size--;
    return true;
  }

  private overflowOf(rule: Rule): Group {
    const overflow = this.overflows.get(rule.code) ?? new Group(rule.code, rule, true);
    this.overflows.set(rule.code, overflow);
    return overflow;
  }
}

const MOST_SECRETS = 1000;

/** Every rule's findings, grouped by cause. */
export class Findings {
  readonly groups = new GroupTable();
  readonly recoveries = new Recoveries();
  /** The log's secrets, each with what it is. */
  readonly secrets = new Map<string, string>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly runs: Runs,
  ) {}

  add(rule: Rule, seen: Sighting, finding: Finding<object>): void {
    const { fails, blocks = [] } = finding;
    const { evidence, statement, secret } = seen;
    if (secret && this.secrets.size < MOST_SECRETS && !this.secrets.has(secret.value))
      this.secrets.set(detach(secret.value), secret.what);
    const own = finding.key ?? (fails ? keyOfOperation(fails) : '');
    // A benign message is kept apart from the others that fail alike.
    const key = isBenign(statement?.known?.kind) ? `${statement.known.kind} ${own}` : own;
    const group = this.groups.groupFor(rule, key, seen, finding);
    group.add(seen, finding, evidence.time ? null : this.runs.latestMsOf(evidence.source));
    group.traits.add(seen, finding, this.knowledge);
    // Nothing can recover where it is not known what failed, but a vaguer finding can still join it.
    if (!fails) for (const blocked of blocks) group.cover(blocked);
    const watch = fails && group.watch(fails, finding, evidence);
    if (!watch || !fails) return;
    const begins = watch.fail(evidence, finding.finality === 'current');
    // A failure that repeats mostly blocks what it did before.
    if (!begins && blocks.every((blocked, index) => isSameOperation(blocked, watch.awaits[index + 1]))) return;
    for (const operation of [fails, ...blocks])
      if (group.cover(operation) || begins) this.recoveries.await(operation, watch);
  }

  learn(rule: Rule, key: string, facts: object): void {
    this.groups.get(rule, key)?.learn(facts);
  }
}

/** One rule's way to the findings. */
export class RuleReport implements Report<object> {
  awaiting = false;

  constructor(
    readonly rule: Rule,
    private readonly findings: Findings,
  ) {}

  add(seen: Sighting, finding: Finding<object>): void {
    if (finding.fails) this.awaiting = true;
    this.findings.add(this.rule, seen, finding);
  }

  learn(key: string, facts: object): void {
    this.findings.learn(this.rule, key, facts);
  }

  succeed(operation: Operation, evidence: Evidence): void {
    this.findings.recoveries.succeed(operation, evidence, 'logged');
  }

  show(operation: Operation, evidence: Evidence): void {
    this.findings.recoveries.succeed(operation, evidence, 'shown');
  }
}

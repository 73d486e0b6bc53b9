import { detach } from '../core/text/detach';
import { LIMITS } from '../core/text/limits';
import type { Evidence } from '../core/trackers/evidence';
import { Group } from './group';
import type { Finding, Rule } from './rule';
import type { Watch } from './watch';

const CONSIDERED_HOSTS = 32;

/** Every rule's findings, grouped by cause, and the successes that they wait for. */
export class Findings {
  private readonly groups: Group[] = [];
  private readonly byCode = new Map<string, Map<string, Group>>();
  /** For each code, the group that takes what comes after the limit on problems. */
  private readonly overflows = new Map<string, Group>();
  private readonly awaited = new Map<string, Set<Watch>>();

  get overflowed(): boolean {
    return this.overflows.size > 0;
  }

  add(rule: Rule, finding: Finding<object>): void {
    const group = this.byCode.get(rule.code)?.get(finding.key) ?? this.start(rule, finding.key);
    group.add(finding);
    const { awaits } = finding;
    const subject = awaits?.[0];
    const watch = subject === undefined ? undefined : group.watch(subject, finding.name);
    if (!watch || !awaits) return;
    watch.fail(finding.evidence);
    for (const awaited of awaits) {
      const watches = this.awaited.get(awaited);
      if (watches) watches.add(watch);
      else this.awaited.set(detach(awaited), new Set([watch]));
    }
  }

  learn(rule: Rule, key: string, facts: object): void {
    this.byCode.get(rule.code)?.get(key)?.learn(facts);
  }

  succeed(subject: string, evidence: Evidence): void {
    const watches = this.awaited.get(subject);
    if (!watches) return;
    for (const watch of watches) if (watch.succeed(evidence)) watches.delete(watch);
    if (watches.size === 0) this.awaited.delete(subject);
  }

  /** The groups that are left when each vague one has joined one that hosts its topic. */
  finish(): Group[] {
    const { groups } = this;
    const hosts = new Map<string, Group[]>();
    for (const group of [...groups].sort((a, b) => Number(a.joins !== undefined) - Number(b.joins !== undefined))) {
      for (const topic of group.hosts) hosts.get(topic)?.push(group) ?? hosts.set(topic, [group]);
    }
    const absorbedBy = new Map<Group, Group>();
    const rootOf = (group: Group): Group => {
      let root = group;
      for (let next = absorbedBy.get(root); next; next = absorbedBy.get(root)) root = next;
      return root;
    };
    for (const group of groups) {
      const host = bestHost(
        group,
        (hosts.get(group.joins ?? '') ?? []).slice(0, CONSIDERED_HOSTS).filter((other) => rootOf(other) !== group),
      );
      if (!host) continue;
      rootOf(host).absorb(group);
      absorbedBy.set(group, rootOf(host));
    }
    return groups.filter((group) => !absorbedBy.has(group));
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

/** One that is not vague itself, and of those the nearest. */
function bestHost({ mark }: Group, hosts: readonly Group[]): Group | undefined {
  const distance = (host: Group): number => Math.abs((host.mark?.line ?? 0) - (mark?.line ?? 0));
  return hosts.toSorted(
    (a, b) => Number(a.joins !== undefined) - Number(b.joins !== undefined) || distance(a) - distance(b),
  )[0];
}

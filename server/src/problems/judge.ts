import { printable } from '../core/text/phrases';
import type { KnownSecrets } from '../secrets/known';
import { MASK, maskSecrets } from '../secrets/mask';
import { quoteBriefly } from '../secrets/quote';
import type { Group } from './group';
import { maskSubject, withoutSecrets } from './group-facts';
import { HEADLINE_CHARACTERS, headlineOf } from './headline';
import { isBenign } from './known-message';
import { messageOf } from './message';
import type { Sequel } from './outcomes';
import { BRIEF_MS, type Occurrence, type Problem, type Severity } from './problem';
import { innermostOf, type Reason, type ReasonFinder, statesFailure } from './reason';
import type { Description } from './rule';
import { chainOf } from './template';

const DETAIL_CHARACTERS = 520;
/** What a back-off's steps add to a message. */
const LADDER_CHARACTERS = 25;
const OVERFLOW: Description = { headline: 'More problems of this kind than can be told apart' };

function stepsOf(evidence: readonly Occurrence[], nominal: number | undefined): number[] {
  const steps: number[] = [];
  for (const { delay } of evidence) if (delay !== null && delay !== steps.at(-1)) steps.push(delay);
  return steps.length === 0 && nominal !== undefined ? [nominal] : steps;
}

function commandOf({ command }: Description): string | null {
  return command && !command.line.includes(MASK) && maskSecrets(command.line) === command.line ? command.line : null;
}

/** Where some of the things in a problem have recovered, the message is about the others. */
function stillFailing({ names, watches }: Group): string[] {
  const namesWhere = (recovered: boolean): Set<string | null> =>
    new Set(
      [...watches.values()].filter(({ recovery }) => (recovery !== undefined) === recovered).map(({ name }) => name),
    );
  const [working, broken] = [namesWhere(true), namesWhere(false)];
  const failing = [...names].filter((name) => broken.has(name) || !working.has(name));
  return failing.length > 0 ? failing : [...names];
}

/** A rule that knows the message explains it. Otherwise the reason does. */
function explanationOf({ rule, traits }: Group, description: Description, reason: Reason | null): string {
  const { detail, meaning = rule.meaning } = description;
  const known = reason?.serious ? undefined : traits.known?.meaning;
  const quoted = detail && quoteBriefly(detail, DETAIL_CHARACTERS);
  const parts =
    rule.role === 'catch-all'
      ? [known ?? reason?.help ?? meaning, quoted]
      : [known, quoted, (traits.isErrorQuoted || reason?.serious) && reason?.help, meaning];
  return parts.filter(Boolean).join(' ');
}

/** What the whole log adds to a group. */
export interface LogFacts {
  readonly secrets: KnownSecrets;
  readonly reasonIn: ReasonFinder;
  sequelOf(lastInEachSource: readonly Occurrence[]): Sequel;
}

/** A group as it stands at the end of the log, or of a snapshot. `chosen` is the user's severity for it. */
export function judge(group: Group, chosen: Severity | undefined, log: LogFacts): Problem {
  const { id, rule, kind, traits } = group;
  const watches = [...group.watches.values()];
  const recoveries = watches.flatMap(({ recovery }) => recovery?.mark ?? []).sort((a, b) => a.line - b.line);
  const recovered = watches.length > 0 && recoveries.length === watches.length && !group.unwatched;
  const lastedMs = watches.reduce<number | null>(
    (most, { longestMs }) => (longestMs === null ? most : Math.max(most ?? 0, longestMs)),
    null,
  );
  const count = Math.max(1, ...group.counts.values());
  const { facts, mask } = withoutSecrets(group.facts, log.secrets);
  const error = (!group.overflow && traits.error) || '';
  const reason = (error && log.reasonIn(error)?.reason) || null;
  const chain = chainOf(mask(error));
  const description = group.overflow
    ? OVERFLOW
    : rule.describe(facts, {
        count,
        recovered,
        reason,
        names: (recovered ? [...group.names] : stillFailing(group)).map(mask),
      });
  const passed: Severity = (lastedMs ?? 0) > BRIEF_MS && group.severity !== 'info' ? 'warning' : 'info';
  const evidence = group.evidence();
  const bySource = Array.from(group.sources.values(), ({ last, times }) => ({ last, times }));
  const delays = stepsOf(group.hasDelays ? evidence : [], group.nominalDelay);
  const said = {
    headline: headlineOf(
      description.headline,
      HEADLINE_CHARACTERS - (delays.length > 1 ? LADDER_CHARACTERS : 0),
      (text) => log.reasonIn(text)?.phrase,
    ),
    delays,
    recovered,
    count: description.count ?? count,
    first: group.first?.time ?? null,
    last: group.last?.time ?? null,
  };
  return {
    id,
    code: rule.code,
    kind,
    severity: chosen ?? description.severity ?? (recovered ? passed : group.severity),
    subject: maskSubject(watches[0]?.awaits[0]?.subject ?? traits.subject, mask),
    unrecovered: watches.flatMap(({ awaits, latest, recovery }) => (recovery ? [] : { awaits, latest })),
    recoveries: watches.flatMap(({ awaits, recovery }) => (recovery ? { awaits, recovery } : [])),
    needs: [...traits.needs.values()],
    role: rule.role ?? null,
    finality: traits.finality,
    exits: [...traits.exits],
    blocked: traits.blocked,
    benign: isBenign(traits.known?.kind) ? traits.known.kind : null,
    hasUserSeverity: chosen !== undefined,
    chain,
    innermost: innermostOf(chain, log.reasonIn),
    statesFailure: reason !== null || traits.known?.kind === 'failure' || statesFailure(error),
    statedSpanMs: traits.statedSpanMs,
    ...log.sequelOf(bySource.map(({ last }) => last)),
    facts,
    reason,
    ...said,
    message: messageOf(said, lastedMs),
    explanation: explanationOf(group, description, reason),
    command: commandOf(description),
    url: description.url ?? null,
    mark: group.mark ?? { line: 0, start: 0, end: 0 },
    evidence,
    bySource,
    sources: bySource.flatMap(({ last }) => printable(last.source) || []),
    recovery: (recovered && recoveries.at(-1)) || null,
  };
}

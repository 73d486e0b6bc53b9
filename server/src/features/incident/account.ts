// The wording that all reports of an incident share.
import { formatNumber, listOf, plural } from '../../core/text/phrases';
import type { Counts } from '../../core/trackers/inventory';
import {
  type Cause,
  type Incident,
  isAlarm,
  isOver,
  type NamedDigest,
  type PlacedProblem,
  withEffects,
} from '../../incident/cause';
import { SIGNALS } from '../../incident/rank';
import type { Digest } from '../../problems/digest';

/** An incident with the logs that it was judged from: all that a report needs. */
export interface Account {
  /** What the user named. */
  readonly title: string;
  readonly logs: readonly NamedDigest[];
  readonly incident: Incident;
}

export function exposuresIn(logs: readonly NamedDigest[]): PlacedProblem[] {
  return logs.flatMap(({ path, digest }) =>
    digest.problems.flatMap((problem) => (problem.kind === 'exposure' ? { path, problem } : [])),
  );
}

/** They are no causes, but are listed as causes are. */
export function exposureCauses(logs: readonly NamedDigest[]): Cause[] {
  return exposuresIn(logs).map(({ path, problem }) => ({
    ...problem,
    standing: 'ongoing',
    path,
    problems: [{ path, problem }],
    because: null,
    confidence: null,
    siblings: [],
    signals: [],
    grounds: [],
    effects: [],
  }));
}

/** `3 problems are over and 5 are routine`; empty where there are none. */
export function countFolded(causes: readonly Cause[]): string {
  const folded = causes.filter((cause) => !isAlarm(cause)).flatMap(withEffects);
  const wordOf = ({ standing }: Cause): string =>
    isOver(standing) ? 'over' : standing === 'routine' ? standing : 'minor';
  const counts = ['over', 'routine', 'minor']
    .map((word) => ({ word, count: folded.filter((cause) => wordOf(cause) === word).length }))
    .filter(({ count }) => count > 0);
  return listOf(
    counts.map(
      ({ count, word }, index) =>
        `${index === 0 ? plural(count, 'problem') : formatNumber(count)} ${count === 1 ? 'is' : 'are'} ${word}`,
    ),
  );
}

/** `2 logs, 378 lines, 10 requests (6 failed), 3 jobs` */
export function countContents(logs: readonly NamedDigest[]): string {
  const sum = (of: (digest: Digest) => number): number => logs.reduce((all, { digest }) => all + of(digest), 0);
  const counted = (noun: string, all: keyof Counts, failed: keyof Counts): string | false => {
    const [count, failures] = [sum(({ counts }) => counts[all]), sum(({ counts }) => counts[failed])];
    return count > 0 && `${plural(count, noun)}${failures > 0 ? ` (${formatNumber(failures)} failed)` : ''}`;
  };
  return [
    logs.length > 1 && plural(logs.length, 'log'),
    plural(
      sum(({ lineCount }) => lineCount),
      'line',
    ),
    counted('request', 'requests', 'failedRequests'),
    counted('job', 'jobs', 'failedJobs'),
  ]
    .filter(Boolean)
    .join(', ');
}

/** Of the effects of one cause, so many are named unless all are asked for. */
const NAMED_EFFECTS = 3;

export interface EffectRow {
  /** 1 for an effect of the cause itself. */
  readonly depth: number;
  /** Undefined in a row that only counts those left out. */
  readonly effect: Cause | undefined;
  readonly text: string;
}

export function* effectRows({ effects }: Cause, all: boolean, depth: number = 1): Iterable<EffectRow> {
  const named = all ? effects : effects.filter(isAlarm).slice(0, NAMED_EFFECTS);
  for (const effect of named) {
    yield { depth, effect, text: effect.message };
    yield* effectRows(effect, all, depth + 1);
  }
  const others = effects.length - named.length;
  if (others > 0)
    yield {
      depth,
      effect: undefined,
      text: named.length > 0 ? `and ${formatNumber(others)} more` : plural(others, 'lesser effect'),
    };
}

const rounded = (value: number): number => Math.round(value * 10) / 10;

/** The answer to "Why this rank?": why a cause has its standing and severity, and then what each signal adds. */
export function whyThisRank({ standing, severity, grounds, signals }: Cause): string[] {
  const score = signals.reduce((sum, { value }) => sum + value, 0);
  return [
    `${severity}, ${standing}. ${grounds.join(' ')}`,
    `Score ${rounded(score)}:`,
    ...signals.map(({ name, value }) => `${value > 0 ? '+' : ''}${rounded(value)} ${name}: ${SIGNALS[name]?.meaning}`),
  ];
}

/** What all the paths start with, up to and with a separator; empty if they share no folder. */
export function commonFolder([first = '', ...others]: readonly string[]): string {
  let length = first.length;
  for (const path of others) while (!path.startsWith(first.slice(0, length))) length--;
  return first
    .slice(0, Math.max(first.lastIndexOf('/', length - 1), first.lastIndexOf('\\', length - 1), -1) + 1)
    .slice(0, length);
}

import { addTo } from '../../core/state/lists';
import { formatNumber } from '../../core/text/phrases';
import type { Problem } from '../../problems/problem';
import { BRIEF_MS } from '../../problems/problem';
import type { Subject } from '../../problems/subject';
import { withoutIds } from '../../problems/template';
import { quoteBriefly } from '../../secrets/quote';
import { isActive } from '../cause';
import type { History, Source } from '../history';
import { recurs, SETTLED_MS } from '../occurrence-stats';
import type { Report } from '../report';
import type { Likeness } from './comparison';

/** A problem with how often one source logged it. */
interface SourceCount {
  readonly report: Report;
  readonly source: Source;
  readonly count: number;
}

/** A problem is worse at this multiple of its rate, or of its duration, in the good run. */
const WORSE_TIMES = 5;
/** Fewer than this may be chance, at any rate. */
const LEAST_FREQUENT = 10;
const PATH_CHARACTERS = 120;

// Numbers that name what went wrong:  403 Forbidden     exit status 137
const ERROR_NUMBER = /(?<![\w.:,/-])[45]\d\d(?= [A-Z])|(?<=\b(?:exit|exited with|code|status)[ :=]{1,2})\d{1,3}\b/g;
const PORT = /:\d{1,5}$/;

/** What fails, on whichever host or in whichever replica. A port says which service an address is of. */
function keyOfFailing({ kind, name }: Subject): string {
  const port = kind === 'endpoint' ? PORT.exec(name ?? '')?.[0] : undefined;
  return `${kind} ${kind === 'process' ? '' : (port ?? withoutIds(name ?? ''))}`;
}

function failingIn({ subject, unrecovered, role }: Problem): string[] {
  if (role === 'catch-all') return [];
  return [subject, ...unrecovered.map(({ awaits }) => awaits[0]?.subject)].flatMap((one) =>
    one ? keyOfFailing(one) : [],
  );
}

/** How it fails. */
function keyOfFailure({ code, facts, reason, chain }: Problem): string {
  const numbers = [facts.status, facts.exitCode, String(facts.text).match(ERROR_NUMBER)];
  return [code, reason?.id, ...numbers, ...chain].join('\n');
}

function countsOf(report: Report, history: History): SourceCount[] {
  const { evidence, count } = report.problem;
  const pieces = new Map<string, number>();
  for (const { source } of evidence) pieces.set(source, (pieces.get(source) ?? 0) + 1);
  return Array.from(pieces, ([name, own]) => ({
    report,
    source: history.sourceOf(report.log, name),
    count: Math.ceil((count * own) / evidence.length),
  }));
}

function isFarMoreFrequent(now: SourceCount, good: SourceCount): boolean {
  const spanOf = ({ fromMs, toMs }: Source): number => Math.max(BRIEF_MS, toMs - fromMs);
  const isTimed = now.source.runs.length > 0 && good.source.runs.length > 0;
  const scale = isTimed ? spanOf(now.source) / spanOf(good.source) : (now.source.lines + 1) / (good.source.lines + 1);
  // A burst at start-up is as large in a short log as in a long one.
  return now.count >= Math.max(LEAST_FREQUENT, 2 * good.count, WORSE_TIMES * scale * good.count);
}

function persistsNow({ standing, finality, stats }: Report, good: Report): boolean {
  if (!isActive(standing) || isActive(good.standing)) return false;
  return finality !== null || recurs(stats, Math.max(SETTLED_MS, WORSE_TIMES * (good.stats?.lastedMs ?? 0)));
}

function likenessTo(now: SourceCount, good: SourceCount): Likeness {
  const { path, problem } = good.report;
  const there = `(×${formatNumber(good.count)}, ${quoteBriefly(path, PATH_CHARACTERS)}:${problem.mark.line + 1})`;
  const worse = (how: string): Likeness => ({
    status: 'worse',
    reason: `The good run has it too ${there}, but ${how}.`,
  });
  if (now.report.finality === 'exit' && now.report.standing !== 'routine') return worse('it ends a run');
  if (isFarMoreFrequent(now, good)) return worse(`it is far more frequent now (×${formatNumber(now.count)})`);
  if (persistsNow(now.report, good.report)) return worse('there it passed');
  return { status: 'usual', reason: `The good run has it too ${there}.` };
}

const NEW: Likeness = { status: 'new', reason: 'The good run does not have it.' };
const UNCOMPARED: Likeness = { status: 'uncompared', reason: 'The good run has no such source.' };
const NEWEST_FIRST: readonly Likeness['status'][] = ['new', 'uncompared', 'worse', 'usual'];

export const newerFirst = (a: Likeness, b: Likeness): number =>
  NEWEST_FIRST.indexOf(a.status) - NEWEST_FIRST.indexOf(b.status);

/** What the good run's sources of one role have of one failure. */
interface Precedent {
  /** The most frequent. */
  readonly counts: readonly SourceCount[];
  readonly failing: ReadonlySet<string>;
}

/** A fleet has one failure on thousands of hosts, and not each can be compared with each. */
const MOST_PRECEDENTS = 20;

/** The problems of a good run. */
export class UsualProblems {
  private readonly byFailure = new Map<string, SourceCount[]>();
  private readonly precedents = new Map<ReadonlySet<Source>, Map<string, Precedent>>();

  add(report: Report, history: History): void {
    const key = keyOfFailure(report.problem);
    for (const count of countsOf(report, history)) addTo(this.byFailure, key, count);
  }

  /** It is usual only if it is so in each of its sources; and in one, if any source of the same role shows that. */
  likenessOf(report: Report, history: History, peersOf: (source: Source) => ReadonlySet<Source> | undefined): Likeness {
    const [failure, failing] = [keyOfFailure(report.problem), failingIn(report.problem)];
    const inSources = countsOf(report, history).map((now) => {
      const peers = peersOf(now.source);
      if (!peers) return UNCOMPARED;
      const precedent = this.precedentOf(failure, peers);
      if (!failing.every((key) => precedent.failing.has(key))) return NEW;
      const likenesses = precedent.counts.map((good) => likenessTo(now, good));
      return likenesses.find(({ status }) => status === 'usual') ?? likenesses[0] ?? NEW;
    });
    return inSources.sort(newerFirst)[0] ?? UNCOMPARED;
  }

  private precedentOf(failure: string, peers: ReadonlySet<Source>): Precedent {
    const ofRole = this.precedents.get(peers) ?? new Map<string, Precedent>();
    const known = ofRole.get(failure);
    if (known) return known;
    const there = this.byFailure.get(failure)?.filter(({ source }) => peers.has(source)) ?? [];
    const precedent = {
      failing: new Set(there.flatMap(({ report }) => failingIn(report.problem))),
      counts: there.sort((a, b) => b.count - a.count).slice(0, MOST_PRECEDENTS),
    };
    this.precedents.set(peers, ofRole.set(failure, precedent));
    return precedent;
  }
}

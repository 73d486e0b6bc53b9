import { joinPages } from '../core/state/ledger';
import { groupBy } from '../core/state/lists';
import type { Finality, Problem, Severity } from '../problems/problem';
import { bySeverity } from '../problems/problem';
import { nameMaskerOf } from '../problems/template';
import type { PlacedProblem, Standing } from './cause';
import { STANDINGS } from './cause';
import type { TimeSpan } from './clocks';
import { spanOver } from './clocks';
import type { IncidentContext } from './context';
import type { PlacedLog, Source } from './history';
import { exitsAfter } from './history';
import type { OccurrenceStats } from './occurrence-stats';
import { spanOfTimes, statsOf } from './occurrence-stats';
import { severityOf } from './severity';
import { standingOf } from './standing';

/** A problem of one log, in one of its sources. */
export interface ProblemInSource extends PlacedProblem {
  readonly log: PlacedLog;
  readonly source: Source;
  /** Problems with one key are one failure. */
  readonly key: string;
  readonly finality: Finality | null;
  /** Over all problems of the source with this key, whichever file or object each is of. */
  readonly stats: OccurrenceStats | undefined;
}

export interface Weight {
  readonly standing: Standing;
  readonly severity: Severity;
  /** Why it has that standing and that severity, a sentence each. */
  readonly grounds: readonly string[];
}

/** A problem as it stands in the source where it stands worst. */
export interface Report extends ProblemInSource, Weight {
  /** Over all its sources. */
  readonly span: TimeSpan | undefined;
}

/** A process that stops this often just after one error exits because of it. */
const LEAST_EXITS = 2;

export function worseFirst(a: Omit<Weight, 'grounds'>, b: Omit<Weight, 'grounds'>): number {
  return bySeverity(a, b) || STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing);
}

/** Where a failure was also logged with times, those say how it stands; a log without any cannot. */
export function preferTimestamped(reports: readonly Report[]): Report[] {
  const hasTimes = reports.some(({ stats }) => stats);
  return reports.filter(({ stats, finality }) => !hasTimes || stats || finality);
}

function finalityIn(problem: Problem, log: PlacedLog, name: string, source: Source): Finality | null {
  const { finality, exits, severity, evidence } = problem;
  if (finality && (finality !== 'exit' || exits.includes(name))) return finality;
  return severity === 'error' && exitsAfter(source, log.path, evidence) >= LEAST_EXITS ? 'exit' : null;
}

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)(?=:)/;

const wordsOf = ({ innermost, chain }: Problem): string => innermost ?? chain.join(': ');

/** Gives the key by which problems are one failure. Unknown messages are one if they wrap the same error. */
function keyerOf(
  all: readonly { readonly problem: Problem }[],
  { services }: IncidentContext,
): (problem: Problem) => string {
  const withoutName = nameMaskerOf(
    all.flatMap(({ problem }) => (problem.role === 'catch-all' ? wordsOf(problem) : [])),
  );
  return (problem) => {
    const { id, code, subject, role, hasUserSeverity, benign } = problem;
    if (hasUserSeverity) return id;
    if (role === 'catch-all' && problem.chain.length > 0) return withoutName(wordsOf(problem));
    if (subject?.kind === 'endpoint' && subject.name !== null && code.startsWith('net.'))
      return `endpoint ${services.ofSubject(subject)?.name ?? subject.name.replace(LOOPBACK, '')}`;
    return benign ? id.replace(` ${benign} `, ' ') : id;
  };
}

/** When one problem occurred in one source. */
interface Occurrences {
  readonly name: string;
  readonly source: Source;
  /** Those of one source with the same failure are counted together. */
  readonly failure: string;
  readonly times: readonly number[];
}

function sharedStatsOf(all: readonly Occurrences[]): Map<Occurrences, OccurrenceStats | undefined> {
  const stats = new Map<Occurrences, OccurrenceStats | undefined>();
  for (const ofSource of groupBy(all, ({ source }) => source).values()) {
    for (const alike of groupBy(ofSource, ({ failure }) => failure).values()) {
      const shared = statsOf(joinPages(alike.map(({ times }) => times)));
      for (const occurrences of alike) stats.set(occurrences, shared);
    }
  }
  return stats;
}

/** Each source has its own end, so a problem is judged in each, and stands as it does in the worst. */
export function reportsOf(context: IncidentContext): Report[] {
  const { history } = context;
  const placed = history.logs.flatMap((log) =>
    log.digest.problems.flatMap((problem) => (problem.kind === 'exposure' ? [] : { log, problem })),
  );
  const keyOf = keyerOf(placed, context);
  const counted = placed.map(({ log, problem }) => {
    const key = keyOf(problem);
    const failure = `${problem.benign} ${problem.recovered} ${key}`;
    const sources = problem.bySource.map(
      ({ last, times }): Occurrences => ({
        name: last.source,
        source: history.sourceOf(log, last.source),
        failure,
        times: log.shiftMs === 0 ? times : times.map((ms) => ms + log.shiftMs),
      }),
    );
    return { log, problem, key, sources };
  });
  const stats = sharedStatsOf(counted.flatMap(({ sources }) => sources));
  return counted.flatMap(({ log, problem, key, sources }) => {
    const reports = sources.map((occurrences): Report => {
      const { name, source, times } = occurrences;
      const finality = finalityIn(problem, log, name, source);
      const seen = { path: log.path, problem, log, source, key, finality, stats: stats.get(occurrences) };
      const { standing, because } = standingOf(seen, context);
      const weighed = severityOf(seen, standing, context);
      const grounds = [because, weighed.because];
      return { ...seen, span: spanOfTimes(times), standing, severity: weighed.severity, grounds };
    });
    const [worst] = preferTimestamped(reports).sort(worseFirst);
    return worst ? { ...worst, span: spanOver(reports.map(({ span }) => span)) } : [];
  });
}

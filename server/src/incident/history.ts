import { partitionPoint } from '../core/state/sorted';
import { type Domain, type Origin, originOfFile, withoutRotation } from '../domains/domain';
import type { Occurrence } from '../problems/problem';
import type { Run } from '../problems/runs';
import { areRelated, isWithin, type Subject } from '../problems/subject';
import type { NamedDigest, PlacedProblem } from './cause';
import { alignClocks, type TimeSpan, zoneBetweenLogs } from './clocks';

/** One program on one host, over all its runs and files. Times are on the incident's axis. */
export interface Source {
  readonly program: string;
  readonly subject: Subject | null;
  /** In order of time. */
  readonly runs: TimedRun[];
  lines: number;
  /** Those of its runs that logged any, in order of line. */
  readonly lastWords: LastWords[];
  fromMs: number;
  toMs: number;
}

export interface TimedRun extends TimeSpan, Pick<Run, 'reached' | 'died'> {
  readonly path: string;
  readonly endLine: number;
}

interface LastWords {
  readonly path: string;
  readonly line: number;
  /** It may hold a secret that the pass did not find. */
  readonly text: string;
}

/** A digest with its place in the incident. */
export interface PlacedLog extends NamedDigest {
  readonly origin: Origin;
  /** Added to its times, this puts them on the incident's axis. */
  readonly shiftMs: number;
}

// A heading tells the runs of one program apart by their ids:  etcd [4c1e9a7b03d2]
const RUN_ID = / ?\[[\da-f]{8,64}\]/;

/** So many sources must go on, or one with a wrong clock would make all others seem silent. */
const LEAST_GOING_ON = 2;
/** A program may log this many more lines between its last error and its exit. */
const LAST_LINES = 3;

export const fileNameOf = (path: string): string => path.slice(path.search(/[^/\\]*$/));

function plainOrigin(path: string): Origin {
  const series = withoutRotation(path);
  return { series, program: fileNameOf(series), subject: null };
}

/** What the logs show of each source's life, across files. */
export class History {
  readonly logs: readonly PlacedLog[];
  readonly sources: readonly Source[];
  private readonly byKey = new Map<string, Source>();
  private readonly byName = new Map<PlacedLog, Map<string, Source>>();
  private readonly latestFirst: readonly Source[];
  private readonly ends = new Map<Source, number>();

  constructor(
    digests: readonly NamedDigest[],
    private readonly domains: readonly Domain[],
  ) {
    const shifts = alignClocks(digests.map(({ digest }) => digest));
    this.logs = digests.map(({ path, digest }) => {
      const origin = originOfFile(path, domains) ?? plainOrigin(path);
      return { path, digest, origin, shiftMs: shifts.get(digest) ?? 0 };
    });
    for (const log of this.logs) {
      for (const run of log.digest.runs) this.addRun(log, run);
    }
    this.sources = [...this.byKey.values()];
    for (const { runs } of this.sources) runs.sort((a, b) => a.fromMs - b.fromMs);
    this.latestFirst = this.sources.filter(({ runs }) => runs.length > 0).sort((a, b) => b.toMs - a.toMs);
  }

  sourceOf(log: PlacedLog, name: string): Source {
    const known = this.byName.get(log)?.get(name);
    if (known) return known;
    const source = this.findSource(log, name);
    this.byName.set(log, (this.byName.get(log) ?? new Map()).set(name, source));
    return source;
  }

  private findSource({ origin }: PlacedLog, name: string): Source {
    const bare = name.replace(RUN_ID, '');
    const key = `${origin.series}\n${bare}`;
    // A host or a pod stands before its program, where a heading such as `Last Start` is one name.
    const program = bare === '' ? origin.program : (/[ /](?<last>[^ /A-Z][^ /]*)$/.exec(bare)?.groups?.last ?? bare);
    const source = this.byKey.get(key) ?? {
      program,
      subject: origin.subject ?? this.domains.map((domain) => domain.subjectOfSource?.(bare)).find(Boolean) ?? null,
      runs: [],
      lines: 0,
      lastWords: [],
      fromMs: Infinity,
      toMs: -Infinity,
    };
    this.byKey.set(key, source);
    return source;
  }

  /** The end of the incident's logs; -Infinity where they have no times. */
  get endMs(): number {
    return (this.latestFirst[LEAST_GOING_ON - 1] ?? this.latestFirst[0])?.toMs ?? -Infinity;
  }

  /**
   * Until when a source is known to have kept silent. A quiet one's last record says nothing of when it was collected,
   * but several others that logged alongside it and went on do.
   */
  endOf(source: Source): number {
    const known = this.ends.get(source);
    if (known !== undefined) return known;
    let begun = 0;
    const other = this.latestFirst.find(({ fromMs }) => fromMs <= source.toMs && ++begun === LEAST_GOING_ON);
    const laterMs = Math.max(source.toMs, other?.toMs ?? -Infinity);
    const endMs = zoneBetweenLogs(laterMs - source.toMs) === 0 ? laterMs : source.toMs;
    this.ends.set(source, endMs);
    return endMs;
  }

  /** The sources that are the own log of any of these. */
  logsOf(subjects: readonly Subject[]): Source[] {
    return this.sources.filter((source) => subjects.some((subject) => isLogOf(source, subject)));
  }

  private addRun(log: PlacedLog, logged: Run): void {
    const { source: name, line, endLine, fromMs, toMs, reached, died, lastWords } = logged;
    const source = this.sourceOf(log, name);
    source.lines += endLine - line + 1;
    if (lastWords !== '') source.lastWords.push({ path: log.path, line: endLine, text: lastWords });
    if (fromMs === null || toMs === null) return;
    const shifted = Object.entries(reached).map(([milestone, ms]) => [milestone, ms + log.shiftMs]);
    const run = {
      path: log.path,
      fromMs: fromMs + log.shiftMs,
      toMs: toMs + log.shiftMs,
      reached: Object.fromEntries(shifted),
      died,
      endLine,
    };
    source.runs.push(run);
    source.fromMs = Math.min(source.fromMs, run.fromMs);
    source.toMs = Math.max(source.toMs, run.toMs);
  }
}

/** By the path where that tells, and otherwise by name: `snap.web.daemon.service` logs as `web.daemon`. */
export function isLogOf({ program, subject: own }: Source, subject: Subject): boolean {
  if (own?.kind === subject.kind) return isWithin(own, subject) || (subject.name === null && areRelated(own, subject));
  return program.length > 2 && `.${subject.name}.`.includes(`.${program}.`);
}

/** Whether a problem is among the last that its source logged in its file. */
export function endsItsLog({ source, problem, path }: PlacedProblem & { readonly source: Source }): boolean {
  const { line = 0 } = problem.evidence.at(-1) ?? {};
  return source.lastWords.some((words) => words.path === path && words.line >= line && words.line - line <= LAST_LINES);
}

/** How many of a source's runs end on some evidence, unasked, and are followed by another. */
export function exitsAfter({ runs }: Source, path: string, evidence: readonly Occurrence[]): number {
  const endsOnEvidence = (run: TimedRun, index: number): boolean => {
    const isRestarted = (runs[index + 1]?.fromMs ?? -Infinity) >= run.toMs;
    if (!isRestarted || run.path !== path || run.reached.stopping !== undefined) return false;
    return evidence[partitionPoint(evidence, ({ line }) => line < run.endLine)]?.line === run.endLine;
  };
  return evidence.length > 1 ? runs.filter(endsOnEvidence).length : 0;
}

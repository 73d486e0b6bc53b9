import type { Domain, Origin } from '../domains/domain';
import type { FailedOperation } from '../problems/problem';
import type { Success } from '../problems/recoveries';
import type { Run } from '../problems/runs';
import type { Subject } from '../problems/subject';
import { agree, areRelated, isVague, isWithin, nameOfOperation, partsOf } from '../problems/subject';
import { isAfter } from '../problems/watch';
import type { NamedDigest } from './cause';
import type { TimeSpan } from './clocks';
import { alignClocks, zoneIn } from './clocks';

/** One program on one host, over all its runs and files. Times are on the incident's axis. */
export interface Source {
  readonly program: string;
  readonly subject: Subject | null;
  /** In order of time. */
  readonly runs: TimedRun[];
  lines: number;
  fromMs: number;
  toMs: number;
}

export interface TimedRun extends TimeSpan, Pick<Run, 'reached'> {
  readonly path: string;
  readonly endLine: number;
}

/** A digest with its place in the incident. */
export interface PlacedLog extends NamedDigest {
  readonly origin: Origin;
  /** Added to its times, this puts them on the incident's axis. */
  readonly shiftMs: number;
}

// syslog.2.gz   messages-20240305   0.log.20240305-080000   etcd-previous.log
const ROTATION = /(?:\.(?:gz|xz|bz2|zst)|[.-]\d{1,14}|\.(?:log|txt|out|old)|[._-]previous)+$/;
// A heading tells the runs of one program apart by their ids:  etcd [4c1e9a7b03d2]
const RUN_ID = / ?\[[\da-f]{8,64}\]/;

/** So many sources must go on, lest one with a wrong clock make all others seem silent. */
const LEAST_GOING_ON = 2;

function plainOrigin(path: string): Origin {
  const series = path.replace(ROTATION, '');
  return { series, program: series.slice(series.search(/[^/\\]*$/)), subject: null };
}

/** A subject without a name, or within a process without one, is whichever its own log speaks of. */
function isLocal(subject: Subject): boolean {
  return subject.name === null || partsOf(subject).some(({ kind, name }) => kind === 'process' && name === null);
}

/** What the logs show of each source's life and of each operation's successes, across files. */
export class History {
  readonly logs: readonly PlacedLog[];
  private readonly sources = new Map<string, Source>();
  private readonly latestFirst: readonly Source[];
  private readonly ends = new Map<Source, number>();
  private readonly successes = new Map<string, (Success & { readonly log: PlacedLog })[]>();

  constructor(digests: readonly NamedDigest[], domains: readonly Domain[]) {
    const shifts = alignClocks(digests.map(({ digest }) => digest));
    this.logs = digests.map(({ path, digest }) => {
      const origin = domains.map((domain) => domain.originOf?.(path)).find(Boolean) ?? plainOrigin(path);
      return { path, digest, origin, shiftMs: shifts.get(digest) ?? 0 };
    });
    for (const log of this.logs) {
      for (const run of log.digest.runs) this.addRun(log, run);
      for (const success of log.digest.successes) {
        const name = nameOfOperation(success.operation);
        this.successes.get(name)?.push({ log, ...success }) ?? this.successes.set(name, [{ log, ...success }]);
      }
    }
    for (const { runs } of this.sources.values()) runs.sort((a, b) => a.fromMs - b.fromMs);
    this.latestFirst = [...this.sources.values()].filter(({ runs }) => runs.length > 0).sort((a, b) => b.toMs - a.toMs);
  }

  sourceOf({ origin }: PlacedLog, name: string): Source {
    const bare = name.replace(RUN_ID, '');
    const key = `${origin.series}\n${bare}`;
    const program = bare === '' ? origin.program : bare.slice(bare.search(/[^ /]*$/));
    const source = this.sources.get(key) ?? {
      program,
      subject: origin.subject,
      runs: [],
      lines: 0,
      fromMs: Infinity,
      toMs: -Infinity,
    };
    this.sources.set(key, source);
    return source;
  }

  /**
   * Until when a source is known to have kept silent. A quiet one's last record says nothing of when it was collected,
   * but several others that logged alongside it and went on do.
   */
  endOf(source: Source): number {
    const known = this.ends.get(source);
    if (known !== undefined) return known;
    const alongside = this.latestFirst.filter(({ fromMs, toMs }) => fromMs <= source.toMs && toMs > source.toMs);
    const laterMs = alongside[LEAST_GOING_ON - 1]?.toMs ?? source.toMs;
    const endMs = zoneIn(laterMs - source.toMs) === 0 ? laterMs : source.toMs;
    this.ends.set(source, endMs);
    return endMs;
  }

  /** The sources that pass a test. */
  find(wanted: (source: Source) => boolean): Source[] {
    return this.latestFirst.filter(wanted);
  }

  /** Whether what failed in a log has worked since, there or in another. */
  hasSucceeded(log: PlacedLog, { awaits, latest }: FailedOperation): boolean {
    return awaits.some((awaited) =>
      this.successes.get(nameOfOperation(awaited))?.some(({ operation, evidence, log: other }) => {
        if (
          !agree(operation.subject, awaited.subject) ||
          (isLocal(awaited.subject) && other.origin.series !== log.origin.series)
        )
          return false;
        // The pass has settled which of several namesakes a vague success speaks for.
        if (other === log)
          return (isVague(awaited.subject) || !isVague(operation.subject)) && isAfter(evidence, latest);
        // A table or an object has no time, and was saved after the logs beside it.
        if (!evidence.time || !latest.time) return latest.time !== null;
        return evidence.time.ms + other.shiftMs > latest.time.ms + log.shiftMs;
      }),
    );
  }

  private addRun(log: PlacedLog, { source: name, line, endLine, fromMs, toMs, reached }: Run): void {
    const source = this.sourceOf(log, name);
    source.lines += endLine - line + 1;
    if (fromMs === null || toMs === null) return;
    const shifted = Object.entries(reached).map(([milestone, ms]) => [milestone, ms + log.shiftMs]);
    const run = {
      path: log.path,
      endLine,
      fromMs: fromMs + log.shiftMs,
      toMs: toMs + log.shiftMs,
      reached: Object.fromEntries(shifted),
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

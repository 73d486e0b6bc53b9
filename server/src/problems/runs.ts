import { zoneIn } from '../core/records/clock';
import { DATA } from '../core/records/documents';
import type { LogRecord } from '../core/records/record';
import { Ledger } from '../core/state/ledger';
import { Recent } from '../core/state/recent';
import { byLine } from '../core/state/sorted';
import { detach } from '../core/text/detach';
import { LIMITS } from '../core/text/limits';
import type { LineSpan } from '../core/text/position';
import type { Handling } from '../core/trackers/tracker';
import type { KnownSecrets } from '../secrets/known';
import { maskerOf } from '../secrets/mask';
import type { Milestone } from './known-message';
import { Outcomes } from './outcomes';

/** What one process logged, from its first record to its last. Times are on the clock of `Moment.ms`. */
export interface Run extends LineSpan {
  readonly source: string;
  readonly pid: number | null;
  /** Its earliest and latest times. Null where it logged none. */
  readonly fromMs: number | null;
  readonly toMs: number | null;
  readonly lastTimedLine: number;
  /** It is the times that saved objects give, and no process's log. */
  readonly isData: boolean;
  /** When it first reached each milestone that it logged; of several shutdowns, when the last began. */
  readonly reached: Readonly<Partial<Record<Milestone, number>>>;
  /** How many of its records are in a format that we read, and how many of its lines are in none. */
  readonly records: number;
  readonly plainLines: number;
  /** It logged a record at fatal level. */
  readonly died: boolean;
  /** The first line of its last record, without the secrets that were found in the log. It may hold others. */
  readonly lastWords: string;
}

/** `beforeMs` is the last time that its source gave before it. */
type OpenRun = { -readonly [Key in keyof Run]: Run[Key] } & { readonly beforeMs: number | null };

/** A process may say several times that it starts. Later than this it is another, with the same PID or none. */
const STARTS_WITHIN_MS = 5000;
/** A shutdown is over by then. A process that logs on is another with the same PID, as every container's is 1. */
export const STOPS_WITHIN_MS = 600_000;
/** A collector's line around a log starts so. */
const FRAME = '==== ';
/** A command's output is quoted once it has ended. */
const QUOTED_WITHIN_MS = 300_000;
const MOST_RUNS = 10_000;

/** A longer line is data, and to cut it could part a secret from its name. */
const LONGEST_LAST_WORDS = 2000;

function settled(run: Run): Run {
  return { ...run, lastWords: run.lastWords.length > LONGEST_LAST_WORDS ? '' : detach(run.lastWords) };
}

/** The runs of a log's processes. A record without a PID is of its source's latest. */
export class Runs {
  private readonly closed = new Ledger<Run>();
  private readonly open = new Recent<string, OpenRun>(LIMITS.openSources);
  private readonly latestOf = new Recent<string, OpenRun>(LIMITS.openSources);
  readonly outcomes = new Outcomes(this.latestOf);
  private latest: OpenRun | undefined = undefined;
  /** The end of the latest run before its latest record, which may turn out to start another. */
  private endBefore: number | null = null;

  add(record: LogRecord, handling: Handling): void {
    let run = this.runOf(record);
    // Without a prompt, a command among dated records is a script that one of them quotes.
    if (record.format === 'prompt' && (record.messageStart > 1 || run.toMs === null)) this.outcomes.addCommand(record);
    else this.outcomes.addOutput(record);
    // What is logged after a pause is another process's, though no PID shows it.
    if (run.died && (record.ms ?? 0) - (run.toMs ?? Infinity) > STARTS_WITHIN_MS && !record.kind.forks) {
      this.close(run);
      run = this.start(record, run.pid);
    }
    if (record.format !== 'text' || handling !== 'untracked') run.records++;
    else if (record.head !== '') run.plainLines++;
    this.extend(run, record);
  }

  private extend(run: OpenRun, record: LogRecord): void {
    const { ms, endLine } = record;
    if (record.head !== '' && !record.kind.verbatim && !record.head.startsWith(FRAME)) run.lastWords = record.head;
    if (record.level === 'fatal') run.died = true;
    this.endBefore = run.toMs;
    if (endLine > run.endLine) run.endLine = endLine;
    if (ms === null) return;
    run.lastTimedLine = endLine;
    if (run.fromMs === null || ms < run.fromMs) run.fromMs = ms;
    if (run.toMs === null || ms > run.toMs) run.toMs = ms;
  }

  /** For the record that was added last. */
  reach(milestone: Milestone, record: LogRecord): void {
    if (milestone === 'succeeded') this.outcomes.addSuccess(record);
    let run = this.runOf(record);
    const ms = record.ms ?? (milestone === 'succeeded' ? run.toMs : null);
    if (ms === null) return;
    if (milestone === 'starting' && ms - (run.reached.starting ?? run.fromMs ?? ms) > STARTS_WITHIN_MS) {
      this.close({ ...run, endLine: Math.max(run.line, record.line - 1), toMs: this.endBefore, lastWords: '' });
      run = this.start(record, run.pid);
      this.extend(run, record);
    }
    const stopsAgain = milestone === 'stopping' && ms - (run.reached.stopping ?? ms) > STOPS_WITHIN_MS;
    if (stopsAgain || run.reached[milestone] === undefined) run.reached = { ...run.reached, [milestone]: ms };
  }

  /** A program may quote the log of one that it ran, whose clock is in another zone. Time has not gone back for that. */
  latestMsOf(source: string): number | null {
    const { toMs = null, beforeMs = null } = this.latestOf.get(source) ?? {};
    const isQuoted = toMs !== null && beforeMs !== null && (zoneIn(beforeMs - toMs, QUOTED_WITHIN_MS) ?? 0) > 0;
    return isQuoted ? beforeMs : toMs;
  }

  finish(secrets: KnownSecrets): Run[] {
    const runs = [...this.closed.toArray(), ...this.open.values().map(settled)].sort(byLine);
    const mask = maskerOf([], secrets);
    return runs.map((run) => ({ ...run, lastWords: mask(run.lastWords) }));
  }

  private runOf(record: LogRecord): OpenRun {
    const { source } = record;
    const pid = record.kind.forks ? null : record.pid;
    const latest = this.latest?.source === source ? this.latest : this.latestOf.get(source);
    if (latest && (pid === null || pid === latest.pid)) this.latest = latest;
    else {
      this.latest = this.open.get(`${pid} ${source}`) ?? this.start(record, pid);
      this.latestOf.set(this.latest.source, this.latest);
    }
    return this.latest;
  }

  private start({ source, line, kind }: LogRecord, pid: number | null): OpenRun {
    const run = {
      source: detach(source),
      pid,
      line,
      endLine: line,
      beforeMs: this.latestMsOf(source),
      fromMs: null,
      toMs: null,
      reached: {},
      lastTimedLine: 0,
      isData: kind === DATA,
      records: 0,
      plainLines: 0,
      died: false,
      lastWords: '',
    };
    const displaced = this.open.set(`${pid} ${run.source}`, run);
    if (displaced) this.close(displaced);
    this.latestOf.set(run.source, run);
    this.latest = run;
    return run;
  }

  private close(run: Run): void {
    if (this.closed.length < MOST_RUNS) this.closed.add(settled(run));
  }
}

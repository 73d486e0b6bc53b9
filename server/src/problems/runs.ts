import type { LogRecord } from '../core/records/record';
import { Ledger } from '../core/state/ledger';
import { Recent } from '../core/state/recent';
import { byLine } from '../core/state/sorted';
import { detach } from '../core/text/detach';
import { LIMITS } from '../core/text/limits';
import type { LineSpan } from '../core/text/position';

/** What one process logged, from its first record to its last. */
export interface Run extends LineSpan {
  readonly source: string;
  readonly pid: number | null;
  /** Its earliest and latest times, on the clock of `Moment.ms`. Null where it logged none. */
  readonly fromMs: number | null;
  readonly toMs: number | null;
}

type OpenRun = { -readonly [Key in keyof Run]: Run[Key] };

/** The runs of a log's processes. A record without a PID is of its source's latest. */
export class Runs {
  private readonly closed = new Ledger<Run>();
  private readonly open = new Recent<string, OpenRun>(LIMITS.openSources);
  private readonly latestOf = new Recent<string, OpenRun>(LIMITS.openSources);
  private latest: OpenRun | undefined = undefined;

  add(record: LogRecord): void {
    const run = this.runOf(record);
    const { ms, endLine } = record;
    if (endLine > run.endLine) run.endLine = endLine;
    if (ms === null) return;
    if (run.fromMs === null || ms < run.fromMs) run.fromMs = ms;
    if (run.toMs === null || ms > run.toMs) run.toMs = ms;
  }

  finish(): Run[] {
    return [...this.closed.toArray(), ...this.open.values()].sort(byLine);
  }

  private runOf(record: LogRecord): OpenRun {
    const { source, line } = record;
    const pid = record.kind.forks ? null : record.pid;
    let run = this.latest?.source === source ? this.latest : this.latestOf.get(source);
    if (!run || (pid !== null && run.pid !== pid)) {
      const key = `${pid} ${source}`;
      run = this.open.get(key) ?? { source: detach(source), pid, line, endLine: line, fromMs: null, toMs: null };
      const displaced = this.open.set(key, run);
      if (displaced) this.closed.add({ ...displaced });
      this.latestOf.set(run.source, run);
    }
    this.latest = run;
    return run;
  }
}

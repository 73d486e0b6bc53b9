import { isAtLeast, type LogRecord } from '../../../core/records/record';
import { Recent } from '../../../core/state/recent';
import { detachOrNull } from '../../../core/text/detach';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Inventory } from '../../../core/trackers/inventory';
import type { Observer } from '../../../core/trackers/observer';
import type { Handling } from '../../../core/trackers/tracker';
import { findJids } from '../jid';
import { Execution } from './execution';
import { announcedBy, type Identity, identityAt } from './identity';
import { type JobLine, readJobLine, verdictOfResult } from './job-line';
import { Processes } from './processes';

/** Jobs that are announced but not started, and on a master those that may get further returns. */
const WAITING = 256;
/** A scheduled job logs no start; it is taken to be the next new process within this time. */
const SCHEDULE_STARTS_MS = 60_000;
/** A PID that has been silent this long is another salt-call's. */
const PID_REUSED_MS = 3_600_000;
const JOB_FAILED =
  /^(?:The minion function caused an exception|Rendering SLS |A command in '|Problem executing |TypeError encountered executing)/;

/** The jobs in one host's Salt log. A record belongs to a job through its PID. */
export class SaltLog {
  private readonly processes = new Processes();
  private readonly waiting: Identity[] = [];
  private readonly published = new Recent<string, Execution>(WAITING);
  /** A start without a jid was given to one of several jobs, so the rest of them are guesses too. */
  private orderInDoubt = false;
  private scheduled: Identity | undefined = undefined;
  private minion: string | null = null;

  constructor(
    private readonly source: string,
    private readonly observer: Observer,
    private readonly inventory: Inventory,
  ) {}

  add(record: LogRecord): Handling {
    const line = isAtLeast(record.level, 'warning') ? undefined : readJobLine(record);
    if (!line) return this.addWork(record);
    this.addJobLine(line, record);
    return line.type === 'result' ? 'tracked' : 'consumed';
  }

  /** The run that takes the states of jobs that overlap in one process. */
  share(record: LogRecord): Execution {
    const run = this.run(identityAt(record, 'threads'));
    run.pid = record.pid;
    run.guessed = true;
    return run;
  }

  /** salt-call's console log has no PID and no end; its printed result, or the next prompt, ends it. */
  endConsoleRun(): void {
    for (const run of [...this.processes.on(null)]) if (run.identity.origin === 'call') this.settle(run);
  }

  finish(): void {
    const unstarted = [...this.waiting, ...(this.scheduled ? [this.scheduled] : [])].map((identity) =>
      this.run(identity),
    );
    const runs = [...this.processes.all(), ...this.published.values(), ...unstarted];
    this.report(runs.sort((a, b) => a.endLine - b.endLine));
  }

  private addJobLine(line: JobLine, record: LogRecord): void {
    switch (line.type) {
      case 'executing':
        if (this.waiting.push(announcedBy(record, line, 'minion')) > WAITING)
          this.report(this.waiting.splice(0, 1).map((identity) => this.run(identity)));
        break;
      case 'published':
        this.publish(announcedBy(record, line, 'master'));
        break;
      case 'scheduled':
        this.schedule(announcedBy(record, line, 'schedule'));
        break;
      case 'starting':
        this.start(line.jid, record);
        break;
      case 'returning':
      case 'runner':
        this.end(line, record);
        break;
      case 'received':
        this.receive(line, record);
        break;
      case 'restarted':
        this.restart(line.minion, record);
        break;
      case 'result':
        this.addResult(record);
    }
  }

  private addWork(record: LogRecord): Handling {
    let run = this.processes.ownerOf(record, this);
    const mayOpenRun = !run || run.identity.origin === 'call';
    const opensRun = mayOpenRun && (isAtLeast(record.level, 'error') || record.head.startsWith('Running state ['));
    if (run && opensRun && !run.states.isRunning && this.isStale(run, record)) {
      this.settle(run);
      run = undefined;
    }
    if (!run && opensRun) run = this.attach(this.run(this.identityOfUnannounced(record)), record);
    if (run && isAtLeast(record.level, 'warning') && !run.states.isRunning && JOB_FAILED.test(record.head))
      run.verdict = 'failed';
    return run?.add(record) ?? 'untracked';
  }

  private isStale({ identity, states }: Execution, { time }: LogRecord): boolean {
    const since = states.latestStartMs ?? identity.time?.ms;
    return time !== null && since !== undefined && time.ms - since > PID_REUSED_MS;
  }

  /** A process that logged no start: a scheduled job, salt-call, a runner, or a job whose start the log lacks. */
  private identityOfUnannounced(record: LogRecord): Identity {
    const jid = detachOrNull(findJids(record.field('jid') ?? '')[0]?.jid);
    const { scheduled } = this;
    const due =
      scheduled &&
      (record.time?.ms ?? 0) - (scheduled.time?.ms ?? 0) < SCHEDULE_STARTS_MS &&
      record.pid !== scheduled.daemonPid;
    if (jid || !due) return this.takeWaiting(jid) ?? identityAt(record, jid ? 'minion' : 'call', jid);
    this.scheduled = undefined;
    return scheduled;
  }

  private schedule(identity: Identity): void {
    // Salt's own schedules run no states, so they must not be taken for the next process that does.
    const settled = identity.schedule?.startsWith('__') ? identity : this.scheduled;
    if (settled) this.report([this.run(settled)]);
    if (settled !== identity) this.scheduled = identity;
  }

  private start(jid: string | null, record: LogRecord): void {
    const guessed = jid === null && (this.waiting.length > 1 || this.orderInDoubt);
    const identity = (jid ? this.takeWaiting(jid) : this.waiting.shift()) ?? identityAt(record, 'minion', jid);
    this.orderInDoubt = guessed && this.waiting.length > 0;
    const threaded = record.pid === null || record.pid === identity.daemonPid;
    for (const earlier of [...this.processes.on(record.pid)])
      if (!threaded || earlier.identity.origin === 'call') this.settle(earlier);
    const run = this.attach(this.run(identity), record);
    run.guessed = guessed;
    run.endLine = record.endLine;
  }

  private end({ type, jid }: JobLine, record: LogRecord): void {
    const here = this.processes.on(record.pid);
    const own = here.find(({ identity, states }) =>
      jid ? identity.jid === jid : identity.origin !== 'minion' && !states.isEmpty,
    );
    // For a scheduled job the daemon logs the return, not the job's own process.
    const elsewhere =
      own ?? this.processes.all().find(({ identity }) => (jid ? identity.jid === jid : identity.origin === 'schedule'));
    const mistaken = !own && jid && here.length === 1 && here.find((run) => run.guessed || run.identity.jid === null);
    const run = mistaken ? this.correct(mistaken, jid, elsewhere) : (elsewhere ?? this.runWithoutWork(jid, record));
    if (!run) return;
    if (type === 'runner')
      run.identity = { ...run.identity, origin: 'runner', function: run.states.isEmpty ? null : 'state.orchestrate' };
    if (run.pid !== null && run.pid === record.pid && run.pid !== run.identity.daemonPid) run.guessed = false;
    run.returned = { line: record.line, time: record.time };
    run.endLine = record.endLine;
    this.settle(run);
  }

  /** The return names the job that a process really ran. The job that it was taken for goes where this one was. */
  private correct(run: Execution, jid: string, holder: Execution | undefined): Execution {
    const wrong = run.identity;
    run.identity = holder?.identity ??
      this.takeWaiting(jid) ?? { ...wrong, origin: 'minion', jid, function: null, user: null };
    if (holder) holder.identity = wrong;
    else if (wrong.jid !== null) this.waiting.unshift(wrong);
    return run;
  }

  private runWithoutWork(jid: string | null, record: LogRecord): Execution | undefined {
    const { scheduled } = this;
    if (jid && jid !== scheduled?.jid) return this.run(this.takeWaiting(jid) ?? identityAt(record, 'minion', jid));
    this.scheduled = undefined;
    return scheduled && this.run(scheduled);
  }

  private addResult(record: LogRecord): void {
    const { text } = record.message;
    const named = (run: Execution): boolean =>
      text.includes(`'jid': '${run.identity.jid}', 'fun': '${run.identity.function}'`);
    const here = this.processes.on(record.pid);
    const run = here.length === 1 ? here[0] : here.find(named);
    if (run) run.verdict = verdictOfResult(text) ?? run.verdict;
  }

  private publish(identity: Identity): Execution {
    const run = this.run(identity);
    const displaced = [this.published.take(identity.jid ?? ''), this.published.set(identity.jid ?? '', run)];
    this.report(displaced.filter((other) => other !== undefined));
    return run;
  }

  private receive({ jid, minion }: JobLine, record: LogRecord): void {
    if (!minion) return;
    const { line, endLine, time } = record;
    const run = this.published.get(jid ?? '') ?? this.publish(identityAt(record, 'master', jid));
    run.returns.add({ minion, line, time });
    run.returned = { line, time };
    run.endLine = endLine;
    this.observer.observe('minionReturn', { minion, evidence: evidenceIn(record) });
  }

  /** A job's process can outlive its daemon and return after all, so only a thread is given up at once. */
  private restart(minion: string | null, record: LogRecord): void {
    for (const identity of this.waiting.splice(0))
      this.report([Object.assign(this.run(identity), { restart: evidenceIn(record) })]);
    for (const run of this.processes.all()) {
      run.restart ??= evidenceIn(record);
      if (run.pid === run.identity.daemonPid) this.settle(run);
    }
    this.minion = minion;
  }

  private takeWaiting(jid: string | null): Identity | undefined {
    const index = this.waiting.findIndex((identity) => identity.jid === jid);
    return index < 0 ? undefined : this.waiting.splice(index, 1)[0];
  }

  private run(identity: Identity): Execution {
    return new Execution(identity, this.source, this.observer);
  }

  private attach(run: Execution, { pid }: LogRecord): Execution {
    this.report(this.processes.add(run, pid));
    return run;
  }

  private settle(run: Execution): void {
    this.report(this.processes.remove(run));
  }

  private report(runs: readonly Execution[]): void {
    for (const run of runs) {
      const job = run.settle(run.identity.origin === 'master' || run.identity.origin === 'runner' ? null : this.minion);
      if (job) this.inventory.addJob(job);
    }
  }
}

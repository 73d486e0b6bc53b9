import { isAtLeast, type LogRecord } from '../../core/records/record';
import { intern } from '../../core/text/memo';
import type { Observer } from '../../core/trackers/observer';
import type { Handling, Tracker, TrackerContext } from '../../core/trackers/tracker';
import { findJids } from './jid';
import { SaltLog } from './log/salt-log';
import { SaltOutput } from './output/salt-output';
import { Transcript } from './output/transcript';
import { reportError } from './reports';

/** What Salt logs and prints in one source. */
export class SaltTracker implements Tracker {
  private readonly log: SaltLog;
  private readonly transcript: Transcript;
  private readonly output: SaltOutput;
  private readonly console: ConsoleLog;

  constructor(private readonly context: TrackerContext) {
    this.log = new SaltLog(context.source, context.observer, context.inventory);
    this.console = new ConsoleLog(this.log, context.observer);
    this.transcript = new Transcript(context.observer, context.inventory);
    this.output = new SaltOutput(this.transcript);
  }

  add(record: LogRecord): Handling {
    if (this.context.inventory.lists) this.listJids(record);
    this.transcript.see(record);
    if (record.format === 'salt-console') return this.console.addLogged(record);
    if (record.family === 'salt') return this.log.add(record);
    this.console.addPrinted(record);
    if (record.format === 'prompt') this.output.addPrompt(record);
    return this.output.add(record) ? 'tracked' : 'untracked';
  }

  finish(): void {
    this.console.finish();
    this.log.finish();
    this.output.finish();
    this.transcript.finish();
  }

  private listJids(record: LogRecord): void {
    for (const text of record.lines) {
      const from =
        text === record.lines[0] && record.format === 'salt' && !record.field('jid') ? record.messageStart : 0;
      for (const { jid, index } of findJids(text.text, from)) {
        const { line, start, end } = text.markOf(index, index + jid.length);
        this.context.inventory.add('jidMentions', { jid: intern(jid), line, start, end });
      }
    }
  }
}

const MOST_HELD = 20;
const NONE_FAILED = /^Failed: +0\s*$/;

/** salt-call logs to the terminal and then prints its result. Only that tells whether the errors above it mattered. */
export class ConsoleLog {
  private readonly held: LogRecord[] = [];
  private printing = false;

  constructor(
    private readonly log: SaltLog,
    private readonly observer: Observer,
  ) {}

  addLogged(record: LogRecord): Handling {
    if (this.printing) this.endCall(false);
    // A daemon logs to the terminal too, and the rules must hear of its failure before the success that ends it.
    if (!isAtLeast(record.level, 'warning') || this.held.length >= MOST_HELD) this.release(false);
    const handling = this.log.add(record);
    if (handling !== 'untracked' || record.level !== 'error') return handling;
    this.held.push(record);
    return 'tracked';
  }

  addPrinted({ format, head }: LogRecord): void {
    const passed = this.printing && NONE_FAILED.test(head);
    if (passed || format === 'prompt') this.endCall(passed);
    else this.printing ||= head.startsWith('local:');
  }

  finish(): void {
    this.release(false);
  }

  private endCall(passed: boolean): void {
    this.printing = false;
    this.release(passed);
    this.log.endCall(passed ? 'succeeded' : null);
  }

  private release(tolerated: boolean): void {
    for (const record of this.held.splice(0)) reportError(record, tolerated, this.observer);
  }
}

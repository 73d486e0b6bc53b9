import type { LogRecord } from '../../../core/records/record';
import { isAtLeast } from '../../../core/records/record';
import type { Observer } from '../../../core/trackers/observer';
import type { Handling } from '../../../core/trackers/tracker';
import { reportError } from '../statement';
import type { SaltLog } from './salt-log';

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

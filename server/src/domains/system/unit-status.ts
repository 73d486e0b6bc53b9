import type { LogRecord } from '../../core/records/record';
import { detach } from '../../core/text/detach';
import type { Observer } from '../../core/trackers/observer';
import type { Handling, Tracker } from '../../core/trackers/tracker';
import { Statement } from '../../problems/statement';
import { UNIT_NAME } from './formats/systemd';

// ● kubelet.service - kubelet: The Kubernetes Node Agent
const HEADING = new RegExp(String.raw`^\s{0,12}(?:\S{1,3} )?(?<unit>${UNIT_NAME})(?: - |$)`);
const STATE = /^\s{0,12}(?:Active|Process|Main PID): /;

/** `systemctl status` names a unit only in its heading. This puts the name before each state, as the journal has it. */
export class UnitStatusTracker implements Tracker {
  private unit: string | undefined = undefined;

  constructor(private readonly observer: Observer) {}

  add(record: LogRecord): Handling {
    const heading = HEADING.exec(record.head)?.groups?.unit;
    if (heading || record.format === 'prompt') this.unit = heading && detach(heading);
    if (!this.unit || !STATE.test(record.head)) return 'untracked';
    this.observer.observe('statement', new Statement(record, `${this.unit}: ${record.head.trim()}`));
    return 'tracked';
  }

  finish(): void {
    this.unit = undefined;
  }
}

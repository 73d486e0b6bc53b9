import type { LogRecord } from '../formats/record';
import { Ledger } from '../state/ledger';
import { detach } from '../text/detach';
import type { Habits } from '../wrappers/habits';
import { endOf, type Section } from './section';

/** Unbroken runs of one Vagrant machine, Packer builder or `==> name <==` heading. */
export class MachineTracker {
  private readonly sections = new Ledger<Section>();
  private run: { readonly name: string; readonly line: number; last: LogRecord } | undefined = undefined;

  constructor(private readonly habits: Habits) {}

  add(record: LogRecord): void {
    const { source } = record;
    if (source === '' || (this.habits.machines.size === 0 && this.habits.heading === '')) return;
    if (source === this.run?.name) {
      this.run.last = record;
    } else if (this.habits.machines.has(source) || record.head === `==> ${source} <==`) {
      this.endRun(record.line);
      this.run = { name: detach(source), line: record.line, last: record };
    } else if (this.run && record.line > this.run.line && this.run.name === this.habits.heading) {
      this.run.last = record;
    }
  }

  finish(): Section[] {
    this.endRun(Number.POSITIVE_INFINITY);
    return this.sections.toArray();
  }

  private endRun(before: number): void {
    if (!this.run || this.run.last.endLine >= before) return;
    const { name, line, last } = this.run;
    this.sections.add({
      kind: 'machine',
      name,
      detail: '',
      range: { start: { line, character: 0 }, end: endOf(last) },
    });
  }
}

import type { LogRecord } from '../../core/records/record';
import { Ledger } from '../../core/state/ledger';
import { detach } from '../../core/text/detach';
import { endOf, type Section } from '../../core/trackers/section';
import type { WrapperState } from '../../core/wrappers/wrapper-state';

/** Unbroken runs of one Vagrant machine, Packer builder or `==> name <==` heading. */
export class MachineTracker {
  private readonly sections = new Ledger<Section>();
  private run: { readonly name: string; readonly line: number; last: LogRecord } | undefined = undefined;

  constructor(private readonly state: WrapperState) {}

  add(record: LogRecord): void {
    const { source } = record;
    if (source === '' || (this.state.machines.size === 0 && this.state.heading === '')) return;
    if (source === this.run?.name) {
      this.run.last = record;
    } else if (this.state.machines.has(source) || record.head === `==> ${source} <==`) {
      this.endRun(record.line);
      this.run = { name: detach(source), line: record.line, last: record };
    } else if (this.run && record.line > this.run.line && this.run.name === this.state.heading) {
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

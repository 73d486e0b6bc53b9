import type { LogRecord } from '../../core/records/record';
import { detach } from '../../core/text/detach';
import type { Inventory } from '../../core/trackers/inventory';
import { endOf } from '../../core/trackers/section';
import type { Handling, Tracker } from '../../core/trackers/tracker';
import type { WrapperState } from '../../core/wrappers/wrapper-state';

/** Unbroken stretches of one Vagrant machine, Packer builder or `==> name <==` heading. */
export class MachineTracker implements Tracker {
  private open: { readonly name: string; readonly line: number; last: LogRecord } | undefined = undefined;

  constructor(
    private readonly state: WrapperState,
    private readonly inventory: Inventory,
  ) {}

  add(record: LogRecord): Handling {
    const { source } = record;
    if (source === '' || (this.state.machines.size === 0 && this.state.heading === '')) return 'untracked';
    if (source === this.open?.name) {
      this.open.last = record;
    } else if (this.state.machines.has(source) || this.isHeading(record)) {
      this.close(record.line);
      this.open = { name: detach(source), line: record.line, last: record };
    } else if (this.open && record.line > this.open.line && this.open.name === this.state.heading) {
      this.open.last = record;
    }
    return 'untracked';
  }

  finish(): void {
    this.close(Number.POSITIVE_INFINITY);
  }

  private isHeading({ source, line }: LogRecord): boolean {
    return source === this.state.heading && line === this.state.headingLine;
  }

  private close(before: number): void {
    if (!this.open || this.open.last.endLine >= before) return;
    const { name, line, last } = this.open;
    this.inventory.sections.add({
      kind: 'machine',
      name,
      detail: '',
      range: { start: { line, character: 0 }, end: endOf(last) },
    });
  }
}

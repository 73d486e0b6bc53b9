import type { LogRecord } from '../records/record';
import type { Ledger } from '../state/ledger';
import { detach } from '../text/detach';
import type { Position, Range } from '../text/position';
import type { WrapperState } from '../wrappers/wrapper';

/** A part of a log that has a name of its own. Sections nest by containment. */
export interface Section {
  /** A run of one Vagrant or Packer `machine`; a described `object`, with its `part`s and `container`s; a `table`. */
  readonly kind: 'machine' | 'object' | 'part' | 'container' | 'table';
  readonly name: string;
  readonly detail: string;
  /** Columns matter in a describe that was collapsed onto one line. */
  readonly range: Range;
}

export function startOf({ lines: [first], line }: LogRecord): Position {
  return first?.positionAt(first.text.length - first.text.trimStart().length) ?? { line, character: 0 };
}

export function endOf({ lines, endLine }: LogRecord): Position {
  const last = lines.at(-1);
  return last?.positionAt(last.text.length) ?? { line: endLine, character: 0 };
}

export function outermostFirst({ range: a }: Section, { range: b }: Section): number {
  return a.start.line - b.start.line || a.start.character - b.start.character || b.end.line - a.end.line;
}

/** Unbroken stretches of one Vagrant machine, Packer builder or `==> name <==` heading. */
export class MachineSections {
  private open: { readonly name: string; readonly line: number; last: LogRecord } | undefined = undefined;

  constructor(
    private readonly state: WrapperState,
    private readonly sections: Ledger<Section>,
  ) {}

  add(record: LogRecord): void {
    const { source } = record;
    if (source === '' || (this.state.machines.size === 0 && this.state.heading === '')) return;
    if (source === this.open?.name) {
      this.open.last = record;
    } else if (this.state.machines.has(source) || this.isHeading(record)) {
      this.close(record.line);
      this.open = { name: detach(source), line: record.line, last: record };
    } else if (this.open && record.line > this.open.line && this.open.name === this.state.heading) {
      this.open.last = record;
    }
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
    this.sections.add({
      kind: 'machine',
      name,
      detail: '',
      range: { start: { line, character: 0 }, end: endOf(last) },
    });
  }
}

import type { LogRecord } from '../../../core/records/record';
import type { Ledger } from '../../../core/state/ledger';
import { detach } from '../../../core/text/detach';
import type { Position } from '../../../core/text/position';
import { endOf, type Section, startOf } from '../../../core/trackers/section';

const DEPTH: Readonly<Record<Section['kind'], number>> = { machine: 0, object: 1, table: 1, part: 2, container: 3 };

/** The sections that the lines of one source are adding to, outermost first. */
export class OpenSections {
  private readonly open: { kind: Section['kind']; name: string; detail: string; start: Position }[] = [];
  private end: Position = { line: 0, character: 0 };
  private previousEnd = this.end;

  constructor(private readonly closed: Ledger<Section>) {}

  has(kind: Section['kind']): boolean {
    return this.open.some((section) => section.kind === kind);
  }

  /** `late` is for a section that is known for one only at its second line, after its first was taken in. */
  start(kind: Section['kind'], name: string, first: LogRecord, late: boolean = false): void {
    if (late) this.end = this.previousEnd;
    this.close(kind);
    this.open.push({ kind, name: detach(name), detail: '', start: startOf(first) });
    this.extend(first);
  }

  extend(record: LogRecord): void {
    this.previousEnd = this.end;
    this.end = endOf(record);
  }

  describe(kind: Section['kind'], detail: string): void {
    const section = this.open.findLast((candidate) => candidate.kind === kind);
    if (section) section.detail = detach(detail);
  }

  /** Closes the sections as deep as a kind, and deeper. */
  close(kind: Section['kind']): void {
    for (let section = this.open.at(-1); section && DEPTH[section.kind] >= DEPTH[kind]; section = this.open.at(-1)) {
      const { start, ...named } = section;
      const backwards =
        this.end.line < start.line || (this.end.line === start.line && this.end.character < start.character);
      this.closed.add({ ...named, range: { start, end: backwards ? start : this.end } });
      this.open.pop();
    }
  }
}

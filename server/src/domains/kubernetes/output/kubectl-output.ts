import type { LogRecord } from '../../../core/records/record';
import { detachOrNull } from '../../../core/text/detach';
import { plural } from '../../../core/text/phrases';
import type { Inventory } from '../../../core/trackers/inventory';
import type { Observer } from '../../../core/trackers/observer';
import type { Handling, Tracker } from '../../../core/trackers/tracker';
import { GO_TEST_LINE } from '../../system/tests/go-test';
import { TABLE_HEADER } from '../kubectl';
import type { ObjectTable } from '../objects/tables';
import { objectTableOf, readObjectRow } from '../objects/tables';
import { DescribedObject } from './described-object';
import { EventStatement } from './event';
import { EventOrder } from './event-order';
import { readEventRow } from './event-row';
import { OpenSections } from './open-sections';
import { readApiServiceRow, readNodeRow, readPodRow } from './table-row';

const HEADER = new RegExp(String.raw`^\s{0,12}(?:${TABLE_HEADER.source})`);
const NAMESPACE_FLAG = / (?:-n ?|--namespace[= ])(?<namespace>[a-z\d-]{1,63})(?: |$)/;
/** A column that tells what a table lists. */
const TABLES = [
  ['SEEN', 'Events'],
  ['READY', 'Pods'],
  ['AVAILABLE', 'API services'],
] as const;

/** One source's `kubectl describe` and tables. It takes up wherever an excerpt starts. */
export class KubectlOutput implements Tracker {
  private readonly sections: OpenSections;
  private readonly described: DescribedObject;
  /** The one that the last command asked for; its tables do not repeat it. */
  private namespace: string | null = null;
  private table: ObjectTable | undefined = undefined;
  private rows = 0;
  private order: EventOrder | undefined = undefined;

  constructor(
    private readonly observer: Observer,
    private readonly inventory: Inventory,
  ) {
    this.sections = new OpenSections(inventory.sections);
    this.described = new DescribedObject(observer, this.sections);
  }

  add(record: LogRecord): Handling {
    if (record.format === 'prompt') {
      this.finish();
      this.namespace = detachOrNull(NAMESPACE_FLAG.exec(record.head)?.groups?.namespace);
    }
    const output = record.kind.verbatim ? undefined : this.addLine(record);
    if (output) this.inventory.outputs.add(output);
    return output ? 'tracked' : 'untracked';
  }

  /** Returns the name of the output that the line belongs to, if any. */
  private addLine(record: LogRecord): 'kubectl-describe' | 'kubectl-table' | undefined {
    const text = record.lines[0]?.text ?? '';
    if (text.trim() === '') return undefined;
    // `go test` indents what a test prints, and then its own messages and verdict.
    if (GO_TEST_LINE.test(text)) {
      this.finish();
      return undefined;
    }
    const table = objectTableOf(text);
    if (table || HEADER.test(text)) return this.startTable(text, record, table);
    if (this.table && readObjectRow(this.table, record, this.namespace, this.observer)) return this.countRow(record);
    this.table = undefined;
    if (this.addRow(text, record)) return this.described.object ? 'kubectl-describe' : 'kubectl-table';
    if (this.sections.has('table')) this.sections.close('table');
    return this.described.add(text, record) ? 'kubectl-describe' : undefined;
  }

  finish(): void {
    this.described.finish();
    this.table = undefined;
    this.order = undefined;
  }

  private startTable(header: string, record: LogRecord, table: ObjectTable | undefined): 'kubectl-table' {
    this.finish();
    this.table = table;
    this.rows = 0;
    this.sections.start(
      'table',
      table?.title ?? TABLES.find(([column]) => header.includes(column))?.[1] ?? 'Nodes',
      record,
    );
    return 'kubectl-table';
  }

  private addRow(text: string, record: LogRecord): boolean {
    const event = readEventRow(text);
    const pod = event ? undefined : readPodRow(record);
    const condition =
      event || pod
        ? undefined
        : (readNodeRow(record) ?? readApiServiceRow(record) ?? this.described.readCondition(text, record));
    if (event) {
      this.described.endContainer();
      const { name = null, namespace = null, kind = null } = event.kind ? event : (this.described.object ?? {});
      const placed = { ...event, name, namespace: namespace ?? this.namespace, kind };
      this.order ??= new EventOrder();
      if (!this.order.isOutdated(placed)) this.observer.observe('statement', new EventStatement(record, placed));
    }
    if (pod) this.observer.observe('container', { ...pod, namespace: pod.namespace ?? this.namespace });
    if (condition) this.observer.observe('condition', condition);
    if (!event && !pod && !condition) return false;
    this.countRow(record);
    return true;
  }

  private countRow(record: LogRecord): 'kubectl-table' {
    this.sections.extend(record);
    this.sections.describe('table', plural(++this.rows, 'row'));
    return 'kubectl-table';
  }
}

import type { LogRecord } from '../../../core/records/record';
import { detach, detachOrNull } from '../../../core/text/detach';
import { plural } from '../../../core/text/phrases';
import type { Inventory } from '../../../core/trackers/inventory';
import type { Observer } from '../../../core/trackers/observer';
import type { Handling, Tracker } from '../../../core/trackers/tracker';
import { GO_TEST_LINE } from '../../system/tests/go-test';
import { nodeInLine } from '../changes';
import { TABLE_HEADER } from '../kubectl';
import { kindNamed } from '../objects/kinds';
import { Retries } from '../objects/retries';
import { reportStatus } from '../objects/status';
import { type ObjectTable, objectTableOf, readObjectRow } from '../objects/tables';
import { CollectedState } from './collected-state';
import { DescribedObject, OpenSections } from './described-object';
import { EventStatement } from './event';
import { EventOrder, readEventRow, readHeaderlessRow, readPodRow } from './table-row';

const HEADER = new RegExp(String.raw`^\s{0,12}(?:${TABLE_HEADER.source})`);
const NAMESPACE_FLAG = / (?:-n ?|--namespace[= ])(?<namespace>[a-z\d-]{1,63})(?: |$)/;
// kubectl -n shop get certificates        but not:  get all     get pods,svc
const RESOURCE =
  /\b(?:kubectl|oc|k) (?:-\S{1,80} (?:[^\s-]\S{0,80} )?){0,4}(?:get|describe) (?:-A |-n \S{1,63} )?(?!all\b)(?<resource>[a-zA-Z][\w.-]{0,200})(?:[ /]|$)/;
// A blank line, or one that stands for rows which were left out:  [...]
const LEFT_OUT = /^\s*(?:[[(<]?(?:\.{3,9}|…|snip)[\])>]?\s*)?$/;
const POD_ENDED = /^(?:Completed|Error|OOMKilled|DeadlineExceeded)$/;

/** One source's `kubectl describe` and tables. It takes up wherever an excerpt starts. */
export class KubectlOutput implements Tracker {
  private readonly sections: OpenSections;
  private readonly described: DescribedObject;
  private readonly retries = new Retries();
  private readonly collected: CollectedState;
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
    this.collected = new CollectedState(observer);
  }

  add(record: LogRecord): Handling {
    if (record.format === 'prompt') {
      this.finish();
      this.namespace = detachOrNull(NAMESPACE_FLAG.exec(record.head)?.groups?.namespace);
      const resource = RESOURCE.exec(record.head)?.groups?.resource;
      this.described.asked = resource ? kindNamed(detach(resource)) : undefined;
    }
    const output = record.kind.verbatim ? undefined : this.addLine(record);
    if (output) this.inventory.outputs.add(output);
    return output ? 'tracked' : 'untracked';
  }

  finish(): void {
    this.described.finish();
    this.retries.finish(this.observer);
    this.collected.finish();
    this.table = undefined;
    this.order = undefined;
  }

  /** Returns the name of the output that the line belongs to, if any. */
  private addLine(record: LogRecord): 'kubectl-describe' | 'kubectl-table' | undefined {
    const text = record.lines[0]?.text ?? '';
    if (LEFT_OUT.test(text)) return undefined;
    // `go test` indents what a test prints, and then its own messages and verdict.
    if (GO_TEST_LINE.test(text)) {
      this.finish();
      return undefined;
    }
    const table = objectTableOf(text, this.described.asked);
    if (table || HEADER.test(text)) return this.startTable(text, record, table);
    if (
      this.addObjectRow(record) ||
      this.addEvent(text, record) ||
      this.addPod(record) ||
      this.collected.addContainer(record) ||
      this.described.addCondition(text, record)
    ) {
      this.sections.extend(record);
      this.sections.describe('table', plural(++this.rows, 'row'));
      return this.described.object ? 'kubectl-describe' : 'kubectl-table';
    }
    if (this.sections.has('table')) this.sections.close('table');
    if (this.described.object?.kind === 'Node') {
      this.collected.addNodeLine(record);
      this.addNode(this.described.object.name, record);
    }
    return this.described.add(text, record) ? 'kubectl-describe' : undefined;
  }

  private startTable(header: string, record: LogRecord, table: ObjectTable | undefined): 'kubectl-table' {
    this.finish();
    this.table = table;
    this.rows = 0;
    const kind = table?.kind ?? (header.includes('SEEN') ? 'Event' : header.includes('READY') ? 'Pod' : 'Node');
    this.sections.start('table', `${kind || 'Object'}s`, record);
    return 'kubectl-table';
  }

  private addObjectRow(record: LogRecord): boolean {
    // Before 1.8 a table of nodes had only NAME, STATUS and AGE.
    const status =
      (this.table?.resource ? undefined : readHeaderlessRow(record)) ??
      (this.table && readObjectRow(this.table, record, this.namespace));
    if (!status) {
      this.table = undefined;
      return false;
    }
    reportStatus(status, this.observer);
    if (status.kind === 'Node') this.addNode(status.name, record);
    if (status.ageMs !== null) this.retries.addJob(status, -status.ageMs);
    return true;
  }

  private addNode(name: string | null, record: LogRecord): void {
    const node = name && nodeInLine(name, record);
    if (node) this.observer.observe('change', node);
  }

  private addEvent(text: string, record: LogRecord): boolean {
    const event = readEventRow(text);
    if (!event) return false;
    this.described.addEvent(record, event.kind === null);
    const { name = null, namespace = null, kind } = event.kind ? event : (this.described.object ?? {});
    const placed = { ...event, name, namespace: namespace ?? this.namespace, kind: kind?.toLowerCase() || null };
    this.order ??= new EventOrder();
    if (!this.order.isOutdated(placed)) this.observer.observe('statement', new EventStatement(record, placed));
    return true;
  }

  private addPod(record: LogRecord): boolean {
    const row = readPodRow(record);
    if (!row) return false;
    const pod = { ...row, namespace: row.namespace ?? this.namespace };
    this.observer.observe('container', pod);
    // One that has been restarted may be again.
    if (POD_ENDED.test(pod.reason) && pod.restarts === 0 && pod.ageMs)
      this.retries.addPod(pod, pod.reason === 'Completed', -pod.ageMs, pod.evidence);
    return true;
  }
}

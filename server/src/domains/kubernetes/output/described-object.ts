import type { LogRecord } from '../../../core/records/record';
import type { Ledger } from '../../../core/state/ledger';
import { detach, detachOrNull } from '../../../core/text/detach';
import { plural } from '../../../core/text/phrases';
import type { Position } from '../../../core/text/position';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { endOf, type Section, startOf } from '../../../core/trackers/section';
import { type Kind, kindByLabel, kindIn } from '../objects/kinds';
import { type ObjectName, phaseOf, reportStatus } from '../objects/status';
import { DescribedContainer, DescribedStatus, type Labelled } from './described-status';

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

//     Restart Count:  7
const LABELLED = /^(?<indent>\s{0,40})(?<label>[A-Za-z\d][\w./ -]{0,62}):(?:\s+(?<value>\S.*)|\s*)$/;
const PARTS = /^(?:(?:Init |Ephemeral )?Containers|Conditions|Volumes|Events|Pod Template)$/;
const AFTER_PARTS = /^(?:QoS Class|Node-Selectors|Tolerations)$/;
const OF_CONDITION = /^(?:Conditions|Message|Reason|Status|Type)$/;
const STATE = /^(?:Waiting|Running|Terminated)$/;
// /cart   cart:80 (<error: endpoints "cart" not found>)        kubectl makes up the default backend where none is set.
const NO_BACKEND = /\(<error: (?:endpoints|services) "(?!default-http-backend)(?<name>[a-z\d-]{1,63})" not found>\)/;

/** Volumes have a `Name:` too. An object's is followed by its namespace, its roles or labels, or by Argo CD's project. */
function namesObject(name: Labelled, next: Labelled): boolean {
  if (name.label !== 'Name' || !/^[\w.:/-]+$/.test(name.value)) return false;
  return /^(?:Namespace|Roles?|Labels|Project)$/.test(next.label);
}

/** The object that `kubectl describe` is printing. It goes by labels rather than by indentation, which pastes lose. */
export class DescribedObject {
  object: ObjectName | undefined = undefined;
  /** The kind that the last command named. */
  asked: Kind | undefined = undefined;
  private container: DescribedContainer | undefined = undefined;
  private status = new DescribedStatus();
  private part = '';
  private margin = 0;
  private previous: Labelled | undefined = undefined;

  constructor(
    private readonly observer: Observer,
    private readonly sections: OpenSections,
  ) {}

  /** Returns whether the line is part of a description. */
  add(text: string, record: LogRecord): boolean {
    const { indent = '', label, value = '' } = LABELLED.exec(text)?.groups ?? {};
    const previous = this.previous;
    const line = label === undefined ? undefined : { label, value: value.trimEnd(), indent: indent.length, record };
    this.previous = line;
    if (line) this.addLabelled(line, previous);
    if (this.object) this.status.addItem(text, record);
    // An excerpt may start at the conditions.
    const mayBeStatus = line && this.part !== 'Events' && (this.object || OF_CONDITION.test(line.label));
    const endsCondition = mayBeStatus && this.status.addField(line, previous);
    this.addBackend(text, record);
    if (!this.object && !this.container) return endsCondition === true;
    // What stands at the margin without a label is not part of a describe, except the rest of an event's message.
    if ((label === undefined || record.format !== 'text') && !/^\s/.test(text)) return false;
    this.sections.extend(record);
    return true;
  }

  /** Returns whether the line is a row of a table of conditions. */
  addCondition(text: string, record: LogRecord): boolean {
    return this.status.addRow(text, record, this.part === 'Conditions');
  }

  /** A row of an event that names no object is the described one's own. */
  addEvent(record: LogRecord, isOwn: boolean): void {
    this.endContainer();
    const { mark, time, source } = evidenceIn(record);
    if (this.object && isOwn) this.status.afterEvents = { mark: { ...mark, start: mark.end }, time, source };
  }

  finish(): void {
    this.endObject();
    this.sections.close('object');
    this.previous = undefined;
  }

  private addBackend(text: string, record: LogRecord): void {
    const name = NO_BACKEND.exec(text)?.groups?.name;
    if (!name) return;
    const service = { kind: 'Service', name, namespace: this.object?.namespace ?? null, ageMs: null, isListed: false };
    reportStatus({ ...service, conditions: [phaseOf('EndpointsNotFound', evidenceIn(record))] }, this.observer);
  }

  private addLabelled(line: Labelled, previous: Labelled | undefined): void {
    const { label, value, record } = line;
    // A custom resource lists other objects, each with its name and namespace, further in.
    const isInner = this.object?.resource !== undefined && line.indent > this.margin;
    if (isInner) return;
    if (previous && namesObject(previous, line)) this.startObject(previous, line);
    this.learnKind(line, previous);
    if (this.startsPart(line)) {
      this.startPart(label, value, record);
    } else if (previous && this.namesContainer(previous, line)) {
      this.startContainer(previous.label);
      this.sections.start('container', previous.label, previous.record, true);
    } else {
      if (this.startsUnnamedState(line)) this.startContainer(null);
      this.container?.add(label, value, record);
    }
  }

  private learnKind({ label, value, indent }: Labelled, previous: Labelled | undefined): void {
    const { object } = this;
    if (!object || indent > this.margin) return;
    if (label === 'Kind' && previous?.label === 'API Version')
      this.object = { ...object, ...kindIn(detach(value), detach(previous.value)) };
    if (this.object?.kind) return;
    const hasPhase = label === 'Status' && value !== '';
    const kind = hasPhase ? (object.namespace ? 'Pod' : 'Namespace') : kindByLabel(label);
    const isVolume = kind === 'PersistentVolumeClaim' && !object.namespace;
    if (kind) this.object = { ...object, kind: isVolume ? 'PersistentVolume' : kind };
  }

  private startsPart({ label, value, indent }: Labelled): boolean {
    const isHeading = PARTS.test(label) && (value === '' || value === '<none>');
    const isOuter = indent <= this.margin;
    // A workload's template has the parts of a pod, further in.
    if (this.part === 'Pod Template') return isHeading && isOuter && label !== 'Containers';
    return isHeading || (this.object !== undefined && isOuter && AFTER_PARTS.test(label));
  }

  private namesContainer(heading: Labelled, { label }: Labelled): boolean {
    const opensContainer = label === 'Container ID' || (label === 'Image' && this.part.endsWith('Containers'));
    return opensContainer && heading.value === '' && /^[a-z\d]/.test(heading.label);
  }

  /** The status of the pod as a whole, or of a container whose name an excerpt lacks. */
  private startsUnnamedState({ label, value }: Labelled): boolean {
    if (label === 'Status')
      return this.object?.kind === 'Pod' && this.part === '' && /^(?:Failed|Pending)$/.test(value);
    if (!/^(?:Last )?State$/.test(label) || !STATE.test(value)) return false;
    return !this.container || (label === 'State' && this.container.hasState);
  }

  private startObject(name: Labelled, { label, value }: Labelled): void {
    this.endObject();
    this.sections.start('object', name.value, name.record, true);
    const namespace = label === 'Namespace' && value ? detach(value) : null;
    const kind = label.startsWith('Role') ? { kind: 'Node' } : this.asked;
    this.object = { kind: '', ...kind, name: detach(name.value), namespace };
    this.margin = name.indent;
    this.sections.describe('object', namespace ?? '');
  }

  private endObject(): void {
    this.endContainer();
    this.status.report(this.object ?? { kind: '', name: '', namespace: null }, this.observer);
    this.status = new DescribedStatus();
    this.object = undefined;
    this.part = '';
    this.margin = 0;
  }

  private startPart(label: string, value: string, record: LogRecord): void {
    this.endContainer();
    this.part = detach(label);
    if (value === '' && this.object) this.sections.start('part', label, record);
    else this.sections.close('part');
  }

  private startContainer(name: string | null): void {
    this.endContainer();
    const { name: pod = null, namespace = null } = this.object ?? {};
    const container = detachOrNull(name);
    this.container = new DescribedContainer({ pod, namespace, container }, this.part === 'Init Containers');
  }

  private endContainer(): void {
    const status = this.container?.status();
    this.container = undefined;
    if (!status) return;
    const restarts = status.restarts ? `, ${plural(status.restarts, 'restart')}` : '';
    if (status.container) this.sections.describe('container', `${status.reason}${restarts}`);
    this.observer.observe('container', status);
  }
}

import type { LogRecord } from '../../../core/records/record';
import { detach } from '../../../core/text/detach';
import { plural } from '../../../core/text/phrases';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { DescribedContainer } from './described-container';
import { DescribedState, type Labelled, type ObjectName } from './described-state';
import type { OpenSections } from './open-sections';
import type { Condition } from './status';

//     Restart Count:  7
const LABELLED = /^(?<indent>\s{0,40})(?<label>[A-Za-z\d][\w./ -]{0,62}):(?:\s+(?<value>\S.*)|\s*)$/;
//   DiskPressure   True    Fri, 25 Dec 2026 03:51:30 +0000   …   KubeletHasDiskPressure   kubelet has disk pressure
const CONDITION =
  /^\s{0,12}(?<type>[A-Z]\w{2,60})\s+(?<status>True|False|Unknown)\s+(?:\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}\s+){0,2}(?<message>[A-Z].*)/;
const PARTS = /^(?:(?:Init |Ephemeral )?Containers|Conditions|Volumes|Events|Pod Template)$/;
const AFTER_PARTS = /^(?:QoS Class|Node-Selectors|Tolerations)$/;
const STATE = /^(?:Waiting|Running|Terminated)$/;

/** Volumes have a `Name:` too; an object's is followed by its namespace, or a node's by its roles. */
function namesObject(name: Labelled, next: Labelled): boolean {
  return name.label === 'Name' && /^[\w.:-]+$/.test(name.value) && /^(?:Namespace|Roles?)$/.test(next.label);
}

/** The object that `kubectl describe` is printing. It goes by labels rather than by indentation, which pastes lose. */
export class DescribedObject {
  object: ObjectName | undefined = undefined;
  private container: DescribedContainer | undefined = undefined;
  private readonly state: DescribedState;
  private part = '';
  private previous: Labelled | undefined = undefined;

  constructor(
    private readonly observer: Observer,
    private readonly sections: OpenSections,
  ) {
    this.state = new DescribedState(observer);
  }

  /** Returns whether the line is part of a description. */
  add(text: string, record: LogRecord): boolean {
    const { indent = '', label, value = '' } = LABELLED.exec(text)?.groups ?? {};
    const previous = this.previous;
    this.previous =
      label === undefined ? undefined : { label, value: value.trimEnd(), indented: indent !== '', record };
    if (this.previous) this.addLabelled(this.previous, previous);
    this.state.add(record, this.object, this.previous, previous);
    if (!this.object && !this.container) return false;
    // What stands at the margin without a label is no part of a describe, bar the rest of an event's message.
    if ((label === undefined || record.format !== 'text') && !/^\s/.test(text)) return false;
    this.sections.extend(record);
    return true;
  }

  finish(): void {
    this.endContainer();
    this.sections.close('object');
    this.object = undefined;
    this.previous = undefined;
    this.part = '';
  }

  readCondition(text: string, record: LogRecord): Condition | undefined {
    const { type, status, message = '' } = CONDITION.exec(text)?.groups ?? {};
    if (!type || !status || (this.part !== 'Conditions' && !/\d{4} [\d:]{8}/.test(text))) return undefined;
    const evidence = evidenceIn(record, text.indexOf(type), text.indexOf(status) + status.length);
    return { object: this.object?.name ?? null, type, status, message, evidence };
  }

  private addLabelled(line: Labelled, previous: Labelled | undefined): void {
    const { label, value, record } = line;
    if (previous && namesObject(previous, line)) {
      this.startObject(previous, line);
    } else if (this.startsPart(line)) {
      this.startPart(label, value, record);
    } else if (previous && this.namesContainer(previous, line)) {
      this.startContainer(previous.label);
      this.sections.start('container', previous.label, previous.record, true);
    } else {
      if (label === 'StorageClass' && this.object) this.object.kind = 'persistentvolumeclaim';
      if (this.startsUnnamedState(line)) this.startContainer(null);
      this.container?.add(label, value, record);
    }
  }

  private startsPart({ label, value, indented }: Labelled): boolean {
    const isHeading = PARTS.test(label) && (value === '' || value === '<none>');
    // A workload's template has the parts of a pod, further in.
    if (this.part === 'Pod Template') return isHeading && !indented && label !== 'Containers';
    return isHeading || (this.object !== undefined && !indented && AFTER_PARTS.test(label));
  }

  private namesContainer(heading: Labelled, { label }: Labelled): boolean {
    const opensContainer = label === 'Container ID' || (label === 'Image' && this.part.endsWith('Containers'));
    return opensContainer && heading.value === '' && /^[a-z\d]/.test(heading.label);
  }

  /** The status of the pod as a whole, or of a container whose name an excerpt lacks. */
  private startsUnnamedState({ label, value }: Labelled): boolean {
    if (label === 'Status') return this.object?.kind === null && this.part === '' && /^(?:Failed|Pending)$/.test(value);
    if (!/^(?:Last )?State$/.test(label) || !STATE.test(value)) return false;
    return !this.container || (label === 'State' && this.container.hasState);
  }

  private startObject(name: Labelled, { label, value }: Labelled): void {
    this.endContainer();
    this.sections.start('object', name.value, name.record, true);
    const namespace = label === 'Namespace' && value ? detach(value) : null;
    this.object = { name: detach(name.value), namespace, kind: label === 'Namespace' ? null : 'node' };
    this.part = '';
    this.sections.describe('object', namespace ?? '');
  }

  private startPart(label: string, value: string, record: LogRecord): void {
    this.endContainer();
    this.part = detach(label);
    if (this.object && label.endsWith('Containers')) this.object.kind = 'pod';
    if (value === '' && this.object) this.sections.start('part', label, record);
    else this.sections.close('part');
  }

  private startContainer(name: string | null): void {
    this.endContainer();
    const { name: pod = null, namespace = null } = this.object ?? {};
    this.container = new DescribedContainer(
      { pod, namespace, container: name && detach(name) },
      this.part === 'Init Containers',
    );
  }

  endContainer(): void {
    const status = this.container?.status();
    this.container = undefined;
    if (!status) return;
    const restarts = status.restarts ? `, ${plural(status.restarts, 'restart')}` : '';
    if (status.container) this.sections.describe('container', `${status.reason}${restarts}`);
    this.observer.observe('container', status);
  }
}

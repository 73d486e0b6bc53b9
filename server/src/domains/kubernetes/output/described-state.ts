import type { LogRecord } from '../../../core/records/record';
import { detach } from '../../../core/text/detach';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import type { Health } from '../objects/health';
import { PATIENCE_MS } from '../rules/stuck';
import { msOfAge } from './table-row';

export interface Labelled {
  readonly label: string;
  readonly value: string;
  readonly indented: boolean;
  readonly record: LogRecord;
}

export interface ObjectName {
  readonly name: string;
  readonly namespace: string | null;
  kind: string | null;
}

// A pod's conditions give no reason.
const POD_CONDITION = /^\s{0,12}(?<type>Ready|PodScheduled)\s{1,40}False\s{0,40}$/;
const TERMINATING = /^Terminating \(lasts (?<age>\w{2,12})\)/;
// /cart   cart:80 (<error: endpoints "cart" not found>)        kubectl makes up the default backend where none is set.
const NO_BACKEND = /\(<error: (?:endpoints|services) "(?!default-http-backend)(?<name>[a-z\d-]{1,63})" not found>\)/;

/** What `describe` shows to be wrong with an object as a whole, where no container or event need tell of it. */
export class DescribedState {
  private phase = '';
  private message: string | null = null;

  constructor(private readonly observer: Observer) {}

  add(record: LogRecord, object: ObjectName | undefined, line?: Labelled, previous?: Labelled): void {
    const backend = NO_BACKEND.exec(record.head)?.groups?.name;
    if (backend) this.show(record, { kind: 'service', name: backend, namespace: object?.namespace ?? null }, 'absent');
    if (!object) return;
    if (line) this.addLabelled(object, line, previous);
    const type =
      object.kind === 'pod' &&
      /^(?:Running|Pending)$/.test(this.phase) &&
      POD_CONDITION.exec(record.head)?.groups?.type;
    if (type) this.showPod(record, object, type === 'Ready' ? 'not ready' : 'not scheduled');
  }

  private addLabelled(object: ObjectName, { label, value, record }: Labelled, previous?: Labelled): void {
    if (label === 'Namespace' && previous?.label === 'Name') this.phase = '';
    if (label === 'Message') this.message = detach(value);
    if (label === 'Status' && !this.phase) {
      this.phase = detach(value);
      const age = TERMINATING.exec(value)?.groups?.age;
      const isClaim = object.kind === 'persistentvolumeclaim';
      if (isClaim && value === 'Lost') this.show(record, object, 'lost');
      if (!isClaim && (msOfAge(age) ?? 0) >= PATIENCE_MS)
        this.showPod(record, object, `still Terminating after ${age}`);
    }
    if (label === 'Endpoints' && /^(?:<none>)?$/.test(value) && previous?.label.endsWith('Port'))
      this.show(record, { ...object, kind: 'service' }, 'unserved');
    // A custom resource has its conditions as fields, in the order of the alphabet.
    if (label === 'Type' && value === 'Ready' && previous?.label === 'Status')
      this.show(previous.record, object, previous.value === 'True' ? 'well' : 'unready', this.message);
    if (label === 'Type' || label === 'Name') this.message = null;
  }

  private show(record: LogRecord, object: ObjectName, state: Health['state'], message: string | null = null): void {
    this.observer.observe('health', {
      ...object,
      kind: object.kind ?? '',
      state,
      message,
      evidence: evidenceIn(record),
    });
  }

  private showPod(record: LogRecord, { name: pod, namespace }: ObjectName, described: string): void {
    const unknown = { container: null, restarts: null, message: null, exit: null, memoryLimit: null };
    const status = { ...unknown, pod, namespace, reason: 'NotReady', ready: false, described };
    this.observer.observe('container', { ...status, evidence: evidenceIn(record) });
  }
}

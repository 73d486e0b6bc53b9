// The status in `kubectl describe`: of an object, and of each container of a pod.

import type { LogRecord } from '../../../core/records/record';
import { detach } from '../../../core/text/detach';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import type { Condition } from '../objects/conditions';
import type { ObjectName, ObjectStatus, Replicas } from '../objects/status';
import { NOTE_PATHS, PHASE_PATHS, phaseOf, reportStatus } from '../objects/status';
import { PATIENCE_MS } from '../rules/stuck';
import { type ContainerStatus, type PodName, statusOfPod } from './status';
import { evidenceOfWord, msOfAge } from './table-row';

export interface Labelled {
  readonly label: string;
  readonly value: string;
  readonly indent: number;
  readonly record: LogRecord;
}

//   DiskPressure   True    Fri, 25 Dec 2026 03:51:30 +0000   …   KubeletHasDiskPressure   kubelet has disk pressure
const CONDITION_ROW = new RegExp(
  String.raw`^\s{0,12}(?<type>[A-Z]\w{2,60})\s+(?<status>True|False|Unknown)(?:\s+|$)` +
    String.raw`(?<dates>(?:\w{3}, \d\d \w{3} \d{4} [\d:]{8} [+-]\d{4}\s+){0,2})(?:(?<reason>[A-Z]\w{1,80})(?:\s+|$))?(?<message>.*)`,
);
/** Where workloads count their pods. A StatefulSet says only how many run. */
const COUNTS = [
  // 3 desired | 1 updated | 4 total | 3 available | 1 unavailable
  ['replicas', /^(?<wanted>\d+) desired \|(?: (?<updated>\d+) updated \| \d+ total \| (?<ready>\d+) available)?/],
  ['desirednumberofnodesscheduled', /^(?<wanted>\d+)$/],
  ['numberofnodesscheduledwithavailablepods', /^(?<ready>\d+)$/],
  ['podsstatus', /^(?<running>\d+) Running/],
] as const;
// 0 Active (0 Ready) / 0 Succeeded / 7 Failed
const JOB_FAILED = /^0 (?:Active|Running)[^/]{1,20}\/ 0 Succeeded \/ [1-9]\d* Failed/;
const TERMINATING = /^Terminating \(lasts (?<age>\w{2,12})\)/;
// PartiallyFailed (run `velero backup logs x` for more)     OutOfSync from HEAD
const AFTER_PHASE = / (?:\(|from |to ).*/;
const MOST_CONDITIONS = 500;
const MOST_HEADINGS = 20;

/** `Operation State` and `operationState` are one. */
const squeezed = (path: string): string => path.replace(/[ .]/g, '').toLowerCase();
const PHASES = new Set(PHASE_PATHS.map(squeezed));
const NOTES = new Set(NOTE_PATHS.map(squeezed));

/** The status of one object in `describe`, which prints a custom resource's as nested fields. */
export class DescribedStatus {
  afterEvents: Evidence | undefined = undefined;
  private readonly conditions: Condition[] = [];
  private readonly headings: { readonly label: string; readonly indent: number }[] = [];
  /** A condition's fields are in the order of the alphabet, so its type ends it. */
  private fields: { status?: string; reason?: string; message?: string; evidence?: Evidence } = {};
  private note: ObjectStatus['note'] = undefined;
  private counts:
    | (Partial<Record<'wanted' | 'updated' | 'ready' | 'running', string>> & { evidence: Evidence })
    | undefined = undefined;
  private phase = '';

  /** Returns whether the line ends a condition. */
  addField({ label, value, indent, record }: Labelled, previous: Labelled | undefined): boolean {
    // A message may go on over lines that look like fields.
    if (!/^[A-Z]/.test(label)) return false;
    while ((this.headings.at(-1)?.indent ?? -1) >= indent) this.headings.pop();
    const [outermost, parent] = [this.headings[0]?.label, this.headings.at(-1)?.label];
    if (label === 'Endpoints' && /^(?:<none>)?$/.test(value) && previous?.label.endsWith('Port'))
      this.add(phaseOf('NoEndpoints', evidenceIn(record)));
    if (value === '' && this.headings.length < MOST_HEADINGS) this.headings.push({ label: detach(label), indent });
    if (value === '' || value === '<none>' || outermost === 'Spec') return false;
    const evidence = evidenceOfWord(record, value);
    if (label === 'Type') return previous !== undefined && this.endCondition(value, evidence, parent === 'Conditions');
    if (label === 'Message') this.fields = { message: detach(value), evidence };
    if (label === 'Reason') this.fields = { evidence, ...this.fields, reason: detach(value) };
    if (label === 'Status' && /^(?:True|False|Unknown)$/.test(value)) this.fields.status = detach(value);
    else if (!/^(?:Message|Reason|Severity|Observed Generation)$/.test(label)) this.fields = {};
    this.addValue(this.pathOf(label), value, evidence);
    return false;
  }

  /** A line without a label of its own, such as an item under `Validation Errors:`. */
  addItem(text: string, record: LogRecord): void {
    const isUnder = text.length - text.trimStart().length > (this.headings.at(-1)?.indent ?? text.length);
    if (isUnder && NOTES.has(this.pathOf('')))
      this.note ??= { message: detach(text.trim()), evidence: evidenceOfWord(record, text.trim()) };
  }

  /** Returns whether the line is a row of a table of conditions. */
  addRow(text: string, record: LogRecord, isExpected: boolean): boolean {
    const { type, status, dates, reason = '', message = '' } = CONDITION_ROW.exec(text)?.groups ?? {};
    if (!type || !status || !(isExpected || dates)) return false;
    const evidence = evidenceIn(record, text.indexOf(type), text.indexOf(status) + status.length);
    this.add({ type, status, reason, message: message.trimEnd(), evidence });
    return true;
  }

  report(object: ObjectName, observer: Observer): void {
    const { conditions, note, replicas, afterEvents } = this;
    const isPod = object.kind ? object.kind === 'Pod' : conditions.some(({ type }) => type === 'PodScheduled');
    if (isPod) this.reportPod({ pod: object.name, namespace: object.namespace, container: null }, observer);
    else if (conditions.length > 0 || replicas || object.resource)
      reportStatus({ ...object, conditions, note, replicas, afterEvents, ageMs: null, isListed: false }, observer);
  }

  private get replicas(): Replicas | undefined {
    const { wanted, updated, running, ready = running, evidence } = this.counts ?? {};
    if (!wanted || !ready || !evidence) return undefined;
    return { ready: Number(ready), wanted: Number(wanted), isRolling: updated !== wanted, evidence };
  }

  private pathOf(label: string): string {
    const labels = this.headings.map((heading) => heading.label);
    return squeezed([...labels.slice(labels[0] === 'Status' ? 1 : 0), label].join(''));
  }

  private addValue(path: string, value: string, evidence: Evidence): void {
    for (const [known, pattern] of COUNTS) {
      const counts = path === known ? pattern.exec(value)?.groups : undefined;
      if (counts) this.counts = { ...this.counts, ...counts, evidence };
    }
    if (path === 'podsstatuses' && JOB_FAILED.test(value)) this.add(phaseOf('Failed', evidence));
    if (NOTES.has(path) && !(this.note && /reason$/.test(path))) this.note = { message: detach(value), evidence };
    if (!PHASES.has(path) || /^(?:True|False)$/.test(value)) return;
    this.phase ||= detach(value);
    this.add(phaseOf(value.replace(AFTER_PHASE, ''), evidence));
  }

  private endCondition(type: string, at: Evidence, isExpected: boolean): boolean {
    const { status, reason = '', message = '', evidence = at } = this.fields;
    this.fields = {};
    // Argo CD lists only the conditions that hold, without a status.
    if (!status && !(isExpected && message)) return false;
    this.add({ type, status: status ?? 'True', reason, message, evidence });
    return true;
  }

  private add(condition: Condition): void {
    const { type, status, reason, message } = condition;
    const words = { type: detach(type), status: detach(status), reason: detach(reason), message: detach(message) };
    if (this.conditions.length < MOST_CONDITIONS) this.conditions.push({ ...condition, ...words });
  }

  /** What is wrong with a pod as a whole, which no container or event may report. */
  private reportPod(name: PodName, observer: Observer): void {
    const age = TERMINATING.exec(this.phase)?.groups?.age;
    const isLive = /^(?:Running|Pending)$/.test(this.phase);
    for (const { type, status, evidence } of this.conditions) {
      const isStuck = type === 'Terminating' && (msOfAge(age) ?? 0) >= PATIENCE_MS;
      if (!isStuck && !(isLive && status === 'False' && /^(?:Ready|PodScheduled)$/.test(type))) continue;
      const described = isStuck ? `still Terminating after ${age}` : type === 'Ready' ? 'not ready' : 'not scheduled';
      observer.observe('container', { ...statusOfPod(name, 'NotReady', evidence), described });
    }
  }
}

interface Phase {
  readonly state: string;
  reason: string | null;
  code: number | null;
  evidence: Evidence;
}

/** The `State`, `Last State` and counts of one container in `kubectl describe`. */
export class DescribedContainer {
  private current: Phase | undefined = undefined;
  private last: Phase | undefined = undefined;
  private ready = false;
  private restarts: number | null = null;
  private message: string | null = null;
  private memoryLimit: string | null = null;
  private inLimits = false;

  constructor(
    private readonly name: PodName,
    private readonly init: boolean,
  ) {}

  get hasState(): boolean {
    return this.current !== undefined;
  }

  add(label: string, value: string, record: LogRecord): void {
    const phase = this.last ?? this.current;
    if (label === 'State' || label === 'Last State' || label === 'Status') {
      const started = { state: detach(value), reason: null, code: null, evidence: evidenceOfWord(record, value) };
      if (label === 'Last State') this.last = started;
      else this.current = started;
    } else if (label === 'Reason' && phase) {
      phase.reason = detach(value);
      phase.evidence = evidenceOfWord(record, value);
    } else if (label === 'Exit Code' && phase) phase.code = Number(value);
    else if (label === 'Message') this.message ??= detach(value);
    else if (label === 'Ready') this.ready = value === 'True';
    else if (label === 'Restart Count') this.restarts = Number(value);
    else if (label === 'memory' && this.inLimits) this.memoryLimit = detach(value);
    if (/^[A-Z]/.test(label)) this.inLimits = label === 'Limits';
  }

  status(): ContainerStatus | undefined {
    const { current, last, name, ready, restarts, message, memoryLimit, init } = this;
    const shown = current ?? last;
    if (!shown) return undefined;
    const ended = current?.state === 'Terminated' ? current : last;
    const exit = ended ? { reason: ended.reason, code: ended.code, evidence: ended.evidence } : null;
    const [reason, evidence] = [shown.reason ?? shown.state, shown.evidence];
    return { ...name, reason, evidence, ready, restarts, message, exit, memoryLimit, init };
  }
}

// `minikube logs` saves the runtime's list of containers and a description of the nodes, each in a section above the logs.

import type { LogRecord } from '../../../core/records/record';
import { detach, detachOrNull } from '../../../core/text/detach';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { beingListed, beingUp, existing, working } from '../../../problems/health';
import { type Operation, subjectOf } from '../../../problems/subject';
import { pulling } from '../rules/image-pull';
import { API_SERVER, ETCD } from '../services';
import { podSubject, stayingUp } from '../subjects';
import { type PodName, statusOfPod } from './status';

// crictl ps -a, newest first:  2e755bb8077e3  412128b1415a1  4 minutes ago  Running  app  0  0c70707160cb7  web-0  [shop]
const CONTAINER_ROW = new RegExp(
  String.raw`^[\da-f]{13}\s+\S{1,400}\s+(?:(?<count>\d{1,4})|About an?|Less than a) (?<unit>[a-z]{3,6}?)s? ago\s+(?<state>[A-Z][a-z]{5,6})\s+` +
    String.raw`(?<container>\S{1,63})\s+(?<attempt>\d+)\s+(?<sandbox>[\da-f]{13})(?:\s+(?<pod>\S{1,253}))?(?:\s+(?<namespace>\S{1,63}))?`,
);
// Under "Non-terminated Pods":  shop   web-0   100m (0%)   0 (0%)   …
const POD_ROW = /^\s{1,12}(?<namespace>[a-z\d-]{1,63})\s+(?<pod>[a-z][a-z\d.-]{0,252})\s+\w{1,12} \(\d{1,4}%\)\s/;
const MINUTES = new Map([
  ['second', 1 / 60],
  ['minute', 1],
]);
/** The kubelet forgets a container's crashes once it has run for this long. */
const FORGIVEN_MINUTES = 10;
/** After so many restarts it waits five minutes before the next. */
const [LOOPING_RESTARTS, BACK_OFF_MINUTES] = [5, 5];
const MOST_CONTAINERS = 1000;

interface Container extends PodName {
  readonly sandbox: string;
  readonly isRunning: boolean;
  readonly hasExited: boolean;
  readonly restarts: number;
  readonly minutes: number;
  /** From the start of its previous run to the start of this one. */
  cycleMinutes?: number;
  readonly evidence: Evidence;
}

/** It runs, and is not just between two crashes. */
function staysUp({ isRunning, restarts, minutes, cycleMinutes }: Container): boolean {
  if (!isRunning || restarts === 0 || minutes >= FORGIVEN_MINUTES) return isRunning;
  if (minutes < 1 || restarts <= 2 || cycleMinutes === undefined) return minutes >= 1 && restarts <= 2;
  return cycleMinutes >= FORGIVEN_MINUTES || minutes > 2 * cycleMinutes + 1;
}

const isLooping = ({ hasExited, restarts, minutes }: Container): boolean =>
  hasExited && restarts >= LOOPING_RESTARTS && minutes <= BACK_OFF_MINUTES;

export class CollectedState {
  private readonly containers = new Map<string, Container>();

  constructor(private readonly observer: Observer) {}

  /** Returns whether the line is a row of the runtime's list. */
  addContainer(record: LogRecord): boolean {
    const row = CONTAINER_ROW.exec(record.head)?.groups;
    if (!row?.container) return false;
    const { count = 1, unit = '', state, container, attempt, sandbox = '', pod, namespace } = row;
    const minutes = Number(count) * (MINUTES.get(unit) ?? 60);
    const key = detach(`${namespace}/${pod}/${container}`);
    const newer = this.containers.get(key);
    const name = { container: detach(container), pod: detachOrNull(pod), namespace: detachOrNull(namespace) };
    const [isRunning, hasExited] = [state === 'Running', state === 'Exited'];
    const run = {
      sandbox: detach(sandbox),
      isRunning,
      hasExited,
      restarts: Number(attempt),
      minutes,
      evidence: evidenceIn(record),
    };
    if (newer) newer.cycleMinutes ??= minutes - newer.minutes;
    else if (this.containers.size < MOST_CONTAINERS) this.containers.set(key, { ...name, ...run });
    return true;
  }

  /** A line of a node's description. One that was pasted alone may be of any time, and of one node among many. */
  addNodeLine(record: LogRecord): void {
    const { namespace, pod } = (record.source === 'describe nodes' && POD_ROW.exec(record.head)?.groups) || {};
    if (!namespace) return;
    const listed = [namespace, 'default'].map((name) => beingListed(subjectOf('namespace', name)));
    for (const operation of [existing(podSubject({ pod, namespace })), ...listed, working(API_SERVER), working(ETCD)])
      this.show(operation, evidenceIn(record));
  }

  /** The list may lack the namespace, so it ends only the failures that are known by now. */
  finish(): void {
    const containers = [...this.containers.values()];
    const failing = new Set(containers.flatMap((one) => (staysUp(one) ? [] : one.container)));
    for (const one of containers.filter(staysUp)) {
      const { container, pod, evidence } = one;
      for (const operation of pod ? [stayingUp(one), pulling(one)] : [])
        this.show(operation, evidence.source ? { ...evidence, isLatest: true } : evidence);
      // Its log stands in a section of that name.
      if (!failing.has(container)) this.show(beingUp(subjectOf('process', container)), evidence);
    }
    // An init container exits at each start of its node, and its pod then runs.
    const running = new Set(containers.flatMap(({ isRunning, sandbox }) => (isRunning ? sandbox : [])));
    for (const { pod, namespace, container, sandbox, restarts, evidence } of containers.filter(isLooping)) {
      if (running.has(sandbox)) continue;
      const status = statusOfPod({ pod, namespace, container }, 'CrashLoopBackOff', evidence);
      this.observer.observe('container', { ...status, restarts });
    }
    this.containers.clear();
  }

  private show(operation: Operation, evidence: Evidence): void {
    this.observer.observe('success', { operation, evidence });
  }
}

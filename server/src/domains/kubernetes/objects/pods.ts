import type { Observer } from '../../../core/trackers/observer';
import { existing } from '../../../problems/health';
import { type ContainerStatus, type PodName, statusOfPod } from '../output/status';
import { podSubject, running, stayingUp } from '../subjects';
import { reportAsEvent } from './events';
import type { Retries } from './retries';
import { type ObjectTimes, pastAt, stateAt } from './times';
import type { Value } from './tree';

/** The kubelet waits 10 s, 20 s, 40 s, … before it restarts a container, and forgives it after ten minutes up. */
const LOOPING_BACK_OFF_MS = 40_000;
const FORGIVEN_MS = 600_000;

// In the tail of a log, which `FallbackToLogsOnError` makes the termination message
const COMPLAINT = /^(?:panic|[EF]\d{4} )|\b(?:error|fatal)\b/i;

/** An object's condition of a type, if it has that status. */
export function conditionOf(object: Value, type: string, status: string): Value | undefined {
  return object
    .listAt('status', 'conditions')
    .find((condition) => condition.textAt('type') === type && condition.textAt('status') === status);
}

/** The field of a condition that says it best. */
export function wordsOf(condition: Value): Value {
  return ['message', 'reason', 'type'].map((key) => condition.at(key)).find((field) => field?.text) ?? condition;
}

function lastWordsOf(ended: Value | undefined): string | undefined {
  const lines = ended?.textAt('message')?.trim().split('\n');
  return lines?.findLast((line) => COMPLAINT.test(line)) ?? lines?.at(-1);
}

function statusOf(pod: Value, name: PodName, container: Value, times: ObjectTimes): ContainerStatus | undefined {
  const [waiting, isRunning, terminated] = ['waiting', 'running', 'terminated'].map((key) =>
    container.at('state', key),
  );
  const state = waiting ?? terminated ?? isRunning;
  if (!state) return undefined;
  const ended = terminated ?? container.at('lastState', 'terminated');
  const exit = ended && {
    reason: ended.textAt('reason'),
    code: ended.numberAt('exitCode'),
    // The failure of a container that runs again lasted until it did.
    evidence: pastAt(ended.at('reason') ?? ended, times.read(isRunning?.at('startedAt'))),
  };
  const specs = [...pod.listAt('spec', 'containers'), ...pod.listAt('spec', 'initContainers')];
  return {
    ...name,
    reason: state.textAt('reason') ?? (isRunning ? 'Running' : waiting ? 'Waiting' : 'Terminated'),
    evidence: stateAt(state.at('reason') ?? state),
    ready: container.textAt('ready') === 'true',
    restarts: container.numberAt('restartCount'),
    message: lastWordsOf(state.textAt('reason') === 'CrashLoopBackOff' ? ended : terminated) ?? state.textAt('message'),
    init: pod.listAt('status', 'initContainerStatuses').includes(container),
    ageMs: times.leastAgeOf(pod),
    mayBeOlder: true,
    exit: exit ?? null,
    memoryLimit:
      specs.find((spec) => spec.textAt('name') === name.container)?.textAt('resources', 'limits', 'memory') ?? null,
  };
}

/** It may have been saved between two crashes. Only how long it stays up shows whether it is healthy. */
function mayBeLooping(container: Value, times: ObjectTimes): boolean {
  const started = times.read(container.at('state', 'running', 'startedAt'));
  const ended = times.read(container.at('lastState', 'terminated', 'finishedAt'));
  if (!started || !ended || (container.numberAt('restartCount') ?? 0) < 3) return false;
  return started.ms - ended.ms >= LOOPING_BACK_OFF_MS && times.latestMs - started.ms < FORGIVEN_MS;
}

/** What holds up the pod as a whole, as `get pods` would show it. */
function readPhase(pod: Value, name: PodName, times: ObjectTimes, observer: Observer): void {
  const shown = pod.at('status', 'reason') ?? pod.at('status', 'phase');
  if (!shown?.text) return;
  const unscheduled = conditionOf(pod, 'PodScheduled', 'False');
  if (unscheduled?.textAt('reason') === 'Unschedulable') {
    const [message, evidence] = [unscheduled.textAt('message') ?? '', stateAt(wordsOf(unscheduled))];
    const object = { kind: 'Pod', name: name.pod ?? '', namespace: name.namespace };
    reportAsEvent(object, { reason: 'FailedScheduling', message, evidence }, observer);
  }
  observer.observe('container', {
    ...statusOfPod(name, shown.text, stateAt(shown)),
    ageMs: times.leastAgeOf(pod),
    mayBeOlder: shown.text === 'Pending' || conditionOf(pod, 'Ready', 'False') !== undefined,
    message: pod.textAt('status', 'message'),
  });
}

export function readPod(pod: Value, inList: boolean, times: ObjectTimes, retries: Retries, observer: Observer): void {
  const name = { pod: pod.textAt('metadata', 'name'), namespace: pod.textAt('metadata', 'namespace'), container: null };
  const phase = pod.at('status', 'phase');
  const evidence = stateAt(phase ?? pod);
  observer.observe('success', { operation: existing(podSubject(name)), evidence });
  const isOfJob = pod.listAt('metadata', 'ownerReferences').some((owner) => owner.textAt('kind') === 'Job');
  if (isOfJob && /^(?:Succeeded|Failed)$/.test(phase?.text ?? ''))
    retries.addPod(name, phase?.text === 'Succeeded', times.createdAt(pod)?.ms, evidence);
  // troubleshoot runs commands in pods of its own, and deletes each once it has its output.
  const isDone = phase?.text === 'Succeeded' || pod.textAt('metadata', 'labels', 'troubleshoot-role') !== null;
  if (isDone) observer.observe('success', { operation: running(name), evidence });
  // The containers of a pod that is done, or on its way out, are killed, and may exit with any code.
  if (isDone || pod.textAt('metadata', 'deletionTimestamp')) return;
  const containers = pod.listAt('status', 'containerStatuses');
  const all = [...pod.listAt('status', 'initContainerStatuses'), ...containers];
  if (all.length === 0 || pod.textAt('status', 'reason')) {
    readPhase(pod, name, times, observer);
    return;
  }
  const isUp = (container: Value): boolean =>
    container.textAt('ready') === 'true' && !(mayBeLooping(container, times) && inList);
  const isHealthy = containers.length > 0 && containers.every(isUp) && !conditionOf(pod, 'Ready', 'False');
  for (const container of all) {
    const own = { ...name, container: container.textAt('name') };
    const status = statusOf(pod, own, container, times);
    if (status) observer.observe('container', status);
    // Within one log a success must come after the failure that it ends, as `ready` does after `lastState`.
    const ready = stateAt(container.at('ready') ?? container);
    if (isHealthy) observer.observe('success', { operation: running(name), evidence: ready });
    else if (isUp(container)) observer.observe('success', { operation: stayingUp(own), evidence: ready });
  }
}

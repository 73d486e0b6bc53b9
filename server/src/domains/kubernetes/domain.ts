import type { LogRecord } from '../../core/records/record';
import type { Placeholders } from '../../problems/rule-files/compile';
import { Statement } from '../../problems/statement';
import type { Domain } from '../domain';
import { ruleFilesOf } from '../rule-files';
import { KUBERNETES_CHANGES } from './changes';
import { KUBERNETES_DEPENDENCIES } from './dependencies';
import { e2e } from './formats/e2e';
import { klog, klogJson } from './formats/klog';
import { objectUnhealthy, replicasShort } from './objects/rules';
import { OBJECT_DOCUMENTS } from './objects/saved-objects';
import { originOf } from './origins';
import { EventStatement, eventInRecord, eventOf } from './output/event';
import { KubectlOutput } from './output/kubectl-output';
import { containerOfSource } from './references';
import { admissionDenied, quotaExceeded, webhookFailed } from './rules/admission';
import { badCondition, operatorDegraded } from './rules/condition';
import { containerFailed } from './rules/container-failed';
import { etcdSlow, leaseLost } from './rules/control-plane';
import { crashLoop } from './rules/crash-loop';
import { imagePull } from './rules/image-pull';
import { nodeIn, nodeNotReady } from './rules/node';
import { podIn } from './rules/pod';
import { probeFailed } from './rules/probe';
import { podPath } from './rules/replicas';
import { sandboxFailed } from './rules/sandbox';
import { unschedulable } from './rules/scheduling';
import { podPending, podStuck } from './rules/stuck';
import { statusBad } from './rules/tool-status';
import { claimUnbound, mountFailed } from './rules/volumes';
import { warningEvent } from './rules/warning-event';
import { KUBERNETES_SERVICES } from './services';
import {
  DESCRIBE_LAYOUT,
  KLOG_SIGNATURES,
  KUBERNETES_ACCENTS,
  KUBERNETES_PHRASES,
  KUBERNETES_SIGNS,
  TABLE_LAYOUT,
} from './signatures';
import { podSubject } from './subjects';
import { transportErrorIn } from './transport';
import { cri, DUMP_MARKS, kubectlLogs, prow, stern } from './wrappers';

const TITLE = 'Reconciler error';

/** controller-runtime logs every failure under one title, and names the object only in fields. */
function reconcilerErrorIn(record: LogRecord): Statement | undefined {
  const name = record.title === TITLE ? record.field('name') : undefined;
  if (!name) return undefined;
  // Before controller-runtime 0.12 the field is `reconciler kind`.
  const kind = record.field('controllerKind') ?? record.field('reconciler kind');
  const path = [record.field('namespace'), name].filter(Boolean).join('/');
  // In quotes, a name is no part of the template, and so objects that fail alike share a problem.
  return new Statement(record, `${TITLE} for ${kind ? `${kind} ` : ''}"${path}"${record.gist.slice(TITLE.length)}`);
}

const placeholders: Placeholders = {
  pod: (statement) => podIn(statement, statement.text).pod,
  namespace: (statement) => podIn(statement, statement.text).namespace ?? eventOf(statement)?.namespace,
  container: (statement) => podIn(statement, statement.text).container,
  podPath: (statement) => podPath(podIn(statement, statement.text)),
  node: nodeIn,
  // An event's reason, and the name of its object
  event: (statement) => eventOf(statement)?.reason,
  object: (statement) => eventOf(statement)?.name,
  // `connection refused`, and where
  networkError: ({ text }) => transportErrorIn(text)?.phrase,
  endpoint: ({ text }) => transportErrorIn(text)?.endpoint,
};

const files = ruleFilesOf('kubernetes', placeholders);

export const kubernetesDomain: Domain = {
  name: 'kubernetes',
  signs: KUBERNETES_SIGNS,
  signatures: KLOG_SIGNATURES,
  phrases: KUBERNETES_PHRASES,
  wrappers: [cri, kubectlLogs, prow, stern],
  sections: DUMP_MARKS,
  layouts: [DESCRIBE_LAYOUT, TABLE_LAYOUT],
  formats: [klog, klogJson, e2e],
  trackers: [
    {
      families: ['output'],
      scope: 'source',
      start: ({ observer, inventory }) => new KubectlOutput(observer, inventory),
    },
  ],
  documents: OBJECT_DOCUMENTS,
  originOf,
  subjectOfSource: containerOfSource,
  statementOf(record) {
    const event = eventInRecord(record);
    return event ? new EventStatement(record, event) : reconcilerErrorIn(record);
  },
  subjectOf(statement) {
    const name = podIn(statement, statement.text);
    return name.pod ? podSubject(name) : undefined;
  },
  services: KUBERNETES_SERVICES,
  dependencies: [...KUBERNETES_DEPENDENCIES, ...files.dependencies],
  rules: [
    operatorDegraded,
    crashLoop,
    imagePull,
    containerFailed,
    probeFailed,
    mountFailed,
    sandboxFailed,
    unschedulable,
    podStuck,
    podPending,
    badCondition,
    replicasShort,
    objectUnhealthy,
    nodeNotReady,
    statusBad,
    webhookFailed,
    admissionDenied,
    quotaExceeded,
    claimUnbound,
    leaseLost,
    etcdSlow,
    ...files.rules,
    warningEvent,
  ],
  messages: files.messages,
  placeholders,
  // The kubelet quotes its runtime, and Docker writes to the journal what containers log under its own name.
  relays: ['kubelet', 'k3s', 'rke2', 'k0s', 'microk8s', 'hyperkube', 'minikube', 'kubeadm', 'dockerd', 'docker'],
  accents: KUBERNETES_ACCENTS,
  ...KUBERNETES_CHANGES,
};

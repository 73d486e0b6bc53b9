import type { LogRecord } from '../../../core/records/record';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import type { Condition, ContainerStatus } from './status';

// Looser than Kubernetes' rule, since people mask names before they post them
const NAME = String.raw`[a-z\d<][\w.*<>-]{0,252}`;
// shop  crasher  0/1  Init:CrashLoopBackOff  7 (7m38s ago)  4m28s
const POD_ROW = new RegExp(
  String.raw`^\s{0,12}(?:(?<namespace>${NAME})\s+)?(?:pods?/|po/)?(?<pod>${NAME})\s+(?<ready>\d{1,3})/(?<wanted>\d{1,3})\s+` +
    String.raw`(?<status>[A-Z][\w:/]{1,60})\s+(?<restarts>\d+)(?:\s|$)`,
);
// node-1  NotReady,SchedulingDisabled  worker  12d  v1.29.2
const NODE_ROW = new RegExp(
  String.raw`^\s{0,12}(?:node/)?(?<node>${NAME})\s+(?<status>(?:Not)?Ready)(?:,\w+)?\s+(?:\S+\s+)?(?:\d+[smhdy]){1,2}(?:\s+v\d|\s*$)`,
);

export function evidenceOfWord(record: LogRecord, word: string): Evidence {
  const at = record.head.indexOf(` ${word}`) + 1;
  return evidenceIn(record, at, at + word.length);
}

export function readPodRow(record: LogRecord): ContainerStatus | undefined {
  const row = POD_ROW.exec(record.head)?.groups;
  if (!row?.status) return undefined;
  return {
    pod: row.pod ?? null,
    namespace: row.namespace ?? null,
    container: null,
    reason: row.status.replace(/^Init:/, ''),
    evidence: evidenceOfWord(record, row.status),
    ready: row.ready === row.wanted,
    restarts: Number(row.restarts),
    message: null,
    exit: null,
    memoryLimit: null,
  };
}

export function readNodeRow(record: LogRecord): Condition | undefined {
  const { node, status } = NODE_ROW.exec(record.head)?.groups ?? {};
  if (!node || !status) return undefined;
  return {
    object: node,
    type: 'Ready',
    status: status === 'Ready' ? 'True' : 'False',
    message: '',
    evidence: evidenceOfWord(record, status),
  };
}

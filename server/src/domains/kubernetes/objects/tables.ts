import type { LogRecord } from '../../../core/records/record';
import { evidenceIn } from '../../../core/trackers/evidence';
import type { Observer } from '../../../core/trackers/observer';
import { AGE } from '../kubectl';
import { deploymentOf } from '../names';
import { msOfAge } from '../output/table-row';
import { PATIENCE_MS } from '../rules/stuck';
import type { Health } from './health';

type Cells = Partial<Record<string, string>>;

/** What `get` prints for a kind. Its rows are too plain to be known without their header. */
export interface ObjectTable {
  readonly title: string;
  readonly kind: string;
  /** The headings after NAME. */
  readonly header: RegExp;
  /** The cells after the name. The group `shown` is the one to mark. */
  readonly cells: RegExp;
  /** Undefined for a workload, whose cells count its pods. */
  stateOf?(cells: Cells): Health['state'] | undefined;
  /** Its first column is the namespace. */
  readonly namespaced?: boolean;
}

const spaced = (source: string): RegExp => new RegExp(`^${source.replaceAll(' ', String.raw`\s{1,260}`)}`, 'd');
const COUNT = String.raw`\d{1,6}`;
const SHARE = `(?<shown>(?<ready>${COUNT})/(?<wanted>${COUNT}))`;
const COUNTS = `(?<wanted>${COUNT}) ${COUNT} (?<shown>(?<ready>${COUNT}))`;
const TRUTH = '(?:True|False|Unknown)';
const STATES = new Map<string | undefined, Health['state']>([
  ['Complete', 'well'],
  ['Failed', 'failed'],
  ['Bound', 'well'],
  ['Pending', 'pending'],
  ['Lost', 'lost'],
]);

const isOld = (age: string | undefined): boolean => (msOfAge(age) ?? 0) >= PATIENCE_MS;

const TABLES: readonly ObjectTable[] = [
  // web   1/3   3   1   5d
  {
    title: 'Deployments',
    kind: 'deployment',
    header: spaced('READY UP-TO-DATE'),
    cells: spaced(`${SHARE} ${COUNT} ${COUNT} (?<age>${AGE})`),
  },
  // Before 1.13:  web   3   3   3   1   5d
  {
    title: 'Deployments',
    kind: 'deployment',
    header: spaced('DESIRED CURRENT UP-TO-DATE AVAILABLE'),
    cells: spaced(`(?<wanted>${COUNT}) ${COUNT} ${COUNT} (?<shown>(?<ready>${COUNT})) (?<age>${AGE})`),
  },
  // db   2/3   5d
  { title: 'StatefulSets', kind: 'statefulset', header: spaced('READY AGE'), cells: spaced(`${SHARE} (?<age>${AGE})`) },
  // agent   4   4   3   4   3   kubernetes.io/os=linux   5d
  {
    title: 'DaemonSets',
    kind: 'daemonset',
    header: spaced('DESIRED CURRENT READY UP-TO-DATE'),
    cells: spaced(String.raw`${COUNTS} ${COUNT} ${COUNT} \S{1,600} (?<age>${AGE})`),
  },
  // web   3   3   1   5d
  {
    title: 'ReplicaSets',
    kind: 'replicaset',
    header: spaced('DESIRED CURRENT READY AGE'),
    cells: spaced(`${COUNTS} (?<age>${AGE})`),
  },
  // schema   Failed   0/1   4m   4m        Before 1.30 there is no status.
  {
    title: 'Jobs',
    kind: 'job',
    header: spaced('(?:STATUS )?COMPLETIONS'),
    cells: spaced(`(?<shown>(?:(?<status>[A-Z]\\w{1,30}) )?(?<done>${COUNT})/(?<wanted>${COUNT}))`),
    stateOf: ({ status, done, wanted }) => (done === wanted ? 'well' : STATES.get(status)),
  },
  // data   Bound   pvc-3f1a7c52   1Gi   RWO   fast   5d
  {
    title: 'Claims',
    kind: 'persistentvolumeclaim',
    header: spaced('STATUS VOLUME'),
    cells: spaced(String.raw`(?<shown>Bound|Pending|Lost|Terminating)\s`),
    stateOf: ({ shown }) => STATES.get(shown),
  },
  // dns   4.15.2   True   False   True   5m   no DNS pod is available        One that never came up has no version.
  {
    title: 'Cluster operators',
    kind: 'clusteroperator',
    header: spaced('VERSION AVAILABLE PROGRESSING'),
    cells: spaced(
      String.raw`(?:\d\S{1,80} )?(?<shown>(?<available>${TRUTH}) ${TRUTH} (?<degraded>${TRUTH}))(?: ${AGE})?(?: (?<message>\S.*))?`,
    ),
    stateOf({ available, degraded }) {
      if (available === 'False') return 'unavailable';
      if (degraded === 'True') return 'degraded';
      return available === 'True' ? 'well' : undefined;
    },
  },
  // web   LoadBalancer   10.96.4.2   <pending>   80:31080/TCP   5d
  {
    title: 'Services',
    kind: 'service',
    header: spaced('TYPE CLUSTER-IP EXTERNAL-IP'),
    cells: spaced(String.raw`[A-Z]\w{1,20} \S{1,80} (?<shown>\S{1,600}) \S{1,600} (?<age>${AGE})`),
    stateOf: ({ shown, age }) => (shown === '<pending>' && isOld(age) ? 'unaddressed' : undefined),
  },
  // Custom resources mostly print their Ready condition, among columns of their own:  web   False   web-tls   5d
  {
    title: 'Objects',
    kind: '',
    header: spaced(
      String.raw`(?!.{0,300}RESTARTS)(?:[A-Z-]{1,30} ){0,6}READY(?: (?:AGE|STATUS|REASON|MESSAGE|SECRET)\b|\s{0,260}$)`,
    ),
    cells: spaced(
      String.raw`(?:\S{1,300} ){0,6}?(?<shown>${TRUTH})(?! ${TRUTH}\b)(?: (?<message>[A-Z]\w{1,80}$|\S{1,80}(?:\x20\S{1,200}){2,60}$)|\s|$)`,
    ),
    stateOf: ({ shown }) => (shown === 'True' ? 'well' : 'unready'),
  },
];

const HEADER_START = /^\s{0,12}(?<namespaced>NAMESPACE\s{1,80})?NAME\s{1,260}/;
// shop   deployment.apps/web        A name has a letter, and a count has none.
const OBJECT = String.raw`(?:(?<kind>[a-z]{2,30})[a-z.]{0,40}/)?(?<name>[a-z\d][a-z\d.-]{0,252})\s{1,260}`;
const ROW_START = new RegExp(String.raw`^\s{0,12}${OBJECT}`);
const NAMESPACED_ROW_START = new RegExp(
  String.raw`^\s{0,12}(?:(?<namespace>[a-z\d-]{1,63})\s{1,80}(?=[a-z]))?${OBJECT}`,
);

export function objectTableOf(header: string): ObjectTable | undefined {
  const start = HEADER_START.exec(header);
  const table = start && TABLES.find((known) => known.header.test(header.slice(start[0].length)));
  // Frozen, so that snapshots share it.
  return table ? Object.freeze({ ...table, namespaced: Boolean(start.groups?.namespaced) }) : undefined;
}

/** Returns whether the record is a row of the table. `asked` is the namespace that the command named. */
export function readObjectRow(
  table: ObjectTable,
  record: LogRecord,
  asked: string | null,
  observer: Observer,
): boolean {
  const start = (table.namespaced ? NAMESPACED_ROW_START : ROW_START).exec(record.head);
  const cells = start && table.cells.exec(record.head.slice(start[0].length));
  if (!start?.groups?.name || !cells?.groups) return false;
  const { name, namespace = asked, kind = table.kind } = start.groups;
  const [from = 0, to = 0] = cells.indices?.groups?.shown ?? [];
  const { ready, wanted, age, message = null } = cells.groups;
  const evidence = evidenceIn(record, start[0].length + from, start[0].length + to);
  const object = { kind, name, namespace: kind === 'clusteroperator' ? null : namespace, message, evidence };
  const state = table.stateOf?.(cells.groups);
  if (state) observer.observe('health', { ...object, state });
  else if (!table.stateOf && !(kind === 'replicaset' && deploymentOf(name) !== name))
    observer.observe('replicas', { ...object, ready: Number(ready), wanted: Number(wanted), ageMs: msOfAge(age) });
  return true;
}

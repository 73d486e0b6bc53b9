import type { LogRecord } from '../../../core/records/record';
import { Recent } from '../../../core/state/recent';
import { detach } from '../../../core/text/detach';
import { parseGoDuration } from '../../../core/text/duration';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import { AGE } from '../kubectl';
import type { ObjectStatus } from '../objects/status';
import { containerIn, type KubeEvent } from './event';
import { type ContainerStatus, statusOfPod } from './status';

// Looser than Kubernetes' rule, since people mask names before they post them
const NAME = String.raw`[a-z\d<][\w.*<>-]{0,252}`;
// shop  crasher  0/1  Init:CrashLoopBackOff  7 (7m38s ago)  4m28s
const POD_ROW = new RegExp(
  String.raw`^\s{0,12}(?:(?<namespace>${NAME})\s+)?(?:pods?/|po/)?(?<pod>${NAME})\s+(?<ready>\d{1,3})/(?<wanted>\d{1,3})\s+` +
    String.raw`(?<status>[A-Z][\w:/]{1,60})\s+(?<restarts>\d+)(?: \((?<restarted>${AGE}) ago\))?(?:\s+(?<age>${AGE}))?(?:\s|$)`,
);
// node-1  NotReady,SchedulingDisabled  worker  12d  v1.29.2
const NODE_ROW = new RegExp(
  String.raw`^\s{0,12}(?:node/)?(?<name>[A-Z]?${NAME})\s+(?<status>(?:Not)?Ready|Unknown(?=.{1,300}\sv\d))(?:,\w+)?\s+(?:\S+\s+)?${AGE}(?:\s+v\d|\s*$)`,
);

// v1beta1.metrics.k8s.io  kube-system/metrics-server  False (MissingEndpoints)  5h
const API_SERVICE_ROW =
  /^\s{0,12}(?<name>v\d[\w.-]{1,253})\s+(?:Local|[\w-]{1,63}\/[\w-]{1,63})\s+(?<status>True|False)(?: \((?<reason>\w{1,60})\))?\s/;

/** An age as kubectl prints it: Go's units, and days and years. */
export function msOfAge(age: string | undefined): number | null {
  const inHours = (_: string, count: string, unit: string): string => `${Number(count) * (unit === 'y' ? 8760 : 24)}h`;
  return age ? parseGoDuration(age.replace(/(\d{1,5})([dy])/g, inHours)) : null;
}

export function evidenceOfWord(record: LogRecord, word: string): Evidence {
  const at = record.head.indexOf(` ${word}`) + 1;
  return evidenceIn(record, at, at + word.length);
}

export function readPodRow(record: LogRecord): ContainerStatus | undefined {
  const row = POD_ROW.exec(record.head)?.groups;
  if (!row?.status) return undefined;
  const name = { pod: row.pod ?? null, namespace: row.namespace ?? null, container: null };
  return {
    ...statusOfPod(name, row.status.replace(/^Init:/, ''), evidenceOfWord(record, row.status)),
    ready: row.ready === row.wanted,
    restarts: Number(row.restarts),
    init: row.status.startsWith('Init:'),
    ageMs: msOfAge(row.age),
    restartedMs: msOfAge(row.restarted),
  };
}

/** A node or an API service, whose rows need no header to be known. */
export function readHeaderlessRow(record: LogRecord): ObjectStatus | undefined {
  const node = NODE_ROW.exec(record.head)?.groups;
  const { name, status: word, reason = '' } = node ?? API_SERVICE_ROW.exec(record.head)?.groups ?? {};
  if (!name || !word) return undefined;
  const [kind, type] = node ? ['Node', 'Ready'] : ['APIService', 'Available'];
  const status = /^(?:Ready|True)$/.test(word) ? 'True' : 'False';
  const conditions = [{ type, status, reason, message: '', evidence: evidenceOfWord(record, word) }];
  return { kind, name, namespace: null, conditions, ageMs: null, isListed: true };
}

const SEEN = String.raw`(?<ago>${AGE})(?: \(x(?<times>\d+) over (?<since>${AGE})\))?`;
const TYPE = String.raw`(?<type>Normal|Warning)\s+(?<reason>[A-Za-z][\w:-]{0,127})`;
// kubelet     kubelet, node-1     {kubelet node-1}
const FROM = String.raw`(?:\{[^}]{1,300}\}|[a-z][\w./-]{0,200}(?:, [\w.-]{1,253})?)`;
const NAMESPACE = String.raw`(?:(?<namespace>[a-z][a-z\d-]{0,62})\s+)?`;
const DATE = String.raw`(?:[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4}|\d{4}-\d\d-\d\d) [\d:]{8} [+-]\d{4}(?: [A-Z]{3,5})?`;
// In either order
const FIRST_AND_LAST = String.raw`(?:(?<since>${AGE})|${DATE})\s+(?:(?<ago>${AGE})|${DATE})`;

const LAYOUTS = [
  // describe:  Warning  BackOff  4m54s (x42 over 17m)  kubelet  Back-off restarting…
  String.raw`${TYPE}\s+${SEEN}\s+(?:${FROM}\s+)?`,
  // get events:  shop  4m57s  Warning  BackOff  pod/crasher  Back-off restarting…        (through 1.13: `Pod`)
  String.raw`${NAMESPACE}${SEEN}\s+${TYPE}\s+(?<kind>[A-Za-z]+)(?:/(?<name>\S+))?\s+(?<subobject>spec\.\S+\s+)?`,
  // Before 1.8, describe and get events:  9m  1m  11  [web  Pod]  [kubelet, n1]  spec.containers{app}  Warning  BackOff
  String.raw`${NAMESPACE}${FIRST_AND_LAST}\s+(?<times>\d+)\s+(?:(?<name>\S+)\s+(?<kind>[A-Z]\w+)\s+)?` +
    String.raw`(?:${FROM}\s+)?(?<subobject>spec\.\S+\s+)?${TYPE}\s+(?:(?=\{|kubelet, |\S+-(?:scheduler|controller)\s)${FROM}\s+)?`,
  // Before 1.2 there is no type:  3m  12s  14  web  Pod  FailedScheduling  {scheduler }        describe:  {kubelet n1}  Failed
  String.raw`${NAMESPACE}${FIRST_AND_LAST}\s+(?<times>\d+)\s+(?:(?<name>[a-z\d]\S*)\s+(?<kind>[A-Z]\w+)\s+|\{[^}]{1,300}\}\s+)` +
    String.raw`(?:(?<subobject>spec\.\S+|implicitly required container POD)\s+)?(?<reason>[A-Za-z]+)\s+(?:\{[^}]{1,300}\}\s+)?`,
].map((layout) => new RegExp(String.raw`^\s{0,12}${layout}`));

// -o wide puts the source before the message, and FIRST SEEN, COUNT and NAME after it.
const WIDE_END = new RegExp(String.raw`\s(?<since>${AGE})\s{1,12}(?<times>\d+)\s{1,12}\S+\.\w+$`);
const WIDE_SOURCE = new RegExp(String.raw`^${FROM}\s+`);
// Before 1.13 the row has the event's name, which is the object's with a suffix.
const EVENT_SUFFIX = /\.1[\da-f]{5,15}$/;
// k9s draws one around what it shows.
const FRAME = /│\s{0,4}$/;
const BAD_NEWS = /fail|back-?off|err|unhealthy|evict|outof/i;

/** A row of an event table in any of its layouts. A paste often lacks the header, so the row's shape decides. */
export function readEventRow(row: string): KubeEvent | undefined {
  if (!/\b(?:Normal|Warning)\s|\s\{[a-z]/.test(row.slice(0, 600))) return undefined;
  const match = LAYOUTS.reduce<RegExpExecArray | null>((found, layout) => found ?? layout.exec(row), null);
  if (!match?.groups) return undefined;
  const { reason = '', kind, name, namespace, subobject = '', times } = match.groups;
  const rest = row.slice(match[0].length).replace(FRAME, '').trimEnd();
  const wide = kind && name ? WIDE_END.exec(rest.slice(-400)) : null;
  const ages = [match.groups.ago, match.groups.since ?? wide?.groups?.since].flatMap((age) => msOfAge(age) ?? []);
  return {
    type: match.groups.type ?? (BAD_NEWS.test(reason) ? 'Warning' : 'Normal'),
    reason,
    message: wide ? rest.slice(0, -wide[0].length).replace(WIDE_SOURCE, '').trimEnd() : rest,
    kind: kind?.toLowerCase() ?? null,
    name: name?.replace(EVENT_SUFFIX, '') ?? null,
    namespace: namespace ?? null,
    container: containerIn(subobject),
    count: Number(times ?? wide?.groups?.times ?? 1),
    agoMs: ages.length > 0 ? Math.min(...ages) : null,
    spanMs: ages.length > 1 ? Math.max(...ages) - Math.min(...ages) : undefined,
  };
}

const MOST_OBJECTS = 1000;
/** What the reasons of a failure and of its end have in common: NodeNotReady and NodeReady. */
const TOPIC = /Ready|Schedul|Memory|Disk|PID|Mount|Provisioning/;
const BAD_STATE = /NotReady|Insufficient|Has(?:Disk|PID)Pressure/;

/** A repeated event keeps the row of its first time, so a success may be listed below a failure that is newer. */
export class EventOrder {
  private readonly failedAgo = new Recent<string, number>(MOST_OBJECTS);

  /** Takes each row of a table in turn. */
  isOutdated({ type, reason, name, namespace, agoMs }: KubeEvent): boolean {
    const topic = TOPIC.exec(reason)?.[0];
    if (!topic || typeof agoMs !== 'number') return false;
    const key = `${namespace}/${name} ${topic}`;
    const failedAgo = this.failedAgo.get(key) ?? Number.POSITIVE_INFINITY;
    if (type !== 'Warning' && !BAD_STATE.test(reason)) return agoMs > failedAgo;
    this.failedAgo.set(detach(key), Math.min(agoMs, failedAgo));
    return false;
  }
}

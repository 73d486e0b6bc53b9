// What `get` prints for any kind but pods, nodes and events. Its headings say what its cells mean.

import type { LogRecord } from '../../../core/records/record';
import { type Evidence, evidenceIn } from '../../../core/trackers/evidence';
import { msOfAge } from '../output/table-row';
import { PATIENCE_MS } from '../rules/stuck';
import { deploymentOf } from '../subjects';
import { type Condition, meaningOf } from './conditions';
import { capitalised, type Kind, kindByHeadings, kindNamed } from './kinds';
import { type ObjectStatus, phaseOf, type Replicas } from './status';

interface Cell {
  readonly text: string;
  readonly start: number;
}

export interface ObjectTable extends Kind {
  readonly headings: readonly Cell[];
}

const HEADER = /^\s{0,12}(?:(?:GROUP|KIND|NAMESPACE)\s{1,80}){0,3}NAME\s[A-Z\d\s()/%._-]{3,1000}$/;
/** Pods, nodes and Helm's releases have readers of their own. The rest are Docker's and ZFS's. */
const OTHER_HEADING = /\b(?:RESTARTS|STATUS\s+ROLES|STATUS\s+CHART|COMMAND|CKSUM)\b/;
const PHASE = /^(?:(?:\w+ )?(?:STATUS|PHASE|STATE)|HEALTH|ROBUSTNESS|CONDITION)$/;
const NOTE = /^(?:MESSAGE|ERROR|REASON)$/;
const TELLS_STATE =
  /\b(?:READY\w*|AVAILABLE|STATUS|PHASE|STATE|HEALTHY?|DEGRADED|SYNCED|SUCCEEDED|PROGRAMMED|ACCEPTED|COMPLETIONS|EXTERNAL-IP|TARGETS|ENDPOINTS|CONDITION)\b/;
const GAP = /\S(?: {2}|\s?\t)/;
const CELL = /\S+(?: \S+)*/g;
/** In a paste whose spaces were squeezed. */
const WORD = /(?:NODE SELECTOR|ACCESS MODES|RECLAIM POLICY|(?:SYNC|HEALTH) STATUS|\S+)(?: \(\w+\))?/g;
// deployment.apps/web        in clusterctl's tree:  ├─ControlPlane - KubeadmControlPlane/shop     └─Workers
const NAME =
  /^[\s│]{0,40}(?:[├└]─ ?(?:\w{1,60} - )?|(?=[a-z\d<*]|\w+\/|[A-Z]\S* {2}))(?:(?<resource>[\w.-]{2,200})\/)?(?<name>[\w<*][\w.:<>*-]{0,252})(?<!:)$/;
// False (MissingEndpoints)
const TRUTH = /^(?<status>True|False|Unknown|true|false)(?: \((?<reason>\w+)\))?$/;

const cellsBy = (pattern: RegExp, text: string): Cell[] =>
  [...text.matchAll(pattern)].map(({ 0: cell, index }) => ({ text: cell, start: index }));

/** `asked` is the kind that the command named. */
export function objectTableOf(header: string, asked: Kind | undefined): ObjectTable | undefined {
  if (!HEADER.test(header) || !TELLS_STATE.test(header) || OTHER_HEADING.test(header)) return undefined;
  const headings = cellsBy(GAP.test(header) ? CELL : WORD, header);
  const kind = kindByHeadings(header.replace(/\s+/g, ' ').replace(/^ ?(?:NAMESPACE )?NAME /, ''));
  // Frozen, so that snapshots share it.
  return Object.freeze({ ...(asked?.resource || !kind ? { kind: '', ...asked } : { kind }), headings });
}

/** Where each cell stands under its heading, which alone shows the cells that are empty. */
function alignedCells(row: string, headings: readonly Cell[]): Cell[] | undefined {
  const cells = headings.map(({ start }, index) => ({ start, text: row.slice(start, headings[index + 1]?.start) }));
  const fits = cells.every(({ start, text }, index) => {
    if (index === 0) return true;
    const isApart = start >= row.length || /\s/.test(row.charAt(start - 1));
    return isApart && !/^\s+\S|\t\s*\S/.test(text) && (index === cells.length - 1 || !/\S {2,}\S/.test(text));
  });
  return fits ? cells.map(({ start, text }) => ({ start, text: text.trimEnd() })) : undefined;
}

function splitCells(row: string, headings: readonly Cell[]): Cell[] {
  const cells = cellsBy(GAP.test(row) ? CELL : WORD, row);
  // What has never come up has no version.
  const version = headings.findIndex(({ text }) => /^(?:VERSION|REVISION)$/.test(text));
  if (TRUTH.test(cells[version]?.text ?? '')) cells.splice(version, 0, { text: '', start: 0 });
  const last = cells[headings.length - 1];
  return last ? [...cells.slice(0, headings.length - 1), { ...last, text: row.slice(last.start).trimEnd() }] : cells;
}

class Row {
  constructor(
    readonly cells: ReadonlyMap<string, Cell>,
    private readonly record: LogRecord,
  ) {}

  text(heading: string): string {
    return this.cells.get(heading)?.text ?? '';
  }

  evidence(heading: string): Evidence {
    const { start = 0, text = '' } = this.cells.get(heading) ?? {};
    return evidenceIn(this.record, start, start + text.length);
  }
}

function replicasIn(row: Row): Replicas | undefined {
  const heading = row.cells.has('READY') ? 'READY' : 'AVAILABLE';
  const [, ready, wanted = row.text('DESIRED')] = /^(\d+)(?:\/(\d+))?$/.exec(row.text(heading)) ?? [];
  if (!ready || !/^\d+$/.test(wanted)) return undefined;
  const isRolling = Number(row.text('UP-TO-DATE') || wanted) < Number(wanted);
  return { ready: Number(ready), wanted: Number(wanted), isRolling, evidence: row.evidence(heading) };
}

/** Beside READY, STATUS mostly has that condition's message or reason. */
const isNote = (row: Row, heading: string): boolean =>
  NOTE.test(heading) ||
  (heading === 'STATUS' &&
    TRUTH.test(row.text('READY') || row.text('AVAILABLE')) &&
    !/^Stopped$|^Suspended$|^Paused$/.test(row.text(heading)));

function conditionIn(row: Row, heading: string, isOld: boolean): Condition | undefined {
  const [text, evidence] = [row.text(heading), row.evidence(heading)];
  if (PHASE.test(heading) && !/^(?:True|False)$/.test(text))
    return /^[A-Za-z]/.test(text) && !isNote(row, heading) ? phaseOf(text, evidence) : undefined;
  const { status, reason = '' } = TRUTH.exec(text)?.groups ?? {};
  const type = PHASE.test(heading) ? 'Ready' : capitalised(heading);
  if (status) return { type, status: capitalised(status), reason, message: '', evidence };
  // Before 1.30 a job has no STATUS.
  if (heading === 'COMPLETIONS' && /^(\d+)\/\1$/.test(text)) return phaseOf('Complete', evidence);
  if (heading === 'EXTERNAL-IP' && text === '<pending>' && isOld) return phaseOf('NoAddress', evidence);
  // A whole cluster always has some services that are idle.
  const isIdle = heading === 'ENDPOINTS' && text === '<none>' && !row.cells.has('NAMESPACE');
  if (isIdle && isOld) return phaseOf('NoEndpoints', evidence);
  if (heading !== 'TARGETS' || !text.includes('<unknown>') || !isOld) return undefined;
  return { type: 'ScalingActive', status: 'False', reason: '', message: 'its metrics are unknown', evidence };
}

/** Undefined for a line that is no row of the table. `namespace` is the one that the command named. */
export function readObjectRow(
  table: ObjectTable,
  record: LogRecord,
  namespace: string | null,
): ObjectStatus | undefined {
  const { headings } = table;
  const aligned = alignedCells(record.head, headings);
  const cells = aligned ?? splitCells(record.head, headings);
  const row = new Row(new Map(cells.map((cell, index) => [headings[index]?.text ?? '', cell])), record);
  const { resource = row.text('KIND'), name } = NAME.exec(row.text('NAME'))?.groups ?? {};
  if (!name) return undefined;
  const ageMs = msOfAge(row.text('AGE'));
  const columns = [...row.cells.keys()];
  const conditions = columns.flatMap((heading) => conditionIn(row, heading, (ageMs ?? 0) >= PATIENCE_MS) ?? []);
  const replicas = replicasIn(row);
  // Prose may follow a table. A row has an age, a count or a truth, or else its cells stand apart.
  const hasValue = ageMs !== null || replicas || conditions.some(({ isPhase }) => !isPhase);
  const isKnown = aligned || conditions.some((one) => meaningOf(one) !== 'unknown');
  if (!hasValue && !(isKnown && (GAP.test(record.head) || record.head.includes('─')))) return undefined;
  const { kind, resource: called } = resource ? kindNamed(resource) : table;
  const noted = columns.findLast((heading) => isNote(row, heading) && !/^$|successfully/.test(row.text(heading)));
  const message = noted ? row.text(noted) : '';
  // A Deployment's status covers its ReplicaSets.
  const isOwned = kind === 'ReplicaSet' && deploymentOf(name) !== name;
  return {
    kind,
    resource: called,
    name,
    namespace: kind === 'ClusterOperator' ? null : row.text('NAMESPACE') || namespace,
    conditions: conditions.map((one) => (meaningOf(one) === 'bad' && message ? { ...one, message } : one)),
    replicas: isOwned ? undefined : replicas,
    ageMs,
    isListed: true,
  };
}

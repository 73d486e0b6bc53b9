import { type DocumentSymbol, type SymbolInformation, SymbolKind } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import { abridge } from '../../core/text/phrases';
import type { Section } from '../../core/trackers/section';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import type { Job } from '../../domains/salt/job';
import { type JobRun, jobRuns } from '../jobs/job-runs';
import { slowestStates } from '../jobs/slowest-states';
import {
  isFailure,
  jobName,
  jobResult,
  joinFacts,
  requestBadge,
  requestName,
  requestResult,
  stateName,
  stateResult,
} from '../labels';
import { rangeOfSpan, spanHas } from '../ranges';
import { type Nested, nest, type Region } from './nesting';

/** For each of sections, jobs with their states, and requests. The editor asks for the outline after every change. */
export const MOST_SYMBOLS = 5000;

const SECTION_ICONS: Readonly<Record<Section['kind'], SymbolKind>> = {
  machine: SymbolKind.Namespace,
  object: SymbolKind.Class,
  part: SymbolKind.Field,
  container: SymbolKind.Package,
  table: SymbolKind.Array,
};

interface Entry extends Region {
  readonly name: string;
  readonly detail: string;
  readonly icon: SymbolKind;
}

export interface Outline {
  readonly symbols: DocumentSymbol[];
  /** False where only the failures and the latest of the rest fit. */
  readonly complete: boolean;
}

/** Polls and Salt's own schedules are left to the tree view. */
export function outline(log: Log): Outline {
  const { analysis } = log;
  const allJobs = analysis.jobs.filter((job) => !job.routine);
  const jobs = fitting(
    allJobs,
    (job) => job.outcome === 'failed',
    (job) => 1 + job.states.length,
  );
  const exchanges = fitting(analysis.exchanges, (exchange) => isFailure(requestBadge(exchange)));
  const sections = analysis.sections.slice(0, MOST_SYMBOLS);
  const entries = [...sections.map(sectionEntry), ...jobEntries(log, jobs), ...exchanges.map(exchangeEntry)];
  return {
    symbols: nest(entries).map(symbolOf),
    complete:
      jobs.length + exchanges.length + sections.length ===
      allJobs.length + analysis.exchanges.length + analysis.sections.length,
  };
}

/** For a client that cannot show a hierarchy. */
export function flatOutline(
  symbols: readonly DocumentSymbol[],
  uri: string,
  containerName?: string,
): SymbolInformation[] {
  return symbols.flatMap(({ name, detail, kind, range, children = [] }) => [
    { name: joinFacts(name, detail), kind, location: { uri, range }, containerName },
    ...flatOutline(children, uri, name),
  ]);
}

function fitting<T>(items: readonly T[], failed: (item: T) => boolean, size: (item: T) => number = () => 1): T[] {
  const kept = new Set<T>();
  let room = MOST_SYMBOLS;
  for (const candidates of [items.filter(failed), items]) {
    for (let index = candidates.length - 1; index >= 0 && room > 0; index--) {
      const item = candidates[index];
      if (item === undefined || kept.has(item)) continue;
      kept.add(item);
      room -= size(item);
    }
  }
  return [...kept];
}

function sectionEntry({ kind, name, detail, range }: Section): Entry {
  return { kind: 'section', range, name: abridge(name) || kind, detail: abridge(detail), icon: SECTION_ICONS[kind] };
}

function jobEntries(log: Log, jobs: readonly Job[]): Entry[] {
  const slowest = new Map(jobs.flatMap((job) => [...slowestStates(job)]));
  const results = new Map(jobs.map((job) => [job, jobResult(job)]));
  const runEntry = (run: JobRun): Entry => ({
    kind: 'job',
    range: rangeOfSpan(run),
    name: jobName(run.job),
    detail: joinFacts(run.continued ? 'continued' : results.get(run.job), run.job.jid),
    icon: SymbolKind.Function,
  });
  return jobRuns(log, jobs).flatMap((run) => [
    runEntry(run),
    ...run.states.map(
      ({ state, ...span }): Entry => ({
        kind: 'state',
        range: rangeOfSpan(span),
        name: stateName(state),
        detail: joinFacts(stateResult(state), slowest.get(state), abridge(state.function ?? '')),
        // A narrow outline cuts the detail off; the icon still sets the slow ones apart.
        icon: slowest.has(state) ? SymbolKind.Event : SymbolKind.Field,
      }),
    ),
  ]);
}

function exchangeEntry(exchange: Exchange): Entry {
  const { line, spans } = exchange;
  return {
    kind: 'exchange',
    range: rangeOfSpan(spans.find((span) => spanHas(span, line)) ?? { line, endLine: line }),
    name: requestName(exchange),
    detail: requestResult(exchange),
    icon: isFailure(requestBadge(exchange)) ? SymbolKind.Event : SymbolKind.Method,
  };
}

function symbolOf({ region, start, end, children }: Nested<Entry>): DocumentSymbol {
  return {
    name: region.name,
    detail: region.detail,
    kind: region.icon,
    range: { start, end },
    selectionRange: { start, end: start },
    children: children.map(symbolOf),
  };
}

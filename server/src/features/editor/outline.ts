import { type DocumentSymbol, type SymbolInformation, SymbolKind } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import { byLine } from '../../core/state/sorted';
import { abridge } from '../../core/text/phrases';
import type { Mark } from '../../core/text/position';
import type { Section } from '../../core/trackers/section';
import type { Exchange } from '../../domains/http/exchanges/exchange';
import type { Job } from '../../domains/salt/job';
import { isAlarm } from '../../incident/cause';
import type { Judgement } from '../incident/judgement';
import { type JobRun, jobRuns, slowestStates } from '../jobs/job-runs';
import { type LogJobs, withKnownFailures } from '../jobs/salt-logs';
import {
  isFailure,
  jobName,
  jobResult,
  joinFacts,
  requestBadge,
  requestLabel,
  requestPath,
  requestResult,
  stateName,
  stateResult,
} from '../labels';
import { startingIn } from '../locate';
import { rangeOfSpan, spanHas } from '../ranges';
import { panelRows } from './diagnostics';
import { type Nested, nest, type Region } from './nesting';

/** For each of sections, jobs with their states, and requests. The editor asks for the outline after every change. */
export const MOST_SYMBOLS = 5000;

// A narrow outline cuts the detail off, so the icons tell these apart. VS Code draws them as lightning and `#`.
const FAILED = SymbolKind.Event;
const SLOW = SymbolKind.Number;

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

interface Outline {
  readonly symbols: DocumentSymbol[];
  /** False where only the failures and the latest of the rest fit. */
  readonly complete: boolean;
}

/** Polls and Salt's own schedules are left to the tree view. */
export function outline(log: Log, judgement: Judgement, logs: readonly LogJobs[] = []): Outline {
  const { analysis } = log;
  const allJobs = withKnownFailures(
    analysis.jobs.filter((job) => !job.routine),
    logs,
  );
  const jobs = fitting(
    allJobs,
    (job) => job.outcome === 'failed',
    (job) => 1 + job.states.length,
  );
  const exchanges = fitting(analysis.exchanges, (exchange) => isFailure(requestBadge(exchange)));
  const sections = analysis.sections.slice(0, MOST_SYMBOLS);
  const flagged = panelRows(judgement)
    .rows.filter(({ cause }) => isAlarm(cause))
    .map(({ mark }) => mark)
    .sort(byLine);
  const runs = jobRuns(log, jobs)
    .flatMap((run) => clearOf(run, flagged))
    .map((run) => withStatesClearOf(run, flagged));
  const entries = [...sections.map(sectionEntry), ...jobEntries(jobs, runs), ...exchanges.map(exchangeEntry)];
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

/**
 * VS Code colours a symbol whose range holds a diagnostic, and a log's jobs interleave. So the run of a job that has not
 * failed ends before such a line, and goes on at its next state.
 */
function clearOf(run: JobRun, flagged: readonly Mark[]): JobRun[] {
  if (run.job.outcome === 'failed' || run.job.origin === 'output') return [run];
  const runs: JobRun[] = [];
  let rest = run;
  for (const { line } of startingIn(flagged, run.line + 1, run.endLine)) {
    if (line <= rest.line) continue;
    const later = rest.states.filter((state) => state.line >= line);
    runs.push({ ...rest, endLine: line - 1, states: rest.states.filter((state) => state.line < line) });
    if (!later[0]) return runs;
    rest = { ...rest, line: later[0].line, continued: true, states: later };
  }
  return [...runs, rest];
}

/** The same for a state that has not failed, which ends before such a line. */
function withStatesClearOf(run: JobRun, flagged: readonly Mark[]): JobRun {
  const states = run.states.map((span) => {
    const [next] = span.state.result === false ? [] : startingIn(flagged, span.line + 1, span.endLine);
    return next ? { ...span, endLine: next.line - 1 } : span;
  });
  return { ...run, states };
}

function jobEntries(jobs: readonly Job[], runs: readonly JobRun[]): Entry[] {
  const slowest = new Map(jobs.flatMap((job) => [...slowestStates(job)]));
  const results = new Map(jobs.map((job) => [job, jobResult(job)]));
  const runEntry = (run: JobRun): Entry => ({
    kind: 'job',
    range: rangeOfSpan(run),
    // Jobs that overlap often have one function, and a narrow outline shows no detail.
    name: run.continued
      ? joinFacts(
          jobName(run.job),
          run.job.jid && `…${run.job.jid.slice(-6)}`,
          run.states[0] && stateName(run.states[0].state),
        )
      : jobName(run.job),
    detail: joinFacts(run.continued ? `continued · ${run.job.outcome}` : results.get(run.job), run.job.jid),
    icon: run.job.outcome === 'failed' ? FAILED : SymbolKind.Function,
  });
  return runs.flatMap((run) => [
    runEntry(run),
    ...run.states.map(
      ({ state, ...span }): Entry => ({
        kind: 'state',
        range: rangeOfSpan(span),
        name: stateName(state),
        detail: joinFacts(stateResult(state), slowest.get(state), abridge(state.function ?? '')),
        icon: state.result === false ? FAILED : slowest.has(state) ? SLOW : SymbolKind.Field,
      }),
    ),
  ]);
}

function exchangeEntry(exchange: Exchange): Entry {
  const { line, spans } = exchange;
  return {
    kind: 'exchange',
    range: rangeOfSpan(spans.find((span) => spanHas(span, line)) ?? { line, endLine: line }),
    name: requestLabel(exchange),
    detail: joinFacts(requestResult(exchange), requestPath(exchange)),
    icon: isFailure(requestBadge(exchange)) ? FAILED : SymbolKind.Method,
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

// The timeline of a bundle. It is drawn from digests, so it reads no log again, and has no rates of records.

import { formatNumber, plural } from '../../core/text/phrases';
import type { Cause } from '../../incident/cause';
import { spanOver } from '../../incident/clocks';
import type { TimeRange } from '../../protocol/logged-time';
import type { Timeline, TimelineMark, TimelineQuery, TimelineRow, TimelineSection } from '../../protocol/report';
import { type Bundle, involvedFirst, type LogInBundle } from '../incident/bundle';
import { isFold, isListed } from '../incident/judgement';
import { isFailure, joinFacts } from '../labels';
import { type Lane, problemSection, type Trace } from './lanes';
import { Scale, scaleFor, widened } from './scale';
import { jobSection, MOST_OPEN_ROWS } from './waterfall';

const MOST_LOGS = 100;
const MOST_LOGS_WITH_JOBS = 10;

interface RunOnAxis extends TimeRange {
  readonly endLine: number;
}

export function bundleTimeline(bundle: Bundle, query: TimelineQuery): Timeline | null {
  const logs = involvedFirst(bundle).map(({ log }) => log);
  const extent = widened(spanOver(logs.flatMap(runsOf)));
  if (!extent) return null;
  const scale = scaleFor(query, extent);
  const problemsWhere = (wanted: (cause: Cause) => boolean): TimelineSection => {
    const lanes = bundle.incident.causes.filter(wanted).flatMap((cause) => lanesOf(bundle, cause, null));
    return problemSection(lanes, scale);
  };
  const withJobs = logs.filter(({ jobs }) => jobs.some(({ routine }) => !routine)).slice(0, MOST_LOGS_WITH_JOBS);
  const sections = [
    problemsWhere(isListed),
    logSection(bundle, logs, scale),
    ...withJobs.map((log) => jobsOf(bundle, log, query, scale)),
    { ...problemsWhere((cause) => !isListed(cause)), title: 'Over or routine', isFolded: true },
  ];
  const dates = logs.some(({ digest }) => digest.dated) ? 'whole' : 'yearless';
  return { extent, range: query.range ?? extent, dates, sections: sections.filter(({ rows }) => rows.length > 0) };
}

function runsOf({ digest, shiftMs }: LogInBundle): RunOnAxis[] {
  return digest.runs.flatMap(({ fromMs, toMs, endLine }) =>
    fromMs === null || toMs === null ? [] : { fromMs: fromMs + shiftMs, toMs: toMs + shiftMs, endLine },
  );
}

function lanesOf(bundle: Bundle, cause: Cause, parent: Cause | null): Lane[] {
  const traces = cause.problems.map(({ path, problem: { evidence } }): Trace => {
    const shiftMs = bundle.logs.get(path)?.shiftMs ?? 0;
    const timeOf: Trace['timeOf'] = ({ nearMs }) => (nearMs ?? Number.NaN) + shiftMs;
    return { uri: bundle.uriOf(path), evidence, recovery: null, timeOf };
  });
  return [
    { cause, parent, traces, uri: bundle.uriOf(cause.path), line: cause.mark.line },
    ...cause.effects.flatMap((effect) => lanesOf(bundle, effect, isFold(cause) ? null : cause)),
  ];
}

/** A bar for each run of a process, since a log that stops while the others go on is evidence. It leads to its end. */
function logSection(bundle: Bundle, logs: readonly LogInBundle[], scale: Scale): TimelineSection {
  const runsInRange = (log: LogInBundle): RunOnAxis[] =>
    runsOf(log).filter(({ fromMs, toMs }) => scale.touches(fromMs, toMs));
  const inRange = logs.filter((log) => runsInRange(log).length > 0);
  const shown = inRange.slice(0, MOST_LOGS);
  const rows = shown.map((log): TimelineRow => {
    const [uri, name] = [bundle.uriOf(log.path), bundle.shorten(log.path)];
    const runs = runsInRange(log);
    // Of the runs that start in one column, the longest stands for all.
    const drawn = new Map(runs.sort((a, b) => a.toMs - b.toMs).map((run) => [scale.columnOf(run.fromMs), run]));
    const marks = Array.from(drawn.values(), ({ fromMs, toMs, endLine }): TimelineMark => {
      const title = joinFacts(`${scale.timeText(fromMs)}–${scale.timeText(toMs)}`, name);
      return { fromMs, toMs, shape: 'bar', badge: 'neutral', line: endLine, uri, title };
    }).sort((a, b) => a.fromMs - b.fromMs);
    const detail = plural(log.digest.lineCount, 'line');
    return { key: name, label: labelOf(log, name), detail, badge: 'neutral', line: 0, uri, marks };
  });
  const count = formatNumber(inRange.length);
  const note = inRange.length > MOST_LOGS ? `the first ${MOST_LOGS} of ${count}` : count;
  return { kind: 'waterfall', title: 'Logs', note, isFolded: rows.length > MOST_OPEN_ROWS, rows };
}

/** A container's file is named by its pod, where the bundle's layout tells; any other by the end of its path. */
function labelOf({ origin: { program, subject } }: LogInBundle, name: string): string {
  return subject ? joinFacts(program, subject.of?.name) : name.split('/').slice(-2).join('/');
}

/** Drawn on the log's own clock, and then moved onto the bundle's. Keys are made unique among the logs. */
function jobsOf(bundle: Bundle, log: LogInBundle, query: TimelineQuery, scale: Scale): TimelineSection {
  const [uri, name] = [bundle.uriOf(log.path), bundle.shorten(log.path)];
  const moved = ({ fromMs, toMs }: TimeRange, ms: number): TimeRange => ({ fromMs: fromMs + ms, toMs: toMs + ms });
  const opened = Object.entries(query.opened).map(([key, isOpen]) => [key.replace(`${name} `, ''), isOpen]);
  const section = jobSection(
    log.jobs,
    Object.fromEntries(opened),
    new Scale(moved(scale, -log.shiftMs), scale.columns),
  );
  const rows = section.rows.map((row) => ({
    ...row,
    key: `${name} ${row.key}`,
    uri,
    marks: row.marks.map((mark) => ({ ...mark, ...moved(mark, log.shiftMs), uri })),
  }));
  const isFolded = section.isFolded || !rows.some(({ badge }) => isFailure(badge));
  return { ...section, title: `Jobs in ${name}`, isFolded, rows };
}

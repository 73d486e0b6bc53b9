import { formatDuration } from '../core/text/duration';
import { HEADLINE_CHARACTERS, headlineOf } from '../problems/headline';
import { tallyOf, timeSpanOf, timeTextOf, withBackOff } from '../problems/message';
import { maskSecrets } from '../secrets/mask';
import { quoteBriefly } from '../secrets/quote';
import type { Cause } from './cause';
import { isActive, isOver } from './cause';
import type { IncidentContext } from './context';
import type { ProblemGroup } from './groups';
import type { History, TimedRun } from './history';
import { fileNameOf } from './history';
import type { Link } from './links';
import { recurs } from './occurrence-stats';
import type { Tree } from './rank';

// kubelet, and not a heading such as `Last Start`
const PROGRAM = /^\w\S*$/;
const PROGRAM_CHARACTERS = 40;
const QUOTED_CHARACTERS = 90;
/** A service's log that ends this long before the others, and no later than its failure begins, has stopped with it. */
const SILENT_MS = 20_000;

/** Several callers, or two copies of a log, report the same occurrences; files that follow one another do not. */
function countOf({ reports, problem: { role }, stats }: ProblemGroup): number {
  let [done, most, toMs] = [0, 0, -Infinity];
  for (const { span, problem } of reports.toSorted((a, b) => (a.span?.fromMs ?? 0) - (b.span?.fromMs ?? 0))) {
    if (span && span.fromMs > toMs && Number.isFinite(toMs)) [done, most] = [done + most, 0];
    most = Math.max(most, problem.count);
    toMs = Math.max(toMs, span?.toMs ?? toMs);
  }
  // An unknown message that names another object each time has a report for each.
  return Math.max(done + most, role === 'catch-all' ? (stats?.episode.bursts ?? 0) : 0);
}

/** Among several programs, a message that no rule knows does not say whose it is. A crash does not say why. */
function headlineFor({ group, link }: Tree, history: History): string {
  const { problem, source, standing, stats } = group;
  const isTheFile = history.logs.length === 1 && history.logs[0]?.origin.program === source.program;
  const isProgram =
    history.sources.length > 1 &&
    !isTheFile &&
    PROGRAM.test(source.program) &&
    (stats !== undefined || source.subject !== null);
  if (problem.role === 'catch-all' && isProgram && !problem.headline.includes(source.program))
    return headlineOf(`${quoteBriefly(source.program, PROGRAM_CHARACTERS)}: ${problem.headline}`);
  if (problem.role !== 'symptom' || link || !isActive(standing)) return problem.headline;
  const logs = history.logsOf(group.subjects).filter((other) => other !== source);
  const words = logs.flatMap(({ lastWords }) => lastWords).at(-1);
  if (!words) return problem.headline;
  const quoted = `; its log ends: ${headlineOf(words.text, QUOTED_CHARACTERS)}`;
  const room = HEADLINE_CHARACTERS - quoted.length;
  const [fact = ''] = problem.headline.length > room ? problem.headline.split(': ') : [problem.headline];
  return headlineOf(fact, room) + quoted;
}

/** The last record of a service that has logged nothing since its failure began, while the other logs go on. */
function silenceOf(
  { service, span, standing }: ProblemGroup,
  { history, services }: IncidentContext,
): TimedRun | undefined {
  if (!service || !span || !isActive(standing)) return undefined;
  const own = history.sources.filter(({ program, runs }) => runs.length > 0 && services.ofProgram(program) === service);
  const stopped = own.find(
    (source) => source.toMs <= span.fromMs + 1000 && history.endOf(source) - source.toMs > SILENT_MS,
  );
  return stopped?.runs.at(-1);
}

/** Over all its reports, on the clock of the one that says it best. A table's event says only how long it went on. */
function timesOf({ group, standing }: Tree, history: History): { times: string | null; since: Cause['since'] } {
  const { problem, stats, reports, span, source, log } = group;
  if (!problem.first || !problem.last)
    return {
      times: problem.statedSpanMs > 0 ? `over ${formatDuration(problem.statedSpanMs)}` : null,
      since: undefined,
    };
  const whole = reports.length > 1 ? span : undefined;
  const first = whole ? { ...problem.first, ms: whole.fromMs - log.shiftMs } : problem.first;
  const last = whole ? { ...problem.last, ms: whole.toMs - log.shiftMs } : problem.last;
  const endMs = Math.max(Math.max(history.endMs, source.toMs) - log.shiftMs, last.ms);
  const since = { ms: first.ms + log.shiftMs, text: timeTextOf(first, endMs) };
  const goesOn = standing === 'ongoing' && recurs(stats);
  return {
    times: goesOn ? `since ${since.text}, still at ${timeTextOf(last, endMs)}` : timeSpanOf(first, last, endMs),
    since,
  };
}

const becauseOf = ({ confidence, because }: Link): string =>
  confidence === 'likely' ? `Probably: ${because.charAt(0).toLowerCase()}${because.slice(1)}` : because;

/** A ranked problem in words. */
export function causeOf(tree: Tree, context: IncidentContext): Cause {
  const { group, severity, standing, link, effects, signals, grounds } = tree;
  const { id, code, reason, url, explanation, command, subject, mark, delays } = group.problem;
  const [count, headline, silence] = [countOf(group), headlineFor(tree, context.history), silenceOf(group, context)];
  const { times, since } = timesOf(tree, context.history);
  const lastHeard =
    silence && `Its own log, ${quoteBriefly(fileNameOf(silence.path), 80)}, stops before this while the others go on. `;
  return {
    id,
    code,
    reason,
    url,
    severity,
    standing,
    headline,
    message: withBackOff(headline, delays) + tallyOf(count, times, isOver(standing) ? standing : null),
    since,
    explanation: link?.misleading ? link.because : (lastHeard ?? '') + explanation,
    command: link?.misleading ? null : command,
    subject,
    count,
    path: group.path,
    mark,
    problems: group.reports.map(({ path, problem }) => ({ path, problem })),
    // It names subjects, and a state's name may be a command.
    because: link ? maskSecrets(becauseOf(link)) : null,
    confidence: link?.confidence ?? null,
    signals,
    grounds,
    siblings: [],
    effects: effects.map((effect) => causeOf(effect, context)),
  };
}

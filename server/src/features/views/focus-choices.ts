import type { Log } from '../../analysis/log';
import { abridge } from '../../core/text/phrases';
import { podsIn } from '../../domains/kubernetes/references';
import type { Job } from '../../domains/salt/job';
import { isActive } from '../../incident/cause';
import { pathOfSubject } from '../../problems/subject';
import { queryOfRange, queryOfTarget, termText } from '../../protocol/query-text';
import type { FocusChoice, FocusChoices } from '../../protocol/views';
import type { CauseInLog, Judgement } from '../incident/judgement';
import {
  causeBadge,
  clockTime,
  jobBadge,
  jobName,
  jobResult,
  joinFacts,
  requestBadge,
  requestName,
  requestResult,
} from '../labels';
import { exchangeAt, jobsTouching, startingIn } from '../locate';

/** The tree view has the rest. */
const MOST_LISTED = 200;
const MOST_PODS = 5;
/** How far from the cursor a time or another source is looked for, in lines. */
const NEARBY = 5000;
const HALF_MINUTE_MS = 30_000;
const LEVEL_LABELS = { error: 'Errors', warning: 'Warnings and errors', info: 'All but debug' } as const;

type Choice = Omit<FocusChoice, 'group'>;

/** What there is to focus on, each as a query: first what stands at a line, then what the whole log has. */
export function focusChoices(log: Log, { causesInLog }: Judgement, cursor: number): FocusChoices {
  const { jobs, lineCount, dated } = log.analysis;
  const line = Math.max(0, Math.min(cursor, lineCount - 1));
  const nearby = Array.from(linesAround(line, lineCount), (near) => log.factsAt(near));
  const ms = nearby.find((facts) => facts.ms !== null)?.ms ?? null;
  const sources = [...new Set(nearby.map(({ source }) => source))].filter(Boolean);
  const work = jobs.filter((job) => !job.routine);
  const grouped = (group: FocusChoice['group'], choices: Choice[]): FocusChoice[] =>
    choices.map((choice) => ({ group, ...choice }));
  return {
    ms,
    choices: [
      ...grouped('At the cursor', [
        ...thingsAt(log, causesInLog, line),
        ...(ms === null ? [] : [minuteAround(ms, dated)]),
      ]),
      ...grouped('Levels', [levelChoice('error'), levelChoice('warning'), levelChoice('info')]),
      ...grouped('Problems', causesInLog.slice(0, MOST_LISTED).map(problemChoice)),
      ...grouped('Jobs', work.slice(0, MOST_LISTED).map(jobChoice)),
      ...grouped('Sources', sources.length > 1 ? sources.slice(0, MOST_LISTED).map(sourceChoice) : []),
    ],
  };
}

/** The nearest first. */
function* linesAround(line: number, lineCount: number): Iterable<number> {
  for (let distance = 0; distance < NEARBY; distance++) {
    if (line - distance >= 0 && line < lineCount) yield line - distance;
    if (line + distance + 1 < lineCount) yield line + distance + 1;
  }
}

function* thingsAt(log: Log, causesInLog: readonly CauseInLog[], line: number): Iterable<Choice> {
  const { analysis } = log;
  const { recordLine, pid, source } = log.factsAt(line);
  yield* causesInLog.filter(({ evidence }) => startingIn(evidence, recordLine, line).length > 0).map(problemChoice);

  const spanning = jobsTouching(analysis, line, line).filter((job) => job.source === source);
  const jids = startingIn(analysis.jidMentions, recordLine, line).map(({ jid }) => jid);
  const own = spanning.filter((job) => job.pid === null || job.pid === pid || jids.includes(job.jid ?? ''));
  yield* own.reverse().slice(0, MOST_LISTED).map(jobChoice);

  const exchange = exchangeAt(analysis, line);
  if (exchange) {
    yield {
      label: requestName(exchange),
      detail: joinFacts('request', requestResult(exchange)),
      badge: requestBadge(exchange),
      query: queryOfTarget({ kind: 'request', line: exchange.line }),
    };
  }
  for (const pod of podsIn(`${log.line(line)} ${exchange?.url ?? ''}`).slice(0, MOST_PODS)) {
    const query = termText('pod', pathOfSubject(pod));
    yield { label: `Pod ${pod.name}`, detail: pod.of?.name ?? '', badge: null, query };
  }
  if (pid !== null) {
    const query = [termText('pid', pid), source && termText('source', source)].join(' ').trim();
    yield { label: `PID ${pid}`, detail: abridge(source), badge: null, query };
  }
}

function minuteAround(ms: number, dated: boolean): Choice {
  const [fromMs, toMs] = [ms - HALF_MINUTE_MS, ms + HALF_MINUTE_MS];
  const detail = `${clockTime(fromMs)}–${clockTime(toMs)}`;
  const query = queryOfRange({ fromMs, toMs }, dated ? 'whole' : 'yearless');
  return { label: 'The minute around this line', detail, badge: null, query };
}

function levelChoice(least: keyof typeof LEVEL_LABELS): Choice {
  const query = termText('level', least);
  return { label: LEVEL_LABELS[least], detail: 'by the level that was logged', badge: least, query };
}

function problemChoice({ cause, parent, problems }: CauseInLog): Choice {
  const { headline, count, standing, code } = cause;
  const detail = joinFacts(count > 1 && `×${count}`, parent && 'effect', !isActive(standing) && standing, code);
  const query = queryOfTarget({ kind: 'problem', ids: problems.map(({ id }) => id) });
  return { label: headline, detail, badge: causeBadge(cause), query };
}

function jobChoice(job: Job): Choice {
  return {
    label: jobName(job),
    detail: joinFacts('job', job.jid, clockTime(job.time?.ms), jobResult(job)),
    badge: jobBadge(job),
    query: queryOfTarget({ kind: 'job', line: job.line }),
  };
}

function sourceChoice(source: string): Choice {
  return { label: abridge(source), detail: '', badge: null, query: termText('source', source) };
}

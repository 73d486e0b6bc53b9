import type { Log } from '../../analysis/log';
import { abridge } from '../../core/text/phrases';
import { podsIn } from '../../domains/kubernetes/pod-references';
import type { Job } from '../../domains/salt/job';
import { isActive } from '../../incident/cause';
import type { FocusChoice, FocusChoices } from '../../protocol/views';
import type { Judgement, Share } from '../incident/judgement';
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
import { LEVEL_TITLES } from './selection';

/** The tree view has the rest. */
const MOST_LISTED = 200;
const MOST_PODS = 5;
/** How far from the cursor a time or another source is looked for, in lines. */
const NEARBY = 5000;
const HALF_MINUTE_MS = 30_000;

type Choice = Omit<FocusChoice, 'group'>;

/** What there is to focus on: first what stands at a line, then what the whole log has. */
export function focusChoices(log: Log, { shares }: Judgement, cursor: number): FocusChoices {
  const { jobs, lineCount } = log.analysis;
  const line = Math.max(0, Math.min(cursor, lineCount - 1));
  const nearby = Array.from(linesAround(line, lineCount), (near) => log.factsAt(near));
  const ms = nearby.find((facts) => facts.ms !== null)?.ms ?? null;
  const sources = [...new Set(nearby.map(({ source }) => source))].filter(Boolean);
  const grouped = (group: FocusChoice['group'], choices: Choice[]): FocusChoice[] =>
    choices.map((choice) => ({ group, ...choice }));
  return {
    ms,
    choices: [
      ...grouped('At the cursor', [...thingsAt(log, shares, line), ...(ms === null ? [] : [minuteAround(ms)])]),
      ...grouped('Levels', [levelChoice('error'), levelChoice('warning'), levelChoice('info')]),
      ...grouped('Problems', shares.slice(0, MOST_LISTED).map(problemChoice)),
      ...grouped(
        'Jobs',
        jobs
          .filter((job) => !job.routine)
          .slice(0, MOST_LISTED)
          .map(jobChoice),
      ),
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

function* thingsAt(log: Log, shares: readonly Share[], line: number): Iterable<Choice> {
  const { analysis } = log;
  const { recordLine, pid, source } = log.factsAt(line);
  yield* shares.filter(({ evidence }) => startingIn(evidence, recordLine, line).length > 0).map(problemChoice);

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
      subject: { kind: 'request', line: exchange.line },
    };
  }
  for (const { name: pod, of } of podsIn(`${log.line(line)} ${exchange?.url ?? ''}`).slice(0, MOST_PODS)) {
    const namespace = of?.name ?? null;
    if (pod)
      yield { label: `Pod ${pod}`, detail: namespace ?? '', badge: null, subject: { kind: 'pod', pod, namespace } };
  }
  if (pid !== null) {
    yield { label: `PID ${pid}`, detail: abridge(source), badge: null, subject: { kind: 'pid', pid, source } };
  }
}

function minuteAround(ms: number): Choice {
  const [fromMs, toMs] = [ms - HALF_MINUTE_MS, ms + HALF_MINUTE_MS];
  const detail = `${clockTime(fromMs)}–${clockTime(toMs)}`;
  return { label: 'The minute around this line', detail, badge: null, subject: { kind: 'time', fromMs, toMs } };
}

function levelChoice(least: keyof typeof LEVEL_TITLES): Choice {
  const title = LEVEL_TITLES[least];
  const label = title.charAt(0).toUpperCase() + title.slice(1);
  return { label, detail: 'by the level that was logged', badge: least, subject: { kind: 'level', least } };
}

function problemChoice({ cause, parent, problems }: Share): Choice {
  const { headline, count, standing, code } = cause;
  const detail = joinFacts(count > 1 && `×${count}`, parent && 'effect', !isActive(standing) && standing, code);
  const subject = { kind: 'problem', ids: problems.map(({ id }) => id) } as const;
  return { label: headline, detail, badge: causeBadge(cause), subject };
}

function jobChoice(job: Job): Choice {
  return {
    label: jobName(job),
    detail: joinFacts('job', job.jid, clockTime(job.time?.ms), jobResult(job)),
    badge: jobBadge(job),
    subject: { kind: 'job', line: job.line },
  };
}

function sourceChoice(source: string): Choice {
  return { label: abridge(source), detail: '', badge: null, subject: { kind: 'source', source } };
}

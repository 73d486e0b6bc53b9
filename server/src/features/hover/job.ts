import { abridge, listOf, plural } from '../../core/text/phrases';
import type { FailedReturn, Job } from '../../domains/salt/job';
import { quoteBriefly } from '../../secrets/quote';
import { slowestStates } from '../jobs/job-runs';
import { type JobInLog, jobInLogs, minionResults } from '../jobs/salt-logs';
import { durationOf, jobName, jobResult, joinFacts, lineLabel, stateName, stateResult } from '../labels';
import { type StateAt, stateAt } from '../locate';
import { codeBlock, escapeMarkdown, inlineCode } from '../markdown';
import { type HoverContext, lineLink, type Paragraphs } from './context';

const MOST_NAMES = 12;
const MOST_REASONS = 3;

/** A job as all the logs report it: what ran, who returned and who failed. */
export function describeJid(context: HoverContext, jid: string): Paragraphs {
  return describeAcrossLogs(context, jid, jobInLogs(jid, context.saltLogs()));
}

/** A job of this log. A scheduled one and a salt-call run may have no jid. */
export function describeJob(context: HoverContext, job: Job): Paragraphs {
  if (job.jid !== null) return describeJid(context, job.jid);
  const [log] = context.saltLogs();
  return describeAcrossLogs(context, null, log ? [{ log, job }] : []);
}

function describeAcrossLogs(context: HoverContext, jid: string | null, found: readonly JobInLog[]): Paragraphs {
  const jobs = found.map(({ job }) => job);
  const [first] = found;
  const unread = context.unreadLogs > 0 ? `*Still indexing: ${plural(context.unreadLogs, 'log')} to go.*` : null;
  if (!first) return ['This job starts in none of the logs that are open or indexed.', unread];

  const called = jobs.find((job) => job.function !== null)?.function;
  const user = jobs.find((job) => job.user !== null)?.user;
  const time = jobs.find((job) => job.time !== null)?.time;
  const { returned, failed, silent } = minionResults(context.log, jid, found);
  return [
    joinFacts(`**${escapeMarkdown(called ? abridge(called) : jobName(first.job))}**`, jid && `job ${inlineCode(jid)}`),
    escapeMarkdown(joinFacts(user && `Run by ${abridge(user)}`, time?.text)),
    found.length === 1 ? describeOnly(context, first) : null,
    namesOf('Returned', returned),
    namesOf(
      'Failed',
      failed.map(({ minion }) => minion),
    ),
    namesOf('No return', silent),
    describeReasons(failed),
    found.length > 1 ? listLogs(context, found) : null,
    describeStates(context, first),
    first.job.guessed ? '*Its records are matched to it by a guess: the log does not tie them to the jid.*' : null,
    unread,
  ];
}

function describeOnly(context: HoverContext, { log, job }: JobInLog): string {
  const result = escapeMarkdown(jobResult(job));
  return log.uri === context.uri ? result : `${lineLink(context, log.name, job.line, log.uri)}: ${result}`;
}

function namesOf(title: string, names: readonly string[]): string | null {
  const shown = names.map((name) => abridge(name, 60));
  return shown.length === 0 ? null : `**${title}:** ${escapeMarkdown(listOf(shown, MOST_NAMES))}`;
}

function describeReasons(failed: readonly FailedReturn[]): string | null {
  const reasons = [...new Set(failed.flatMap(({ reason }) => reason ?? []))].slice(0, MOST_REASONS);
  return reasons.length === 0 ? null : codeBlock(reasons.join('\n'));
}

function listLogs(context: HoverContext, found: readonly JobInLog[]): string {
  const hasFailed = ({ job }: JobInLog): number => Number(job.outcome === 'failed');
  const rows = found
    .toSorted((a, b) => hasFailed(b) - hasFailed(a))
    .slice(0, MOST_NAMES)
    .map(({ log, job }) => {
      const title = abridge(job.origin === 'output' && job.minion ? `${job.minion} in ${log.name}` : log.name);
      return `- ${lineLink(context, title, job.line, log.uri)}: ${escapeMarkdown(jobResult(job))}`;
    });
  const more = found.length - rows.length;
  return [...rows, ...(more > 0 ? [`- and ${plural(more, 'other')}`] : [])].join('\n');
}

function describeStates(context: HoverContext, { log, job }: JobInLog): string | null {
  const failed = job.states.filter((state) => state.result === false && state.blockedBy === null).slice(0, 3);
  const failedLinks = failed.map((state) => lineLink(context, stateName(state), state.line, log.uri));
  const slowLinks = [...slowestStates(job).keys()].map(
    (state) => `${lineLink(context, stateName(state), state.line, log.uri)} ${durationOf(state)}`,
  );
  const row = (title: string, links: readonly string[]): string[] =>
    links.length ? [`${title}: ${links.join(', ')}`] : [];
  return [...row('Failed states', failedLinks), ...row('Slowest', slowLinks)].join('\n\n');
}

export function describeState(context: HoverContext, { job, state }: StateAt): Paragraphs {
  const { id, name, reason, blockedBy } = state;
  const jobLink = lineLink(context, joinFacts(jobName(job), job.jid), job.line);
  return [
    joinFacts(`**${escapeMarkdown(stateName(state))}**`, state.function && inlineCode(abridge(state.function))),
    id !== null && name !== null && name !== id ? `Name: ${inlineCode(quoteBriefly(name))}` : null,
    escapeMarkdown(joinFacts(stateResult(state), slowestStates(job).get(state))),
    reason === null ? null : codeBlock(abridge(reason, 500)),
    blockedBy === null ? null : `Did not run, because ${blockerLink(context, blockedBy)} failed.`,
    job.origin === 'threads'
      ? 'Several jobs shared this process, and the log does not say which of them ran this state.'
      : `State ${job.states.indexOf(state) + 1} of ${job.states.length} in ${jobLink}${job.guessed ? ' (a guess)' : ''}`,
  ];
}

function blockerLink(context: HoverContext, line: number): string {
  const blocker = stateAt(context.log.analysis, line)?.state;
  return lineLink(context, blocker ? stateName(blocker) : lineLabel(line), line);
}

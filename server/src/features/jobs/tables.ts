// The Salt jobs of several logs as masked rows of text, each table under its headings.
import { abridge, listOf } from '../../core/text/phrases';
import type { Job, State } from '../../domains/salt/job';
import type { JobsOptions } from '../../protocol/library';
import { dateText, timeText } from '../../protocol/logged-time';
import { maskSecrets } from '../../secrets/mask';
import { jobResult, joinFacts, kindOfJob, stateName, stateResult } from '../labels';
import { type JobPart, type JoinedJob, known, outcomesByMinion, overallOutcome } from './joined-jobs';

interface JobEvent {
  readonly ms: number | null;
  readonly dated: boolean;
  readonly path: string;
  readonly line: number;
  readonly text: string;
}

export function isWanted(job: JoinedJob, { jid, all }: JobsOptions): boolean {
  if (jid === undefined) return all === true || !job.parts.some((part) => part.job.routine);
  return job.jid === jid || job.jid?.startsWith(`${jid}_`) === true;
}

const cell = (text: string | null | undefined): string => abridge(maskSecrets(text ?? ''), 240) || '-';

function timeOf(ms: number | null | undefined, dated: boolean, stepMs?: number): string {
  return typeof ms === 'number' ? `${dateText(ms, dated ? 'whole' : 'yearless')} ${timeText(ms, stepMs)}` : '-';
}

function rowOf(job: JoinedJob): string[] {
  const outcomes = [...outcomesByMinion(job)];
  const minions = (['failed', 'unfinished', 'succeeded', 'returned'] as const).flatMap((outcome) => {
    const names = outcomes.filter(([, own]) => own === outcome).map(([minion]) => minion);
    return names.length > 0 ? `${listOf(names)} ${outcome}` : [];
  });
  const timed = job.parts.find((part) => part.job.time !== null);
  return [
    cell(job.jid),
    timeOf(timed?.job.time?.ms, timed?.dated ?? false),
    cell(known(job, (part) => part.function ?? part.schedule) ?? known(job, kindOfJob)),
    cell(known(job, ({ user }) => user)),
    overallOutcome(job.parts.map((part) => part.job.outcome)),
    cell([...minions, ...(job.parts.some(({ lostReturn }) => lostReturn) ? ['a return was lost'] : [])].join('; ')),
  ];
}

function beginningOf({ origin, function: called, user, minion, schedule }: Job): string {
  if (origin === 'master') return `${user ?? 'someone'} published ${called ?? 'it'}`;
  if (origin === 'output') return `printed for ${minion ?? 'a minion'}`;
  return `${minion ?? (origin === 'runner' ? 'the master' : 'the minion')} started ${called ?? schedule ?? 'it'}`;
}

/** Masked before `stateName` shortens it, since a secret that has lost the words before it is no longer recognised. */
function describeState(state: State): string {
  const name = stateName({
    ...state,
    id: state.id && maskSecrets(state.id),
    name: state.name && maskSecrets(state.name),
  });
  return joinFacts(`state ${name}`, stateResult(state), state.reason);
}

function eventsOf({ log, dated, job, lostReturn }: JobPart): JobEvent[] {
  const timed = job.origin !== 'output';
  const at = (line: number, ms: number | null | undefined, text: string): JobEvent => ({
    ms: timed ? (ms ?? null) : null,
    dated,
    path: log,
    line,
    text,
  });
  const failures = new Map(job.failedOn.map(({ minion, reason }) => [minion, joinFacts('failed', reason)]));
  const endMs = job.time && job.ms !== null ? job.time.ms + job.ms : (job.states.at(-1)?.startMs ?? job.time?.ms);
  return [
    at(job.line, job.time?.ms, beginningOf(job)),
    ...job.states.map((state) => at(state.line, state.startMs, describeState(state))),
    ...job.returns.map(({ minion, line, time }) =>
      at(line, time?.ms, joinFacts(`the master got the return of ${minion}`, failures.get(minion))),
    ),
    ...(job.origin === 'master'
      ? []
      : [at(job.returnLine ?? job.endLine, endMs, joinFacts(job.minion, jobResult(job)))]),
    ...(lostReturn ? [at(lostReturn.line, lostReturn.ms, 'the return did not reach the master')] : []),
  ];
}

/** What happened to one job, in order of time. */
export function storyRows(job: JoinedJob, nameOf: (path: string) => string): string[][] {
  const events = job.parts.flatMap(eventsOf).sort((a, b) => (a.ms ?? Number.MAX_VALUE) - (b.ms ?? Number.MAX_VALUE));
  return [
    ['TIME', 'WHERE', 'WHAT'],
    ...events.map(({ ms, dated, path, line, text }) => [
      timeOf(ms, dated, 1),
      `${nameOf(path)}:${line + 1}`,
      cell(text),
    ]),
  ];
}

export function jobRows(jobs: readonly JoinedJob[]): string[][] {
  return [['JID', 'TIME', 'FUNCTION', 'USER', 'OUTCOME', 'MINIONS'], ...jobs.map(rowOf)];
}

import type { LogRecord } from '../../core/records/record';
import { listOf } from '../../core/text/phrases';
import type { Evidence } from '../../core/trackers/evidence';
import { type Service, serviceSubject } from '../../problems/dependencies';
import type { Maybe } from '../../problems/rule';
import { type Operation, operation, processOf, processWithPid, type Subject, subjectOf } from '../../problems/subject';
import { templateOf } from '../../problems/template';
import { minionOf } from './formats';
import type { State } from './job';
import type { Command } from './output/command';
import type { StateRun } from './reports';

export const MASTER_SERVICE: Service = {
  name: 'the Salt master',
  endpoints: /:450[56]$/,
  programs: /^salt-master(?:\.service)?$/,
};
export const MASTER = serviceSubject(MASTER_SERVICE);

declare module '../../problems/subject' {
  interface SubjectKinds {
    minion: true;
    'salt-minion': true;
    /** A part of Salt as a whole. */
    salt: true;
    job: true;
    state: true;
    sls: true;
  }
}

export const PILLAR: Subject = subjectOf('salt', 'pillar');
/** The expression that picks a job's minions. */
export const TARGET: Subject = subjectOf('salt', 'target');

/** By the name that the master knows it by. */
export function minionSubject(name: Maybe<string>): Subject {
  return subjectOf('minion', name);
}

/** A minion's daemon, which signs in and returns. A state that fails on the minion is no failure of the daemon. */
export function daemonSubject(minion: Maybe<string>): Subject {
  return subjectOf('salt-minion', minion);
}

/** What a minion's own log says that it fails at while it cannot sign in. */
export function signingIn(record: LogRecord): Operation {
  return operation('sign in', subjectOf('process', record.source, daemonSubject(minionOf(record))));
}

/** The same, as the master's log tells it. */
export function beingAdmitted(minion: Maybe<string>): Operation {
  return operation('be admitted', daemonSubject(minion));
}

/** What a minion fails at when it gives an error in the place of states. */
export function startingStates(minion: Maybe<string>): Operation {
  return operation('start a state run', minionSubject(minion));
}

/** A minion that returns a job runs, reaches its master and is admitted there. */
export function answering(minion: Maybe<string>): Operation {
  return operation('answer', daemonSubject(minion));
}

/** Any return shows that the master is at work. */
export const SERVING: Operation = operation('serve', MASTER);

const FLEET = subjectOf('salt', 'all minions');
/** For a failure in a log that does not name its minion: a later job for `*` has gone well. */
export const ALL_ANSWERING: Operation = operation('answer', FLEET);
/** The same for a failure that every state run would meet again. */
export const ALL_APPLYING: Operation = operation('apply', FLEET);

/** For an error that a command gives itself: the same command has since run without it. */
export const RERUNNING_QUIETLY: Operation = operation('rerun', subjectOf('salt', 'commands'));
/** What a module fails at that does not load, and what a job lacks that calls it. */
export const LOADING: Operation = operation('load', subjectOf('salt', 'modules'));

/** A minion that is not named is known only by the log that it writes. */
function placeOf(minion: string | null, evidence: Evidence): Subject {
  const isNamed = hostOf(minion) !== null;
  return subjectOf('minion', minion ?? 'local', evidence.source || !isNamed ? processOf(evidence) : null);
}

/** The same work on the same minion, or where the command is not known, the one job. */
export function runningJob({ call, jid }: Command, minion: string | null, evidence: Evidence): Operation {
  return operation('run', subjectOf('job', call ?? jid, placeOf(minion, evidence)));
}

/** What any failure that Salt's command line printed blocks. */
export function exitingWell({ typed }: Command): Operation {
  return operation('exit well', subjectOf('job', typed));
}

/** The later jobs whose passing ends a failure of this one. */
export function rerunning(command: Command, minion: string | null, evidence: Evidence): Operation[] {
  return [exitingWell(command), ...(command.call === null ? [] : [runningJob(command, minion, evidence)])];
}

/** A process logs a template's exception first, and only then which SLS it was in. */
export function rendering(sls: Maybe<string>, record: Pick<LogRecord, 'source' | 'pid'>): Operation {
  return operation('render', subjectOf('sls', sls, processWithPid(record)));
}

/** salt-call prints `local` in the place of its minion's name. */
export function hostOf(minion: string | null): string | null {
  return minion === 'local' ? null : minion;
}

/** A log has a state's name but not its ID, and terse output has either; the name is what they share most often. */
function keyOfState({ name, function: called, reason }: State): string {
  return name === null ? templateOf(reason ?? '') : `${called} ${name.trim().slice(0, 300)}`;
}

// web01, or db.example.test. A plain word may as well be a package's name.
const HOST_LIKE = /[\d.]/;

/** The same for all minions, although a template has put each one's own name into the state's. */
export function keyAcrossMinions(state: State, minion: string | null): string {
  return minion && HOST_LIKE.test(minion) ? keyOfState(state).replaceAll(minion, '*') : keyOfState(state);
}

export function stateSubject(state: State, on: Subject | null): Subject {
  return subjectOf('state', keyOfState(state), on);
}

export function applying({ state, minion, verdict }: StateRun): Operation {
  return operation('apply', stateSubject(state, placeOf(minion, verdict)));
}

/** ` on web01 and db01`, for a headline. Empty where the log names no minion. */
export function minionList(preposition: 'on' | 'for', minions: readonly string[]): string {
  return minions.length > 0 ? ` ${preposition} ${listOf(minions)}` : '';
}

// Authentication accepted from web01   Got return from web01   salt/job/…/ret/web01   salt/minion/web01/start
const REFERENCE =
  /(?:\b(?:Authentication \w{1,12}|Got return) from |(?<![\w/])salt\/(?:job\/\w{1,32}\/ret|minion|beacon)\/)(?<minion>\w(?:[\w.-]{0,251}\w)?)/g;
// A journal gives `web01 salt-minion`.
const DAEMON = /^(?<minion>\S{1,253}) salt-minion$/;

/** The minions that a record names as Salt does, or comes from. A mere word is no reference. */
export function minionsOf({ source, lines }: LogRecord): Subject[] {
  const found = [DAEMON.exec(source), ...lines.flatMap(({ text }) => [...text.matchAll(REFERENCE)])];
  return found.flatMap((match) => (match ? minionSubject(match.groups?.minion) : []));
}

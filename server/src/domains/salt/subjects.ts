import type { LogRecord } from '../../core/records/record';
import type { Maybe } from '../../problems/rule';
import type { Operation, Subject } from '../../problems/subject';
import { operation, processWithPid, subjectOf } from '../../problems/subject';
import { minionOf } from './formats/salt';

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

/** A minion's daemon, which signs in and returns. A state that fails on the minion is no trouble of the daemon's. */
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

/** What shows in another log that a minion has signed in after all. */
export function admissionOf(record: LogRecord): Operation[] {
  const minion = minionOf(record);
  return minion === null ? [] : [beingAdmitted(minion)];
}

/** What a minion fails at when it gives an error in the place of states. */
export function startingStates(minion: Maybe<string>): Operation {
  return operation('start a state run', minionSubject(minion));
}

export function runningJob(jid: Maybe<string>, minion: Maybe<string>): Operation {
  return operation('run', subjectOf('job', jid, minionSubject(minion)));
}

/** A process logs a template's exception first, and only then which SLS it was in. */
export function rendering(sls: Maybe<string>, record: LogRecord): Operation {
  return operation('render', subjectOf('sls', sls, processWithPid(record)));
}

/** What any failure that Salt's command line printed blocks. Its closing line only repeats that there was one. */
export const EXITING_WELL: Operation = operation('exit well', subjectOf('job', null));

/** salt-call prints `local` in the place of its minion's name. */
export function hostOf(minion: string | null): string | null {
  return minion === 'local' ? null : minion;
}
